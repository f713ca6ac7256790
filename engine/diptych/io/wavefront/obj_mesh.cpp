#include "diptych/io/wavefront/obj_mesh.hpp"

#include <algorithm>
#include <array>
#include <unordered_map>
#include <utility>

#include "diptych/core/limits.hpp"
#include "diptych/core/parallel.hpp"
#include "diptych/core/strings.hpp"
#include "diptych/core/unicode.hpp"
#include "diptych/geometry/normals.hpp"
#include "diptych/geometry/strays.hpp"
#include "diptych/geometry/triangulate.hpp"
#include "diptych/io/files/statements.hpp"
#include "diptych/io/wavefront/welder.hpp"

namespace diptych {
namespace {

constexpr double defaultCreaseDegrees = 40;

/// Numbers names in the order in which they first come.
class Numbering {
public:
    /// Returns the name's number, and whether it is new.
    std::pair<uint, bool> add(const std::string& name) {
        const auto [entry, isNew] = numbers_.try_emplace(name, static_cast<uint>(numbers_.size()));
        return {entry->second, isNew};
    }

private:
    std::unordered_map<std::string, uint> numbers_;
};

/// "Box #2" keeps its number; "Box # the lid" loses its comment.
std::string partName(std::string_view text) {
    return std::string(unquoted(trimmed(text.substr(0, std::min(text.find(" # "), text.find("\t# "))))));
}

class MeshBuilder {
public:
    MeshBuilder(ObjFile& file, const ObjNames& names, Report& report)
        : file_(file), report_(report), welder_(file.positions.size()) {
        for (const Mention& material : names.materials) materialNumbers_.add(material.text);
        std::size_t triangleCount = 0;
        for (const ObjBlock& block : file.blocks)
            triangleCount += block.corners.size() - std::min(block.corners.size(), 2 * block.elements.size());
        mesh_.triangles.reserve(triangleCount);
        mesh_.edgeFlags.reserve(triangleCount);
        hasUnplaced_ = !std::ranges::all_of(file.positions, hasPlace);
    }

    void add(ObjBlock block) {
        auto state = block.states.begin();
        std::span<ObjCorner> corners = block.corners;
        for (std::size_t index = 0; index < block.elements.size(); ++index) {
            for (; state != block.states.end() && state->firstElement == index; ++state) apply(*state);
            const ObjElement& element = block.elements[index];
            add(element, corners.first(element.cornerCount));
            corners = corners.subspan(element.cornerCount);
        }
        for (; state != block.states.end(); ++state) apply(*state);
    }

    Mesh finish() {
        if (!hasElements_) addPointCloud();
        if (welder_.keys().empty())
            throw Error("{}: no face, line or point has a position that is a number", file_.name);
        findBounds();
        fillVertices();
        file_ = {.name = file_.name};
        if (lacksNormals_) {
            if (groups_.empty() || std::ranges::count(groups_, creasedGroup) > 0) {
                report_.add(
                    {.what = fmt::format("faces with no normals were smoothed up to {} degrees", defaultCreaseDegrees),
                     .file = file_.name,
                     .isGuess = true});
            }
            generateNormals(mesh_, groups_, defaultCreaseDegrees);
        }
        return std::move(mesh_);
    }

private:
    static bool hasPlace(const dvec3& position) { return all(lessThanEqual(abs(position), dvec3(limits::coordinate))); }

    /// Refuses a vertex whose position is a number, but past the limit.
    [[nodiscard]] bool isNumber(const ObjElement& element, int vertex) const {
        const dvec3& position = file_.positions[static_cast<std::size_t>(vertex - 1)];
        if (hasPlace(position) || any(isinf(position))) return hasPlace(position);
        throw Error("{}:{}: vertex {} has a coordinate of {:g}, past the limit of {:g}", file_.name, element.line,
                    vertex, maxComponent(abs(position)), limits::coordinate);
    }

    void note(std::string_view what, std::size_t line) { report_.add({std::string(what), file_.name, line}); }

