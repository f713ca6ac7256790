#include "diptych/prepare/mipmaps.hpp"

#include "diptych/core/color.hpp"
#include "diptych/core/parallel.hpp"

namespace diptych {
namespace {

/// Atlases leave a margin of two texels or more, and large ones more than that. So coverage is found on the second
/// level or, past this side, on the third.
constexpr int largestFinelyCovered = 2048;

template <class Visit>
void forEachTexel(ivec2 size, const Visit& visit) {
    const auto visitRow = [&](std::size_t y) {
        for (int x = 0; x < size.x; ++x) visit(x, static_cast<int>(y));
    };
    parallelFor(static_cast<std::size_t>(size.y), visitRow, fineGrain / static_cast<std::size_t>(size.x) + 1);
}

/// Takes each texel of `coarse` that faces cover only in part from the covered ones under it. Returns its coverage.
UvCoverage pullCovered(const Image8& fine, const UvCoverage& covered, bool isSrgb, Image8& coarse) {
    UvCoverage result(coarse.size());
    const vec2 step = vec2(fine.size()) / vec2(coarse.size());
    // Otherwise the plain filter reaches farther.
    const bool isExactHalf = 2 * coarse.size() == fine.size();
    forEachTexel(coarse.size(), [&](int x, int y) {
        // Under an odd size, a texel reaches into a third.
        const ivec2 low(vec2(x, y) * step);
        const ivec2 high = min(ivec2(ceil(vec2(x + 1, y + 1) * step)), fine.size());
        const int count = (high.x - low.x) * (high.y - low.y);
        int total = 0;
        for (int v = low.y; v < high.y; ++v) {
            for (int u = low.x; u < high.x; ++u) total += covered.at(u, v);
        }
        result.at(x, y) = static_cast<std::uint8_t>((total + count - 1) / count);
        if (total == 0 || (total == 255 * count && isExactHalf)) return;
        vec4 mean(0);
        for (int v = low.y; v < high.y; ++v) {
            for (int u = low.x; u < high.x; ++u) {
                const vec4 texel = unitFromBytes(fine.at(u, v));
                mean += (isSrgb ? vec4(linearFromSrgbBytes(fine.at(u, v)), texel.a) : texel) *
                        (static_cast<float>(covered.at(u, v)) / static_cast<float>(total));
            }
        }
        coarse.at(x, y) = bytesFromUnit(isSrgb ? vec4(srgbFromLinear(mean), mean.a) : mean);
    });
    return result;
}

/// Gives the texels of `fine` that no face covers the colour of those around, which filters reach for.
void pushIntoGaps(const Image8& coarse, const UvCoverage& coarseCovered, const UvCoverage& covered, Image8& fine) {
    const vec2 step = vec2(coarse.size()) / vec2(fine.size());
    forEachTexel(fine.size(), [&](int x, int y) {
        if (covered.at(x, y) != 0) return;
        const vec2 point = (vec2(x, y) + 0.5F) * step;
        ivec2 from = min(ivec2(point), coarse.size() - 1);
        // Of the four nearest, one that a face covers is better than one that was filled in.
        const ivec2 beside = clamp(2 * ivec2(point + 0.5F) - 1 - from, ivec2(0), coarse.size() - 1);
        for (const ivec2 other : {ivec2(beside.x, from.y), ivec2(from.x, beside.y), beside}) {
            if (coarseCovered.at(from.x, from.y) == 0 && coarseCovered.at(other.x, other.y) != 0) from = other;
        }
        fine.at(x, y) = coarse.at(from.x, from.y);
    });
}

/// Makes the levels after the first, by pull and push (Gortler and others 1996) where its coverage is given.
void halveDown(std::span<Image8> levels, const std::optional<UvCoverage>& covered, bool isSrgb) {
    if (levels.size() < 2) return;
    levels[1] = resized(levels[0], max(levels[0].size() / 2, 1), isSrgb);
    std::optional<UvCoverage> next;
    if (covered) next = pullCovered(levels[0], *covered, isSrgb, levels[1]);
    halveDown(levels.subspan(1), next, isSrgb);
    if (covered) pushIntoGaps(levels[1], *next, *covered, levels[0]);
}

}  // namespace

ivec2 tileSize(const Texture& texture) {
    return texture.image.size() / texture.tiles.value_or(ivec2(1));
}

Mipmaps::Mipmaps(LayerSource source)
    : source_(std::move(source)), levels_(std::bit_width(static_cast<uint>(std::max(source_.size.x, source_.size.y)))) {
    const Texture& texture = *source_.texture;
    if (texture.tiles) {
        levels_[0] = Image8(tileSize(texture));
        levels_[0].paste(texture.image, source_.tile * tileSize(texture), tileSize(texture), {0, 0});
    }
    if (level(0).size() != source_.size) levels_[0] = resized(level(0), source_.size, source_.isSrgb);

    const std::size_t coveredLevel = std::max(source_.size.x, source_.size.y) > largestFinelyCovered ? 2 : 1;
    if (count() <= coveredLevel) return;
    for (std::size_t i = 1; i <= coveredLevel; ++i)
        levels_[i] = resized(level(i - 1), max(level(i - 1).size() / 2, 1), source_.isSrgb);
    halveDown(std::span(levels_).subspan(coveredLevel),
              findUvCoverage(source_.users, levels_[coveredLevel].size(), texture.tiles.has_value()), source_.isSrgb);
}

}  // namespace diptych
