#include "diptych/framing/up_axis.hpp"

#include <fmt/format.h>

#include <cmath>

namespace diptych {
namespace {

constexpr int x = 0;
constexpr int y = 1;
constexpr int z = 2;

/// How a model's faces lie towards each axis. The areas are shares of its box's side across that axis.
struct Faces {
    dvec3 facing{0};    ///< Projected along the axis, with those that face down it taken off: 0 for a closed surface.
    dvec3 covering{0};  ///< Projected along the axis, whichever way they face.
    dvec3 level{0};     ///< Square to the axis.
    dvec3 bottom{0};    ///< Level, at the low end.
    dvec3 top{0};
};

Faces measureFaces(const Mesh& mesh, const DBox& bounds) {
    // A larger mesh is a scan, of which a sample says as much.
    constexpr std::size_t mostMeasured = 100'000;
    const std::size_t step = (mesh.triangles.size() / mostMeasured) | 1U;
    const dvec3 size = bounds.size();
    Faces faces;
    for (std::size_t triangle = 0; triangle < mesh.triangles.size(); triangle += step) {
        const dvec3 center = mesh.origin + dvec3(mesh.triangleBounds(triangle).center());
        if (bounds.distanceTo(center) > bounds.radius()) continue;
        const dvec3 normal = mesh.areaNormal(triangle);
        faces.facing += normal;
        faces.covering += abs(normal);
        const int axis = maxAxis(abs(normal));
        const double area = std::abs(normal[axis]);
        if (area > 0.9999 * length(normal)) faces.level[axis] += area;
        // A scanned base is not quite flat.
        if (area < 0.95 * length(normal)) continue;
        if (center[axis] - bounds.low[axis] <= 0.02 * size[axis]) faces.bottom[axis] += area;
        if (bounds.high[axis] - center[axis] <= 0.02 * size[axis]) faces.top[axis] += area;
    }
    const dvec3 sides = max(dvec3(size.y * size.z, size.z * size.x, size.x * size.y), 1e-99);
    for (dvec3* areas : {&faces.facing, &faces.covering, &faces.level, &faces.bottom, &faces.top})
        *areas *= static_cast<double>(step) / 2 / sides;
    return faces;
}

/// The signs of an up axis in a model's shape and place.
class Signs {
public:
    explicit Signs(const Mesh& mesh) : mesh_(mesh), bounds_(mesh.bulk.value_or(mesh.bounds)), size_(bounds_.size()) {}

    /// Eastings and northings are large, and no ground is as high as those.
    [[nodiscard]] bool hasMapCoordinates() const {
        const dvec3 place = abs(bounds_.center());
        const double nearer = std::min(place.x, place.y);
        return nearer > 10'000 && nearer > 3 * place.z && nearer > 2 * maxComponent(size_);
    }

    /// A relief has the same shape as ground, so size and place must tell them apart: ground is tens of metres wide,
    /// and lies at its height above the sea or is a whole tile of a map.
    [[nodiscard]] bool isTerrain() {
        const double width = std::min(size_.x, size_.y);
        if (width < 20 || (restsOnZero(y) && isCentered(x)) || !isSheet(z)) return false;
        const bool isAboveSea = bounds_.low.z > size_.z / 4;
        const bool isTile = width >= 90 && faces().facing.z > 0.95;
        // A relief's background is level.
        return (isAboveSea || isTile) && faces().level.z < faces().facing.z / 3;
    }

    /// It rises from the plane z = 0 about the origin, and is too tall to be a plaque with its back to that plane.
    [[nodiscard]] bool standsOnZ() {
        const bool isTall = size_.z > 0.55 * std::min(size_.x, size_.y);
        const bool isPlaced = restsOnZero(z) && isCentered(x) && isCentered(y);
        if (!isPlaced || !isTall || mesh_.triangles.empty()) return false;
        // A carton or a bottle; a stubbier prism may be a wheel, and a longer one a rod.
        const double slenderness = size_.z / std::max(size_.x, size_.y);
        return (!isExtruded(z) || (slenderness > 1.2 && slenderness < 8)) && !favors(y);
    }

