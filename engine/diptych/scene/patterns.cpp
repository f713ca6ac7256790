#include "diptych/scene/patterns.hpp"

#include <cmath>

#include "diptych/core/error.hpp"
#include "diptych/core/strings.hpp"

namespace diptych {
namespace {

constexpr int side = 256;

template <class Pixel>
BasicImage<Pixel> paint(Pixel (*pixelAt)(vec2)) {
    BasicImage<Pixel> image({side, side});
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x) image.at(x, y) = pixelAt((vec2(x, y) + 0.5F) / float{side});
    }
    return image;
}

/// The position in a wall two bricks wide and four high, counted in bricks.
vec2 brickPosition(vec2 uv) {
    return {glm::mod(uv.x * 2 + std::floor(uv.y * 4) / 2, 2.0F), uv.y * 4};
}

float brickHeight(vec2 uv) {
    const vec2 toEdge = (0.5F - abs(fract(brickPosition(uv)) - 0.5F)) * vec2(2, 1);
    return glm::smoothstep(0.03F, 0.11F, std::min(toEdge.x, toEdge.y));
}

Rgba8 brickColor(vec2 uv) {
    const float tone = glm::fract(dot(floor(brickPosition(uv)), vec2(0.37F, 0.618F)));
    const vec3 clay = mix(vec3(0.55F, 0.27F, 0.2F), vec3(0.76F, 0.45F, 0.32F), tone);
    return bytesFromUnit(vec4(mix(vec3(0.72F, 0.69F, 0.64F), clay, std::min(3 * brickHeight(uv), 1.0F)), 1));
}

Rgba8 checkerColor(vec2 uv) {
    return (uv.x < 0.5F) == (uv.y < 0.5F) ? Rgba8(235, 235, 235, 255) : Rgba8(70, 70, 70, 255);
}

float dimpleHeight(vec2 uv) {
    return glm::smoothstep(0.0F, 0.46F, length(fract(uv * 4.0F) - 0.5F));
}

}  // namespace

TexturePtr makePattern(std::string_view name) {
    const std::string source(name);
    name.remove_prefix(patternPrefix.size());
    if (name == "checker") return makeTexture(source, paint(checkerColor));
    if (name == "bricks") return makeTexture(source, paint(brickColor));
    if (name == "brick-heights") return makeSlopeTexture(source, paint(brickHeight));
    if (name == "dimples") return makeSlopeTexture(source, paint(dimpleHeight));
    throw Error("there is no pattern {}; there are checker, bricks, brick-heights and dimples", quote(name));
}

}  // namespace diptych
