#pragma once

#include <array>
#include <glm/gtc/color_space.hpp>

#include "diptych/core/math.hpp"

namespace diptych {

using Rgba8 = glm::vec<4, std::uint8_t>;

/// Rec. 709 luminance of a linear colour.
inline float luminance(const vec3& color) {
    return dot(color, vec3(0.2126F, 0.7152F, 0.0722F));
}

inline vec3 linearFromSrgb(const vec3& encoded) {
    return glm::convertSRGBToLinear(encoded);
}

inline vec3 srgbFromLinear(const vec3& linear) {
    // glm's default exponent is rounded to 0.41666.
    return glm::convertLinearToSRGB(linear, 2.4F);
}

inline vec4 unitFromBytes(const Rgba8& bytes) {
    return vec4(bytes) / 255.0F;
}

/// By a table, since a `pow` for each channel would take most of an image's time.
inline vec3 linearFromSrgbBytes(const Rgba8& bytes) {
    static const std::array<float, 256> table = [] {
        std::array<float, 256> values{};
        for (std::size_t i = 0; i < values.size(); ++i) values[i] = linearFromSrgb(vec3(static_cast<float>(i) / 255)).x;
        return values;
    }();
    return {table[bytes.r], table[bytes.g], table[bytes.b]};
}

inline Rgba8 bytesFromUnit(const vec4& unit) {
    return {glm::clamp(unit, 0.0F, 1.0F) * 255.0F + 0.5F};
}

}  // namespace diptych
