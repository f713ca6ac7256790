#include "diptych/geometry/strays.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace diptych {
namespace {

/// How many times farther out strays must reach than the rest, and how many times farther the nearest must start.
constexpr double leastShrinking = 8;
constexpr double leastGap = 4;
/// This many times smaller than the picture, a model is a few pixels across.
constexpr double outOfSight = 200;

using Corners = std::array<dvec3, 3>;

/// Triangles, lines and points as one list; a line or a point repeats its last corner.
class Elements {
public:
    Elements(const Mesh& mesh, const std::function<dvec3(uint)>& positionOf) : mesh_(mesh), positionOf_(positionOf) {}

    [[nodiscard]] std::size_t size() const { return mesh_.triangles.size() + mesh_.lines.size() + mesh_.points.size(); }
    [[nodiscard]] uvec3 vertices(std::size_t index) const {
        if (index < mesh_.triangles.size()) return mesh_.triangles[index];
        index -= mesh_.triangles.size();
        if (index < mesh_.lines.size()) return {mesh_.lines[index], mesh_.lines[index].y};
        return uvec3(mesh_.points[index - mesh_.lines.size()]);
    }
    [[nodiscard]] Corners corners(std::size_t index) const {
        const uvec3 at = vertices(index);
        return {positionOf_(at.x), positionOf_(at.y), positionOf_(at.z)};
    }

private:
    const Mesh& mesh_;
    const std::function<dvec3(uint)>& positionOf_;
};

/// Where half of the elements lie, by medians, which strays cannot move.
struct Core {
    dvec3 center{0};
    double radius = 0;

    [[nodiscard]] dvec3 distances(const Corners& corners) const {
        return {distance(corners[0], center), distance(corners[1], center), distance(corners[2], center)};
    }
};

Core coreOf(const Elements& elements) {
    const std::size_t count = std::min<std::size_t>(elements.size(), 1001);
    std::vector<Corners> sample;
    for (std::size_t i = 0; i < count; ++i) sample.push_back(elements.corners(i * elements.size() / count));
    const auto median = [&](const auto& valueOf) {
        std::vector<double> values(count);
        std::ranges::transform(sample, values.begin(), valueOf);
        std::ranges::nth_element(values, values.begin() + std::ssize(values) / 2);
        return values[count / 2];
    };
    Core core;
    for (int axis = 0; axis < 3; ++axis)
        core.center[axis] = median([&](const Corners& c) { return (c[0][axis] + c[1][axis] + c[2][axis]) / 3; });
    core.radius = median([&](const Corners& corners) { return maxComponent(core.distances(corners)); });
    return core;
}

/// Some elements, as seen from the core's centre.
struct Shell {
    std::size_t count = 0;
    DBox bounds;
    double nearest = std::numeric_limits<double>::max();
    double farthest = 0;
    double area = 0;        ///< Of their boxes.
    double solidAngle = 0;  ///< Roughly, and never too little.
    uint firstVertex = std::numeric_limits<uint>::max();

    void add(const Shell& other) {
        count += other.count;
        bounds.add(other.bounds);
        nearest = std::min(nearest, other.nearest);
        farthest = std::max(farthest, other.farthest);
        area += other.area;
        solidAngle += other.solidAngle;
        firstVertex = std::min(firstVertex, other.firstVertex);
    }
};

Shell shellOf(const Elements& elements, std::size_t index, const Core& core) {
    const Corners corners = elements.corners(index);
    const dvec3 distances = core.distances(corners);
    const uvec3 vertices = elements.vertices(index);
    const int far = maxAxis(distances);
    Shell shell{.count = 1, .farthest = distances[far], .firstVertex = vertices[far]};

    // A spike has one corner flung out of sight, and counts as that corner alone. A floor or a mast has more.
    const auto staysHome = [&](int i) { return vertices[i] == vertices[far] || distances[i] < leastGap * core.radius; };
    const bool isSpike = shell.farthest > outOfSight * core.radius && staysHome(0) && staysHome(1) && staysHome(2);
    for (const dvec3& corner : corners) shell.bounds.add(isSpike ? corners.at(static_cast<uint>(far)) : corner);
    shell.nearest = shell.bounds.distanceTo(core.center);
    shell.area = shell.bounds.halfArea();
    shell.solidAngle = dot(shell.bounds.size(), shell.bounds.size()) / std::max(shell.nearest * shell.nearest, 1e-99);
    return shell;
}

bool areStrays(const Shell& outer, const Shell& inner) {
    constexpr std::size_t handful = 8;
    const std::size_t total = inner.count + outer.count;
    const bool areFew = outer.count <= std::max(total / 50, std::min(handful, total / 3));
    const bool areFar = outer.nearest > leastGap * inner.farthest && outer.farthest > leastShrinking * inner.farthest;
    // The walls of a room round one detailed lamp are few and far too.
    const bool areSpecks = outer.solidAngle < 0.25;
    const bool areAnotherModel =
        outer.count > handful && outer.area > inner.area / 5 && outer.nearest < outOfSight * inner.farthest;
    return outer.count > 0 && areFew && areFar && areSpecks && !areAnotherModel;
}

}  // namespace

std::optional<Strays> findStrays(const Mesh& mesh, const std::function<dvec3(uint)>& positionOf) {
    const Elements elements(mesh, positionOf);
    if (elements.size() == 0) return std::nullopt;
    const Core core = coreOf(elements);
    const double reach = length(max(mesh.bounds.high - core.center, core.center - mesh.bounds.low));
    if (core.radius == 0 || reach <= leastShrinking * core.radius) return std::nullopt;

    // Each shell reaches twice as far as the one before, so a gap always falls between two of them.
    std::array<Shell, 64> shells;
    for (std::size_t index = 0; index < elements.size(); ++index) {
        const Shell element = shellOf(elements, index, core);
        const int doublings = std::ilogb(std::max(element.farthest / core.radius, 1.0));
        shells.at(std::min(static_cast<std::size_t>(doublings), shells.size() - 1)).add(element);
    }
    Shell inner;
    for (std::size_t last = 0; last < shells.size(); ++last) {
        inner.add(shells.at(last));
        Shell outer;
        for (const Shell& shell : std::span(shells).subspan(last + 1)) outer.add(shell);
        if (areStrays(outer, inner)) return Strays{inner.bounds, outer.count, outer.firstVertex};
    }
    return std::nullopt;
}

}  // namespace diptych
