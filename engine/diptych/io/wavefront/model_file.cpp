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

std::string_view nameOf(const Mention& mention, const MtlMaterial& mtl) {
    if (mention.line == 0) return "default";
    const std::string_view written =
        mtl.name == mention.text || mtl.name.empty() ? mention.text : beforeComment(mtl.name);
    return written.empty() ? "default" : unquoted(written);
}

/// Null for each that is in no library.
std::vector<const MtlMaterial*> definitionsOf(const ObjNames& names, const ObjFile& file, MtlLibraries& libraries) {
    // Scan sets name a library of one material, and never choose it. One beside bare vertex colours would dull them.
    const bool choosesNone = names.materials.size() == 1 && names.materials.front().line == 0;
    if (choosesNone && (file.colors.empty() || !file.uvs.empty())) return {libraries.onlyDefinition()};
    std::vector<const MtlMaterial*> used;
    for (const Mention& mention : names.materials) used.push_back(libraries.definitionOf(mention));
    return used;
}

void interpretMaterials(const ObjNames& names, std::span<const MtlMaterial* const> used,
                        std::span<const MtlTextures> textures, Model& model) {
    const std::vector<MtlEvidence> evidence = gatherEvidence(*model.mesh, used, textures);
    const MtlMaterial none;
    UniqueNames unique;
    for (std::size_t index = 0; index < used.size(); ++index) {
        const MtlMaterial& mtl = used[index] != nullptr ? *used[index] : none;
        const std::size_t firstGuess = model.guesses.size();
        if (used[index] != nullptr && names.materials[index].line == 0) {
            model.guesses.push_back({.what = "there is no usemtl, so the library's only material was used",
                                     .reverse = [](Material& m) { m = {.name = m.name}; }});
        }
        model.materials.push_back(interpretMtl(mtl, evidence[index], model.guesses));
        model.materials.back().name = unique.add(nameOf(names.materials[index], mtl), index);
        for (Guess& guess : std::span(model.guesses).subspan(firstGuess)) {
            guess.material = index;
            model.report.add({.what = guess.what, .file = mtl.library.string(), .line = mtl.line, .isGuess = true});
        }
    }
}

void guessUp(const Exporter& exporter, Model& model) {
    const std::optional<std::string> reason = whyZIsUp(*model.mesh, exporter.up, exporter.name);
    if (!reason) return;
    model.up = Up::Z;
    model.report.add({.what = fmt::format("Z seems to be up, since {}; a scene file or --up overrules this", *reason),
                      .file = model.path.string(),
                      .isGuess = true});
}

}  // namespace

std::shared_ptr<const Model> loadModel(const fs::path& path, Progress& progress) {
    auto model = std::make_shared<Model>(Model{.path = path});
    Report objReport;
    ObjFile file = readObjFile(path, objReport, progress);
    const ObjNames names = namesIn(file);
    Resolver resolver;
    MtlLibraries libraries(names, file.exporter, resolver, *model);
    const std::vector<const MtlMaterial*> used = definitionsOf(names, file, libraries);
    const Exporter exporter =
        file.exporter.name.empty() && used.front() != nullptr ? used.front()->exporter : file.exporter;
    model->exporter = exporter.name;

    // A scan's one large texture takes one core as long as its mesh takes the others.
    Background<std::vector<MtlTextures>> textures(
        [&](Progress& own) { return loadMtlTextures(used, resolver, *model, own); });
    Mesh mesh = buildObjMesh(std::move(file), names, objReport, progress);
    const double start = progress.fraction();
    while (!textures.isDone(std::chrono::milliseconds(20))) progress.report(glm::mix(start, 1.0, textures.fraction()));

    model->mesh = std::make_shared<Mesh>(std::move(mesh));
    interpretMaterials(names, used, textures.take(), *model);
    guessUp(exporter, *model);
    for (const Note& note : model->report.notes()) objReport.add(note);
    model->report = std::move(objReport);
    return model;
}

}  // namespace diptych