    /// A bust or a statue that was cut off flat, wherever it lies. A lorry has a flat end too, but also a flat roof.
    [[nodiscard]] bool isCutOffAcrossZ() {
        if (size_.z < 1.1 * std::max(size_.x, size_.y) || restsOnZero(y)) return false;
        return faces().bottom.z > 0.08 && faces().top.z < faces().bottom.z / 4 && faces().level.y < 0.05 && !favors(y);
    }

    /// Whether there is any sign that `axis` is up.
    [[nodiscard]] bool favors(int axis) { return restsOnZero(axis) || hasFoot(axis) || isSheet(axis); }

    /// Whether the signs for Y are stronger than those for Z.
    [[nodiscard]] bool favorsYOverZ() {
        return restsOnZero(z) ? isSheet(y) : restsOnZero(y) || (favors(y) && !favors(z));
    }

    /// Whether there is a sign for Z, of a kind that an upright card or relief does not give, and none stronger for Y.
    [[nodiscard]] bool leansToZ() {
        const double width = std::min(size_.x, size_.y);
        const bool isGround = isSheet(z) && width >= 20;
        const bool isStanding = (restsOnZero(z) || hasFoot(z)) && size_.z > 0.25 * width;
        return (isGround || isStanding) && !restsOnZero(y) && !favorsYOverZ();
    }

private:
    /// Most models are settled by their bounds, so their faces are measured only when asked for.
    const Faces& faces() {
        if (!faces_) faces_ = measureFaces(mesh_, bounds_);
        return *faces_;
    }

    [[nodiscard]] bool restsOnZero(int axis) const { return std::abs(bounds_.low[axis]) <= 0.02 * size_[axis]; }
    [[nodiscard]] bool isCentered(int axis) const { return std::abs(bounds_.center()[axis]) <= 0.25 * size_[axis]; }

    /// Flat and alike at both ends, as a box, a wheel or a letter is, which says nothing of how it stands.
    [[nodiscard]] bool isExtruded(int axis) {
        const double bottom = faces().bottom[axis];
        return bottom > 0.01 && std::abs(bottom - faces().top[axis]) < 0.2 * bottom;
    }
    [[nodiscard]] bool hasFoot(int axis) { return faces().bottom[axis] > 0.01 && !isExtruded(axis); }

    /// Wide, open, and facing up `axis` nearly everywhere.
    [[nodiscard]] bool isSheet(int axis) {
        if (size_[axis] > 0.5 * std::min(size_[(axis + 1) % 3], size_[(axis + 2) % 3])) return false;
        return faces().facing[axis] > std::max(0.3, 0.7 * faces().covering[axis]);
    }

    const Mesh& mesh_;
    DBox bounds_;
    dvec3 size_;
    std::optional<Faces> faces_;
};

}  // namespace

std::optional<std::string> whyZIsUp(const Mesh& mesh, UpHabit habit, std::string_view exporter) {
    Signs signs(mesh);
    if (signs.hasMapCoordinates()) return "X and Y are map coordinates";
    switch (habit) {
        case UpHabit::Y: return std::nullopt;
        case UpHabit::Z:
            if (signs.favorsYOverZ()) return std::nullopt;
            return fmt::format("{} wrote it", exporter);
        case UpHabit::Either:
            if (signs.leansToZ()) return fmt::format("{} wrote it and its shape agrees", exporter);
            break;
        case UpHabit::Unknown: break;
    }
    if (signs.isTerrain()) return "it is shaped like terrain";
    if (signs.standsOnZ()) return "it stands on the plane z = 0";
    if (signs.isCutOffAcrossZ()) return "it has a flat base across Z";
    return std::nullopt;
}

}  // namespace diptych
