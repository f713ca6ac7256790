#include "diptych/prepare/environment.hpp"

#include "diptych/core/color.hpp"
#include "diptych/io/image/environment_file.hpp"

namespace diptych {
namespace {

/// Nothing that is derived from a panorama needs more.
constexpr ivec2 finestSource{1024, 512};
/// Coarser sources would misplace a sun.
constexpr ivec2 coarsestSource{32, 16};

float skyLuminanceOf(const Image& panorama) {
    const Image rows = resized(panorama, {1, 32});
    // A band's share of the cosine-weighted hemisphere is the difference of this between its edges.
    const auto heightSquared = [&](int edge) { return std::pow(std::cos(pi * edge / rows.height()), 2); };
    float sum = 0;
    for (int y = rows.height() / 2; y < rows.height(); ++y)
        sum += luminance(rows.at(0, y)) * static_cast<float>(heightSquared(y + 1) - heightSquared(y));
    return sum;
}

}  // namespace

PackedEnvironment packEnvironment(const std::string& name) {
    PackedEnvironment packed{name, loadEnvironment(name)};
    const Image& panorama = packed.source.panorama;
    const ivec2 size = min(panorama.size(), finestSource);
    Image source = size == panorama.size() ? panorama : resized(panorama, size);
    packed.skyLuminance = skyLuminanceOf(source);
    if (packed.source.isUniform()) return packed;

    packed.distribution = panoramaDistribution(source);
    source = resized(source, sharpestGlossy);
    for (int level = 0; Image & levelSource : packed.glossySources) {
        // A wider lobe needs a coarser source, so that every level costs about the same.
        source = resized(source, max(sharpestGlossy >> std::min(2 * level + 1, level + 2), coarsestSource));
        levelSource = source;
        ++level;
    }
    return packed;
}

}  // namespace diptych
