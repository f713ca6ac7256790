#include "diptych/scene/emitters.hpp"

#include <cmath>

namespace diptych {
namespace {

struct Patch {
    std::array<dvec3, 3> corners;
    const Emitter* emitter;

    [[nodiscard]] dvec3 center() const { return (corners[0] + corners[1] + corners[2]) / 3.0; }
    [[nodiscard]] dvec3 normal() const { return normalize(cross(corners[1] - corners[0], corners[2] - corners[0])); }
};

/// The unit eigenvector of the largest eigenvalue of a symmetric matrix with none below zero, by power iteration.
dvec3 principalAxis(const dmat3& matrix) {
    dvec3 axis = matrix[maxAxis(dvec3(matrix[0][0], matrix[1][1], matrix[2][2]))];
    if (axis == dvec3(0)) return {1, 0, 0};
    for (int i = 0; i < 24; ++i) axis = matrix * normalize(axis);
    return normalize(axis);
}

/// Some patches and their moments, weighted by power.
struct Cluster {
    std::span<Patch> patches;
    double power = 0;
    double area = 0;
    dvec3 flux{0};  ///< Radiance times area.
    dvec3 center{0};
    dmat3 spread{0};
    dmat3 facing{0};

    explicit Cluster(std::span<Patch> members) : patches(members) {
        for (const Patch& patch : patches) {
            power += patch.emitter->power();
            area += patch.emitter->area;
            flux += dvec3(patch.emitter->radiance) * patch.emitter->area;
            center += patch.emitter->power() * patch.center();
        }
        center /= power;
        for (const Patch& patch : patches) {
            const double weight = patch.emitter->power() / power;
            // The second moment of a triangle, from its corners and centroid.
            for (const dvec3& corner : patch.corners)
                spread += weight / 12 * outerProduct(corner - center, corner - center);
            spread += weight * 0.75 * outerProduct(patch.center() - center, patch.center() - center);
            facing += weight * outerProduct(patch.normal(), patch.normal());
        }
    }

    [[nodiscard]] double radius() const { return std::sqrt(spread[0][0] + spread[1][1] + spread[2][2]); }

    [[nodiscard]] Light light() const {
        const dvec3 normal = principalAxis(facing);
        const auto deviation = [&](const dvec3& axis) { return std::sqrt(std::max(dot(axis, spread * axis), 0.0)); };
        if (dot(normal, facing * normal) < 0.9 || deviation(normal) > 0.05 * radius()) {
            // A convex body shows a quarter of its area, on average (Cauchy).
            return {
                .type = LightType::Glow, .position = center, .intensity = flux / (4 * pi), .radius = 1.4 * radius()};
        }
        Light panel{.type = LightType::Panel, .position = center, .direction = normal, .across = principalAxis(spread)};
        const dvec3 across = panel.widthAxis();
        panel.size = max(std::sqrt(12.0) * dvec2(deviation(across), deviation(cross(normal, across))), 1e-3 * radius());
        panel.intensity = flux / (panel.size.x * panel.size.y);
        return panel;
    }

    /// How badly one light stands for it; 0 for a single rectangle or ball.
    [[nodiscard]] double error() const {
        const Light one = light();
        const double filled =
            area / (one.type == LightType::Panel ? one.size.x * one.size.y : 4 * pi * radius() * radius());
        return patches.size() < 2 || filled > 0.8 ? 0 : power * radius();
    }
};

}  // namespace

std::vector<Emitter> findEmitters(const Stage& stage) {
    std::vector<Emitter> emitters;
    for (uint index = 0; index < stage.instances.size(); ++index) {
        const Instance& instance = stage.instances[index];
        instance.forEachSection([&](const Section& section) {
            const vec3 radiance = stage.materials[instance.materialOf(section)].meanEmission();
            for (uint i = section.triangles.first; luminance(radiance) > 0 && i < section.triangles.end(); ++i) {
                const auto [a, b, c] = instance.worldTriangle(i);
                const double area = length(cross(b - a, c - a)) / 2;
                if (area > 0) emitters.push_back({index, i, area, radiance});
            }
        });
    }
    return emitters;
}

std::vector<Light> deriveLights(const Stage& stage, std::span<const Emitter> emitters) {
    if (emitters.empty()) return {};
    std::vector<Patch> patches;
    for (const Emitter& emitter : emitters) {
        patches.push_back({stage.instances[emitter.instance].worldTriangle(emitter.triangle), &emitter});
    }
    std::vector<Cluster> clusters{Cluster(patches)};
    while (clusters.size() < mostDerivedLights) {
        Cluster& worst = *std::ranges::max_element(clusters, {}, &Cluster::error);
        if (worst.error() == 0) break;
        const dvec3 axis = principalAxis(worst.spread);
        const auto upper = std::ranges::partition(
            worst.patches, [&](const Patch& patch) { return dot(patch.center() - worst.center, axis) < 0; });
        const std::span<Patch> all = worst.patches;
        const std::size_t upperCount = std::clamp<std::size_t>(upper.size(), 1, all.size() - 1);
        worst = Cluster(all.first(all.size() - upperCount));
        clusters.emplace_back(all.last(upperCount));
    }
    std::vector<Light> lights(clusters.size());
    std::ranges::transform(clusters, lights.begin(), &Cluster::light);
    return lights;
}

}  // namespace diptych
