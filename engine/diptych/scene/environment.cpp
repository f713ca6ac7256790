#include "diptych/scene/environment.hpp"

#include <cmath>
#include <numeric>

#include "diptych/core/parallel.hpp"
#include "diptych/scene/rig_axes.hpp"

namespace diptych {
namespace {

constexpr ivec2 largestDistribution{1024, 512};

template <class Radiance>
Image paintPanorama(int height, const Radiance& radiance) {
    Image image({2 * height, height});
    parallelFor(static_cast<std::size_t>(height), [&](std::size_t row) {
        const auto y = static_cast<int>(row);
        for (int x = 0; x < image.width(); ++x) {
            image.at(x, y) = vec4(radiance(panoramaDirection((vec2(x, y) + 0.5F) / vec2(image.size()))), 1);
        }
    });
    return image;
}

/// A rectangular lamp with soft edges, which faces the origin from one unit away.
class SoftBox {
public:
    SoftBox(double azimuth, double elevation, vec2 halfSize, vec3 radiance)
        : center_(rigDirection(Up::Y, azimuth, elevation)),
          across_(normalize(cross(vec3(0, 1, 0), center_))),
          halfSize_(halfSize),
          radiance_(radiance) {}

    [[nodiscard]] vec3 radianceTowards(const vec3& direction) const {
        const float facing = dot(direction, center_);
        if (facing <= 0) return vec3(0);
        const vec2 point = vec2(dot(direction, across_), dot(direction, cross(center_, across_))) / facing;
        const vec2 within = smoothstep(vec2(0), vec2(0.08F), halfSize_ - abs(point));
        return radiance_ * within.x * within.y;
    }

private:
    vec3 center_;
    vec3 across_;
    vec2 halfSize_;
    vec3 radiance_;
};

vec3 bilinear(const Image& image, vec2 uv) {
    const vec2 position = clamp(uv * vec2(image.size()) - 0.5F, vec2(0), vec2(image.size() - 1));
    const ivec2 low(position);
    const ivec2 high = min(low + 1, image.size() - 1);
    const vec2 blend = fract(position);
    return {mix(mix(image.at(low.x, low.y), image.at(high.x, low.y), blend.x),
                mix(image.at(low.x, high.y), image.at(high.x, high.y), blend.x), blend.y)};
}

/// A texel's brightness with its neighbours', since a bilinear look-up within it sees them too.
double spreadLuminance(const Image& image, int x, int y) {
    double sum = 0;
    for (int dy = -1; dy <= 1; ++dy) {
        for (int dx = -1; dx <= 1; ++dx) {
            const vec4 texel =
                image.at((x + dx + image.width()) % image.width(), std::clamp(y + dy, 0, image.height() - 1));
            sum += (dx == 0 ? 6.0 : 1.0) * (dy == 0 ? 6.0 : 1.0) * luminance(texel);
        }
    }
    return sum;
}

/// Turns weights into a cumulative distribution and returns their sum. A small even share keeps every step
/// well above the rounding of a float.
double accumulate(std::vector<double>& weights) {
    const double total = std::accumulate(weights.begin(), weights.end(), 0.0);
    const double least = std::max(0.01 * total, 1e-30) / static_cast<double>(weights.size());
    double sum = 0;
    for (double& weight : weights) weight = sum += weight + least;
    for (double& weight : weights) weight /= sum;
    return total;
}

}  // namespace

vec3 panoramaDirection(vec2 uv) {
    const vec2 angles = (uv - 0.5F) * vec2(2 * pi, pi);
    return {std::cos(angles.y) * std::sin(angles.x), std::sin(angles.y), -std::cos(angles.y) * std::cos(angles.x)};
}

Environment uniformEnvironment(const vec3& radiance) {
    return {Image({1, 1}, vec4(radiance, 1))};
}

Environment studioEnvironment() {
    const std::array lamps{SoftBox(-35, 42, {0.42F, 0.32F}, {3.6F, 3.45F, 3.2F}),
                           SoftBox(80, 15, {0.22F, 0.5F}, {1.3F, 1.42F, 1.65F}),
                           SoftBox(-160, 35, {0.5F, 0.16F}, {3.2F, 3.3F, 3.5F})};
    const auto radiance = [&](const vec3& direction) {
        vec3 sum =
            mix(vec3(0.12F, 0.115F, 0.11F), vec3(0.27F, 0.28F, 0.3F), glm::smoothstep(-0.25F, 0.5F, direction.y));
        for (const SoftBox& lamp : lamps) sum += lamp.radianceTowards(direction);
        return sum;
    };
    return {paintPanorama(128, radiance), true};
}

Environment skyEnvironment() {
    const vec3 sun(rigDirection(Up::Y, -40, 38));
    return {paintPanorama(256, [&](const vec3& direction) {
        const vec3 horizon(0.62F, 0.7F, 0.78F);
        const vec3 sky = mix(vec3(0.09F, 0.21F, 0.52F), horizon, std::exp(-5 * std::max(direction.y, 0.0F)));
        const float fromSun = distance(direction, sun);
        const float sunlight = 0.5F * std::exp(-7 * fromSun) + 1500 * (1 - glm::smoothstep(0.015F, 0.035F, fromSun));
        const vec3 plain = mix(vec3(0.2F, 0.185F, 0.16F), horizon, std::exp(25 * std::min(direction.y, 0.0F)));
        return direction.y < 0 ? plain : sky + sunlight * vec3(1, 0.92F, 0.8F);
    })};
}

Image panoramaFromCube(const std::array<Image, 6>& faces) {
    return paintPanorama(std::clamp(2 * faces[0].height(), 16, 4096), [&](vec3 d) {
        // Cube maps are left-handed: mirrored, their front face (+Z) lies at the panorama's centre and reads rightly.
        d.z = -d.z;
        const int axis = maxAxis(abs(d));
        const float side = d[axis] > 0 ? 1 : -1;
        // Table 8.19 of the OpenGL 4.5 specification, with t turned over for rows that run upwards.
        const std::array<vec2, 3> planes{vec2(-side * d.z, d.y), vec2(d.x, -side * d.z), vec2(side * d.x, d.y)};
        const auto index = static_cast<std::size_t>(axis);
        return bilinear(faces.at(2 * index + (side > 0 ? 0 : 1)), planes.at(index) / std::abs(d[axis]) * 0.5F + 0.5F);
    });
}

BasicImage<float> panoramaDistribution(const Image& panorama) {
    const Image image = resized(panorama, clamp(panorama.size(), ivec2(32, 16), largestDistribution));
    BasicImage<float> distribution(image.size() + ivec2(1, 0));
    std::vector<double> rows(static_cast<std::size_t>(image.height()));
    parallelFor(rows.size(), [&](std::size_t row) {
        const auto y = static_cast<int>(row);
        std::vector<double> weights;
        weights.reserve(static_cast<std::size_t>(image.width()));
        for (int x = 0; x < image.width(); ++x) weights.push_back(spreadLuminance(image, x, y));
        rows[row] = accumulate(weights) * std::sin(pi * (y + 0.5) / image.height());
        std::ranges::transform(weights, &distribution.at(0, y), [](double value) { return static_cast<float>(value); });
    });
    accumulate(rows);
    for (int y = 0; const double value : rows) distribution.at(image.width(), y++) = static_cast<float>(value);
    return distribution;
}

}  // namespace diptych
