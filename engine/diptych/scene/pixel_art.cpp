#include "diptych/scene/pixel_art.hpp"

#include <bit>
#include <unordered_set>

namespace diptych {
namespace {

/// Fewer cannot tell a pattern from the corners of a gradient.
constexpr std::size_t fewestTexels = 16;
/// Nobody stores a photograph this small.
constexpr std::size_t mostTexelsOfAnyColors = std::size_t{32} * 32;
constexpr std::size_t mostTexels = std::size_t{128} * 128;
constexpr std::size_t mostColors = 48;

bool hasFewColors(const Image8& image) {
    std::unordered_set<uint> colors;
    for (const Rgba8& texel : image.pixels()) {
        colors.insert(texel.a == 0 ? 0 : std::bit_cast<uint>(texel));
        if (colors.size() > mostColors) return false;
    }
    return true;
}

/// Second differences over first, along rows and columns: 0 for a ramp, 0.87 for noise, and 1 for lone steps.
double abruptness(const Image8& image) {
    // A shallow ramp is a staircase of small steps.
    constexpr int smallestStep = 4;
    int bends = 0;
    int changes = 0;
    const auto add = [&](const ivec4& before, const ivec4& middle, const ivec4& after) {
        for (int channel = 0; channel < 4; ++channel) {
            const int in = middle[channel] - before[channel];
            const int out = after[channel] - middle[channel];
            changes += std::abs(in) + std::abs(out);
            bends += std::abs(out - in) >= smallestStep ? std::abs(out - in) : 0;
        }
    };
    for (int y = 0; y < image.height(); ++y) {
        for (int x = 0; x < image.width(); ++x) {
            if (x >= 2) add(image.at(x - 2, y), image.at(x - 1, y), image.at(x, y));
            if (y >= 2) add(image.at(x, y - 2), image.at(x, y - 1), image.at(x, y));
        }
    }
    return changes > 0 ? static_cast<double>(bends) / changes : 0;
}

}  // namespace

bool looksLikePixelArt(const Image8& image) {
    const std::size_t texels = image.pixels().size();
    if (texels < fewestTexels || texels > mostTexels) return false;
    return (texels <= mostTexelsOfAnyColors || hasFewColors(image)) && abruptness(image) > 0.7;
}

}  // namespace diptych
