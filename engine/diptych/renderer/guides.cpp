#include "diptych/renderer/guides.hpp"

#include <cmath>

#include "diptych/scene/rig_axes.hpp"

namespace diptych {
namespace {

/// More would only paint the picture over.
constexpr std::size_t mostNormals = 20'000;
constexpr std::size_t mostBoxes = 100'000;

class Lines {
public:
    explicit Lines(const dvec3& origin) : origin_(origin) {}

    void add(const dvec3& from, const dvec3& to, Rgba8 color) {
        for (const dvec3& end : {from, to}) vertices_.push_back({.position = end - origin_, .color = color});
    }

    void addBox(const std::array<dvec3, 8>& corners, Rgba8 color) {
        for (std::size_t corner = 0; corner < corners.size(); ++corner) {
            for (const std::size_t axisBit : {1U, 2U, 4U}) {
                if ((corner & axisBit) == 0) add(corners.at(corner), corners.at(corner | axisBit), color);
            }
        }
    }

    [[nodiscard]] std::size_t count() const { return vertices_.size() / 2; }
    std::vector<Vertex> take() { return std::move(vertices_); }

private:
    dvec3 origin_;
    std::vector<Vertex> vertices_;
};

void addGrid(const Stage& stage, Up up, Lines& lines) {
    const dmat3 rig = worldFromRig(up);
    const double spacing = std::pow(10, std::floor(std::log10(stage.radius() / 1.5)));
    const auto count = static_cast<int>(std::ceil(1.6 * stage.radius() / spacing));
    dvec3 middle = round(transpose(rig) * stage.bounds.center() / spacing) * spacing;
    middle.y = floorHeight(up, stage.bounds);
    for (int line = -count; line <= count; ++line) {
        for (const int axis : {0, 2}) {
            const dvec3 through = middle + line * spacing * dmat3(1)[axis];
            const dvec3 half = count * spacing * dmat3(1)[2 - axis];
            const bool isMajor = std::llround(through[axis] / spacing) % 10 == 0;
            lines.add(rig * (through - half), rig * (through + half), {200, 205, 215, isMajor ? 170 : 70});
        }
    }
}

void addAxes(const Stage& stage, Lines& lines) {
    // At the file's zero, unless that is far from the scene.
    const dvec3 start = stage.bounds.distanceTo(dvec3(0)) < stage.radius() ? dvec3(0) : stage.bounds.low;
    constexpr std::array<Rgba8, 3> colors{{{240, 70, 70, 255}, {110, 220, 80, 255}, {80, 140, 255, 255}}};
    for (int axis = 0; const Rgba8 color : colors)
        lines.add(start, start + 1.3 * stage.radius() * dmat3(1)[axis++], color);
}

void addNormals(const Stage& stage, bool areFaceted, Lines& lines) {
    std::size_t total = 0;
    for (const Instance& instance : stage.instances) total += instance.mesh->triangles.size();
    const auto step = static_cast<uint>(total * 3 / mostNormals + 1);
    for (const Instance& instance : stage.instances) {
        const dmat3 normalMatrix = transpose(inverse(dmat3(instance.worldFromMesh)));
        for (const Range range : instance.triangles()) {
            for (uint triangle = range.first; triangle < range.end(); triangle += step) {
                for (int corner = 0; const dvec3& point : instance.worldTriangle(triangle)) {
                    const uint packed = instance.mesh->vertices[instance.mesh->triangles[triangle][corner++]].normal;
                    const dvec3 normal =
                        normalMatrix * (areFaceted ? instance.mesh->areaNormal(triangle) : dvec3(unpackNormal(packed)));
                    if (normal != dvec3(0))
                        lines.add(point, point + 0.03 * stage.radius() * normalize(normal), {60, 190, 255, 255});
                }
            }
        }
    }
}

void addTreeBoxes(const PackedScene& scene, int level, Lines& lines) {
    for (std::size_t number = 0; const Instance& instance : scene.stage.instances) {
        for (const Box& box : boxesAtLevel(*scene.extras.trees.at(scene.pieceOf(number++).id), level)) {
            if (lines.count() > 12 * mostBoxes) return;
            std::array<dvec3, 8> corners{};
            for (int index = 0; dvec3 & corner : corners)
                corner = transformPoint(instance.worldFromMesh, box.corner(index++));
            lines.addBox(corners, {255, 170, 40, 220});
        }
    }
}

}  // namespace

std::array<dvec3, 8> frustumCorners(const Camera& camera) {
    std::array<dvec3, 8> corners{};
    const DBox extent{{-1, -1, camera.nearPlane}, {1, 1, camera.farPlane}};
    for (int index = 0; dvec3 & corner : corners) {
        const dvec3 place = extent.corner(index++);
        const Camera::Ray ray = camera.rayAt(place);
        corner = ray.origin + place.z * ray.direction;
    }
    return corners;
}

std::vector<Vertex> guideLines(const PackedScene& scene, const Shot& shot) {
    const Stage& stage = scene.stage;
    const Settings& settings = shot.settings;
    Lines lines(stage.origin);
    if (settings.grid) addGrid(stage, settings.up, lines);
    if (settings.axes) addAxes(stage, lines);
    if (settings.showNormals) addNormals(stage, settings.normals == Normals::Faceted, lines);
    if (settings.showBvh) addTreeBoxes(scene, *settings.showBvh, lines);
    if (settings.frustumView) {
        const std::array<dvec3, 8> corners = frustumCorners(shot.inspected);
        lines.addBox(corners, {255, 220, 90, 255});
        for (const dvec3& corner : std::span(corners).first(shot.inspected.perspective ? 4 : 0)) {
            lines.add(shot.inspected.eye, corner, {255, 220, 90, 110});
        }
    }
    return lines.take();
}

}  // namespace diptych
