#include "diptych/io/wavefront/model_file.hpp"

#include "diptych/core/background.hpp"
#include "diptych/core/strings.hpp"
#include "diptych/io/files/statements.hpp"
#include "diptych/io/wavefront/mtl_libraries.hpp"
#include "diptych/io/wavefront/mtl_meaning.hpp"
#include "diptych/io/wavefront/mtl_textures.hpp"
#include "diptych/io/wavefront/obj_mesh.hpp"

namespace diptych {
namespace {

/// For each material that has a map, a few hundred texture coordinates that its faces cover.
std::vector<std::vector<vec2>> sampleUvs(const Mesh& mesh, std::span<const MtlMaterial* const> materials) {
    constexpr uint samples = 512;
    std::vector<uint> triangleCounts(materials.size());
    for (const Section& section : mesh.sections) triangleCounts[section.material] += section.triangles.count;
    std::vector<std::vector<vec2>> uvs(materials.size());
    for (const Section& section : mesh.sections) {
        const MtlMaterial* const mtl = materials[section.material];
        if (mtl == nullptr || section.triangles.count == 0) continue;
        if (std::ranges::none_of(mtl->maps, [](const auto& map) { return map.has_value(); })) continue;
        const std::size_t share = std::size_t{samples} * section.triangles.count / triangleCounts[section.material] + 1;
        for (std::size_t i = 0; i < share; ++i) {
            const uvec3 corners = mesh.triangles[section.triangles.first + i * section.triangles.count / share];
            // Roberts' R2 sequence, folded into the triangle.
            vec2 weights =
                fract(0.5F + static_cast<float>(uvs[section.material].size()) * vec2(0.7548777F, 0.5698403F));
            if (weights.x + weights.y > 1) weights = 1.0F - weights;
            const auto uv = [&](int corner) { return mesh.vertices[corners[corner]].uv; };
            uvs[section.material].push_back(uv(0) + weights.x * (uv(1) - uv(0)) + weights.y * (uv(2) - uv(0)));
        }
    }
    return uvs;
}

std::vector<MtlEvidence> gatherEvidence(const Mesh& mesh, std::span<const MtlMaterial* const> used,
                                        std::span<const MtlTextures> textures) {
    std::vector<std::vector<vec2>> uvs = sampleUvs(mesh, used);
    const bool allAreInvisible = std::ranges::all_of(used, [](auto* mtl) { return mtl != nullptr && mtl->d == 0.0F; });
    std::vector<MtlEvidence> evidence;
    for (std::size_t i = 0; i < used.size(); ++i) {
        evidence.push_back({textures[i], std::move(uvs[i]), mesh.hasColors, allAreInvisible});
        evidence.back().kdSumsUpMap = used[i] != nullptr && kdIsAverageOfMap(*used[i], evidence.back());
    }
    const auto averages = std::ranges::count(evidence, true, &MtlEvidence::kdSumsUpMap);
    if (averages >= 3 && 10 * averages >= std::ssize(used)) {
        for (MtlEvidence& one : evidence) one.kdSumsUpMap = true;
    }
    return evidence;
}

std::string_view nameOf(const Mention& mention, const MtlMaterial& mtl) {
    const std::string_view written =
        mtl.name == mention.text || mtl.name.empty() ? mention.text : beforeComment(mtl.name);
    return written.empty() ? "default" : unquoted(written);
}

void interpretMaterials(const ObjNames& names, std::span<const MtlMaterial* const> used,
                        std::span<const MtlTextures> textures, Model& model) {
    const std::vector<MtlEvidence> evidence = gatherEvidence(*model.mesh, used, textures);
    const MtlMaterial none;
    UniqueNames unique;
    for (std::size_t index = 0; index < used.size(); ++index) {
        const MtlMaterial& mtl = used[index] != nullptr ? *used[index] : none;
        const std::size_t firstGuess = model.guesses.size();
        model.materials.push_back(interpretMtl(mtl, evidence[index], model.guesses));
        model.materials.back().name = unique.add(nameOf(names.materials[index], mtl), index);
        for (Guess& guess : std::span(model.guesses).subspan(firstGuess)) {
            guess.material = index;
            model.report.add({.what = guess.what, .file = mtl.library.string(), .line = mtl.line, .isGuess = true});
        }
    }
}

}  // namespace

std::shared_ptr<const Model> loadModel(const fs::path& path, Progress& progress) {
    auto model = std::make_shared<Model>(Model{.path = path});
    Report objReport;
    ObjFile file = readObjFile(path, objReport, progress);
    const ObjNames names = namesIn(file);
    Resolver resolver;
    MtlLibraries libraries(names, resolver, *model);
    std::vector<const MtlMaterial*> used;
    for (const Mention& mention : names.materials) used.push_back(libraries.definitionOf(mention));

    // A scan's one large texture takes one core as long as its mesh takes the others.
    Background<std::vector<MtlTextures>> textures(
        [&](Progress& own) { return loadMtlTextures(used, resolver, *model, own); });
    Mesh mesh = buildObjMesh(std::move(file), names, objReport, progress);
    const double start = progress.fraction();
    while (!textures.isDone(std::chrono::milliseconds(20))) progress.report(glm::mix(start, 1.0, textures.fraction()));

    model->mesh = std::make_shared<Mesh>(std::move(mesh));
    interpretMaterials(names, used, textures.take(), *model);
    for (const Note& note : model->report.notes()) objReport.add(note);
    model->report = std::move(objReport);
    return model;
}

}  // namespace diptych
