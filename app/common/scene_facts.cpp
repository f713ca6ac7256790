#include "common/scene_facts.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <set>

#include "diptych/geometry/topology.hpp"
#include "diptych/io/files/files.hpp"
#include "diptych/scene/stager.hpp"

namespace diptych {
namespace {

/// The stage's own bounds are those of boxes that were turned, and so are loose.
void measure(const Instance& instance, SceneFacts& facts) {
    const Mesh& mesh = *instance.mesh;
    const dmat3 linear(instance.worldFromMesh);
    const bool isTurned = linear != dmat3(linear[0].x, 0, 0, 0, linear[1].y, 0, 0, 0, linear[2].z);
    if (!isTurned) facts.bounds.add(instance.bounds);
    const auto include = [&](uint vertex) {
        if (isTurned) facts.bounds.add(transformPoint(instance.worldFromMesh, mesh.vertices[vertex].position));
    };
    const dmat3 areaMatrix = determinant(linear) * transpose(inverse(linear));
    instance.forEachSection([&](const Section& section) {
        for (uint i = section.triangles.first; i < section.triangles.end(); ++i) {
            facts.area += length(areaMatrix * mesh.areaNormal(i)) / 2;
            for (int corner = 0; corner < 3; ++corner) include(mesh.triangles[i][corner]);
        }
        for (uint i = 2 * section.lines.first; i < 2 * section.lines.end(); ++i)
            include(mesh.lines[i / 2][static_cast<int>(i % 2)]);
        for (uint i = section.points.first; i < section.points.end(); ++i) include(mesh.points[i]);
    });
}

void listFiles(const Scene& scene, SceneFacts& facts) {
    for (const Model* model : scene.models()) {
        if (!model->exporter.empty()) facts.exporters.insert(model->exporter);
        std::ranges::copy(model->libraries, std::back_inserter(facts.libraries));
        std::ranges::copy(model->textures, std::back_inserter(facts.textures));
    }
    // Then those that a scene file or an edit added.
    std::set<fs::path> listed;
    for (const Reference& texture : facts.textures)
        listed.insert(texture.found.empty() ? "" : fs::weakly_canonical(texture.found));
    for (const std::size_t index : facts.materials) {
        for (const Map& map : scene.materials[index].maps) {
            const fs::path source = map.texture ? map.texture->source : "";
            if (source.is_absolute() && listed.insert(source).second)
                facts.textures.push_back({source.filename().string(), source});
        }
    }
}

}  // namespace

SceneFacts gatherFacts(const Scene& scene) {
    SceneFacts facts;
    std::set<std::size_t> materials;
    std::map<const Mesh*, std::size_t> openEdges;
    std::map<std::pair<uint, uint>, std::size_t> partTriangles;  // by object and part
    const Stage stage = Stager().stage(scene, {});
    std::map<uint, const Mesh*> meshes;
    for (const Instance& instance : stage.instances) {
        measure(instance, facts);
        meshes[instance.object] = instance.mesh.get();
        instance.forEachSection([&](const Section& section) {
            facts.triangles += section.triangles.count;
            facts.lines += section.lines.count;
            facts.points += section.points.count;
            materials.insert(instance.materialOf(section));
            partTriangles[{instance.object, section.part}] += section.triangles.count;
        });
    }
    for (const auto& [object, mesh] : meshes) {
        if (!openEdges.contains(mesh)) openEdges[mesh] = countOpenEdges(*mesh);
        facts.openEdges += openEdges[mesh];
        facts.vertices += mesh->vertices.size();
    }
    for (const auto& [key, triangles] : partTriangles) {
        const Object& object = scene.objects[key.first];
        const std::string& part = meshes[key.first]->parts[key.second];
        facts.parts.push_back({!object.model               ? object.name
                               : scene.objects.size() == 1 ? part
                                                           : object.name + "/" + part,
                               triangles});
    }
    facts.materials.assign(materials.begin(), materials.end());
    listFiles(scene, facts);
    return facts;
}

std::vector<std::pair<std::string_view, std::string>> SceneFacts::summary() const {
    const auto triple = [](const dvec3& v, std::string_view between) {
        return fmt::format("{:.7g}{}{:.7g}{}{:.7g}", v.x, between, v.y, between, v.z);
    };
    std::vector<std::pair<std::string_view, std::string>> rows{{"Triangles", grouped(triangles)}};
    if (lines > 0) rows.emplace_back("Lines", grouped(lines));
    if (points > 0) rows.emplace_back("Points", grouped(points));
    rows.insert(rows.end(), {{"Vertices", grouped(vertices)},
                             {"Open edges", grouped(openEdges)},
                             {"Area", fmt::format("{:.6g}", area)},
                             {"Size", triple(bounds.size(), " x ")},
                             {"Centre", triple(bounds.center(), ", ")}});
    if (!exporters.empty()) rows.emplace_back("Written by", fmt::format("{}", fmt::join(exporters, ", ")));
    return rows;
}

std::string grouped(std::size_t number) {
    return number < 1000 ? std::to_string(number) : fmt::format("{},{:03}", grouped(number / 1000), number % 1000);
}

}  // namespace diptych