    void apply(const ObjState& state) {
        if (const std::string_view name = beforeComment(state.text); validUtf8(name) != name)
            note("a name is not UTF-8, so some of its letters are lost; save the file as UTF-8", state.line);
        switch (state.kind) {
            case ObjState::Kind::Library: return;
            case ObjState::Kind::Smoothing: {
                const std::string name =
                    lowerCase(trimmed(std::string_view(state.text).substr(0, state.text.find('#'))));
                group_ = name == "off" || name == "0" ? facetedGroup : smoothingNumbers_.add(name).first + 1;
                return;
            }
            case ObjState::Kind::Material: materialName_ = state.text; break;
            case ObjState::Kind::Group: groupName_ = partName(state.text); break;
            case ObjState::Kind::Object:
                objectName_ = partName(state.text);
                groupName_.clear();
                break;
        }
        sectionIsCurrent_ = false;
    }

    Section& section() {
        if (!std::exchange(sectionIsCurrent_, true)) {
            const bool hasBoth = !objectName_.empty() && !groupName_.empty() && objectName_ != groupName_;
            std::string name = hasBoth ? objectName_ + "/" + groupName_ : std::max(objectName_, groupName_);
            if (name.empty()) name = "default";
            const auto [part, partIsNew] = partNumbers_.add(name);
            if (partIsNew) mesh_.parts.push_back(partNames_.add(name, part));
            const uint material = materialNumbers_.add(materialName_).first;
            std::vector<Section>& sections = mesh_.sections;
            if (sections.empty() || sections.back().part != part || sections.back().material != material) {
                const auto endOf = [](const auto& list) { return Range{static_cast<uint>(list.size()), 0}; };
                sections.push_back({part, material, endOf(mesh_.triangles), endOf(mesh_.lines), endOf(mesh_.points)});
            }
        }
        return mesh_.sections.back();
    }

    /// Drops attributes that cannot be used. Returns whether every corner has a place.
    bool check(const ObjElement& element, std::span<ObjCorner> corners) {
        bool isPlaced = true;
        for (ObjCorner& corner : corners) {
            if (corner.x <= 0 || corner.x > std::ssize(file_.positions)) refuse(element, corner.x);
            isPlaced = isPlaced && (!hasUnplaced_ || isNumber(element, corner.x));
            if (corner.y < 0 || corner.y > std::ssize(file_.uvs)) {
                note("a corner names a texture coordinate that is not there, and got none", element.line);
                corner.y = 0;
            }
            if (corner.z < 0 || corner.z > std::ssize(file_.normals)) {
                note("a corner names a normal that is not there, so one was worked out", element.line);
                corner.z = 0;
            } else if (corner.z > 0 && file_.normals[static_cast<std::size_t>(corner.z - 1)] == noNormal) {
                note("a corner's normal is zero or NaN, so one was worked out", element.line);
                corner.z = 0;
            }
            lacksNormals_ = lacksNormals_ || (corner.z == 0 && element.kind == ObjElementKind::Face);
        }
        if (!isPlaced) note("an element with a corner that is NaN or infinite was left out", element.line);
        return isPlaced;
    }

    [[noreturn]] void refuse(const ObjElement& element, int index) const {
        constexpr std::array<std::string_view, 3> kinds{"face", "line", "point"};
        const std::string problem =
            index < 0    ? "counts back past the first vertex"
            : index == 0 ? "uses vertex 0, but they count from 1"
                         : fmt::format("uses vertex {}, but there are {}", index, file_.positions.size());
        throw Error("{}:{}: {} {}", file_.name, element.line, kinds.at(static_cast<uint>(element.kind)), problem);
    }

    void add(const ObjElement& element, std::span<ObjCorner> corners) {
        hasElements_ = true;
        if (!check(element, corners)) return;
        Section& current = section();
        welded_.clear();
        for (const ObjCorner& corner : corners) welded_.push_back(welder_.vertexFor({corner, current.material}));
        while (firstLines_.size() < welder_.keys().size()) firstLines_.push_back(element.line);
        switch (element.kind) {
            case ObjElementKind::Face:
                addFace(corners);
                current.triangles.count += element.cornerCount - 2U;
                break;
            case ObjElementKind::Line:
                for (std::size_t i = 1; i < welded_.size(); ++i) mesh_.lines.emplace_back(welded_[i - 1], welded_[i]);
                current.lines.count += element.cornerCount - 1U;
                break;
            case ObjElementKind::Points:
                mesh_.points.insert(mesh_.points.end(), welded_.begin(), welded_.end());
                current.points.count += element.cornerCount;
                break;
        }
    }

