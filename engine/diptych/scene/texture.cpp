#include "diptych/scene/texture.hpp"

#include <cmath>

#include "diptych/core/parallel.hpp"

namespace diptych {
namespace {

/// Calls `visit(x, y)` for about 128 by 128 texels, or all if there are fewer. Odd steps keep out of phase with tiles.
template <class Visit>
void survey(const Image8& image, const Visit& visit) {
    const ivec2 step = image.size() / 128 | 1;
    for (int y = step.y / 2; y < image.height(); y += step.y) {
        for (int x = step.x / 2; x < image.width(); x += step.x) visit(x, y);
    }
}

/// Central differences. The map repeats, so its edges look across to the other side.
vec2 slopeAt(const BasicImage<float>& heights, int x, int y) {
    const ivec2 last = heights.size() - 1;
    return vec2(heights.at(x == last.x ? 0 : x + 1, y) - heights.at(x == 0 ? last.x : x - 1, y),
                heights.at(x, y == last.y ? 0 : y + 1) - heights.at(x, y == 0 ? last.y : y - 1)) /
           2.0F;
}

}  // namespace

TexturePtr makeTexture(std::string source, Image8 image, std::optional<ivec2> tiles) {
    vec4 sum(0);
    survey(image, [&](int x, int y) { sum += vec4(linearFromSrgbBytes(image.at(x, y)), 1); });
    const bool hasAlpha = std::ranges::any_of(image.pixels(), [](Rgba8 pixel) { return pixel.a < 255; });
    return std::make_shared<Texture>(Texture{.source = std::move(source),
                                             .image = std::move(image),
                                             .meanColor = vec3(sum) / sum.w,
                                             .hasAlpha = hasAlpha,
                                             .tiles = tiles});
}

TexturePtr makeSlopeTexture(std::string source, const BasicImage<float>& heights, std::optional<ivec2> tiles) {
    const auto rows = static_cast<std::size_t>(heights.height());
    std::vector<float> steepest(rows, 1e-6F);
    parallelFor(rows, [&](std::size_t y) {
        for (int x = 0; x < heights.width(); ++x) {
            steepest[y] = std::max(steepest[y], maxComponent(vec3(abs(slopeAt(heights, x, static_cast<int>(y))), 0)));
        }
    });
    const float scale = std::ranges::max(steepest);
    Image8 slopes(heights.size());
    parallelFor(rows, [&](std::size_t row) {
        const auto y = static_cast<int>(row);
        for (int x = 0; x < heights.width(); ++x) {
            slopes.at(x, y) = Rgba8(128.5F + 127 / scale * slopeAt(heights, x, y), 255, 255);
        }
    });
    return std::make_shared<Texture>(
        Texture{.source = std::move(source), .image = std::move(slopes), .slopeScale = scale, .tiles = tiles});
}

bool looksLikeNormalMap(const Image8& image) {
    int votes = 0;
    survey(image, [&](int x, int y) {
        const Rgba8 pixel = image.at(x, y);
        // Bakers leave black or white where no face lies.
        if (pixel.r == pixel.g && pixel.g == pixel.b && (pixel.r == 0 || pixel.r == 255)) return;
        const vec3 normal = vec3(unitFromBytes(pixel)) * 2.0F - 1.0F;
        const bool isBluish = pixel.b > 8 + (pixel.r + pixel.g) / 2;
        votes += isBluish && normal.z > 0 && std::abs(length(normal) - 1) < 0.3F ? 1 : -2;
    });
    return votes > 0;
}

bool hiddenTexelsAreBlank(const Image8& image) {
    constexpr int hiddenAlpha = 8;
    constexpr int visibleStep = 3;
    int hidden = 0;
    int painted = 0;
    int shown = 0;
    survey(image, [&](int x, int y) {
        const ivec4 texel(image.at(x, y));
        const ivec4 next(image.at(std::min(x + 1, image.width() - 1), y));
        shown += texel.a >= 128 ? 1 : 0;
        if (texel.a >= hiddenAlpha || next.a >= hiddenAlpha) return;
        ++hidden;
        painted += maxComponent(ivec3(abs(texel - next))) > visibleStep ? 1 : 0;
    });
    return shown > 0 && hidden > 0 && painted * 20 < hidden;
}

}  // namespace diptych