    void addFace(std::span<const ObjCorner> corners) {
        const std::size_t before = mesh_.triangles.size();
        if (corners.size() == 3) {
            mesh_.triangles.emplace_back(welded_[0], welded_[1], welded_[2]);
            mesh_.edgeFlags.push_back(allEdges);
        } else {
            outline_.clear();
            for (const ObjCorner& corner : corners)
                outline_.push_back(file_.positions[static_cast<std::size_t>(corner.x - 1)]);
            triangulate(outline_, mesh_.triangles);
            for (uvec3& triangle : std::span(mesh_.triangles).subspan(before)) {
                mesh_.edgeFlags.push_back(outlineEdges(triangle, static_cast<uint>(corners.size())));
                triangle = {welded_[triangle.x], welded_[triangle.y], welded_[triangle.z]};
            }
        }
        if (group_ != creasedGroup) {
            groups_.resize(before, creasedGroup);
            groups_.resize(mesh_.triangles.size(), group_);
        }
    }

    void addPointCloud() {
        report_.add({.what = "there are no faces, so the vertices are shown as points",
                     .file = file_.name,
                     .isGuess = file_.uvs.empty()});
        for (std::size_t index = 0; index < file_.positions.size(); ++index) {
            ObjCorner corner(index + 1, 0, 0);
            add({static_cast<uint>(file_.lineOf(index)), 1, ObjElementKind::Points}, std::span(&corner, 1));
        }
    }

    void findBounds() {
        const std::span<const VertexKey> keys = welder_.keys();
        const auto positionOf = [&](uint vertex) {
            return file_.positions[static_cast<std::size_t>(keys[vertex].corner.x - 1)];
        };
        for (uint vertex = 0; vertex < keys.size(); ++vertex) mesh_.bounds.add(positionOf(vertex));
        if (const std::optional<Strays> strays = findStrays(mesh_, positionOf)) {
            mesh_.bulk = strays->bulk;
            report_.add({.what = "a stray element lies far from the rest, so the model is framed without it",
                         .file = file_.name,
                         .line = firstLines_[strays->vertex],
                         .count = strays->count});
        }
        firstLines_ = std::vector<uint>();
        mesh_.origin = preciseOrigin(mesh_.bulk.value_or(mesh_.bounds));
    }

    void fillVertices() {
        const std::span<const VertexKey> keys = welder_.keys();
        const auto at = [](const auto& list, int index) { return list[static_cast<std::size_t>(index - 1)]; };
        mesh_.hasColors = !file_.colors.empty();
        mesh_.vertices.resize(keys.size());
        const auto fill = [&](std::size_t index) {
            const ObjCorner corner = keys[index].corner;
            mesh_.vertices[index] = {.position = at(file_.positions, corner.x) - mesh_.origin,
                                     .normal = corner.z > 0 ? at(file_.normals, corner.z) : noNormal,
                                     .uv = corner.y > 0 ? at(file_.uvs, corner.y) : vec2(0),
                                     .color = mesh_.hasColors ? at(file_.colors, corner.x) : Rgba8(255),
                                     .material = keys[index].material};
        };
        parallelFor(keys.size(), fill, fineGrain);
    }

    ObjFile& file_;
    Report& report_;
    Welder welder_;
    Mesh mesh_;
    std::vector<uint> groups_;      ///< Empty until there is an `s` statement.
    std::vector<uint> firstLines_;  ///< For each vertex, the line of the first element that uses it.
    UniqueNames partNames_;
    Numbering partNumbers_;
    Numbering materialNumbers_;
    Numbering smoothingNumbers_;

    std::string objectName_;
    std::string groupName_;
    std::string materialName_;
    uint group_ = creasedGroup;
    bool sectionIsCurrent_ = false;
    bool hasElements_ = false;
    bool hasUnplaced_ = false;
    bool lacksNormals_ = false;

    // Kept between faces to save allocations.
    std::vector<uint> welded_;
    std::vector<dvec3> outline_;
};

}  // namespace

Mesh buildObjMesh(ObjFile file, const ObjNames& names, Report& report, Progress& progress) {
    MeshBuilder builder(file, names, report);
    const double start = progress.fraction();
    for (std::size_t index = 0; index < file.blocks.size(); ++index) {
        builder.add(std::move(file.blocks[index]));
        progress.report(glm::mix(start, 0.9, static_cast<double>(index) / static_cast<double>(file.blocks.size())));
    }
    return builder.finish();
}

}  // namespace diptych
