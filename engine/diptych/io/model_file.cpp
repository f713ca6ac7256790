#include "diptych/io/model_file.hpp"

#include <set>
#include <utility>

#include "diptych/core/parallel.hpp"
#include "diptych/core/strings.hpp"
#include "diptych/io/mtl_meaning.hpp"
#include "diptych/io/obj_mesh.hpp"
#include "diptych/io/resolver.hpp"
#include "diptych/io/text.hpp"
#include "diptych/io/texture_file.hpp"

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

class MaterialLoader {
public:
    MaterialLoader(Model& model, Progress& progress) : model_(model), progress_(progress), name_(model.path.string()) {}

    void load(const ObjMesh& obj) {
        for (const Mention& library : obj.libraries) readLibraries(library);
        const bool namesMaterials =
            std::ranges::any_of(obj.materials, [](const Mention& m) { return !m.text.empty(); });
        if (namesMaterials && definitions_.empty()) readNamesake();
        indexDefinitions();

        std::vector<const MtlMaterial*> used;
        for (const Mention& mention : obj.materials) used.push_back(definitionOf(mention));
        std::vector<MtlEvidence> evidence = loadTextures(used);
        std::vector<std::vector<vec2>> uvs = sampleUvs(obj.mesh, used);
        const bool allAreInvisible =
            std::ranges::all_of(used, [](auto* mtl) { return mtl != nullptr && mtl->d == 0.0F; });
        std::size_t averageCount = 0;
        for (std::size_t i = 0; i < used.size(); ++i) {
            evidence[i].uvs = std::move(uvs[i]);
            evidence[i].kdSumsUpMap = used[i] != nullptr && kdIsAverageOfMap(*used[i], evidence[i]);
            if (evidence[i].kdSumsUpMap) ++averageCount;
        }
        const MtlMaterial none;
        for (std::size_t i = 0; i < used.size(); ++i) {
            if (averageCount >= 3 && 10 * averageCount >= used.size()) evidence[i].kdSumsUpMap = true;
            evidence[i].hasVertexColors = obj.mesh.hasColors;
            evidence[i].allAreInvisible = allAreInvisible;
            addMaterial(obj.materials[i], used[i] != nullptr ? *used[i] : none, evidence[i]);
        }
    }

private:
    void addMaterial(const Mention& mention, const MtlMaterial& mtl, const MtlEvidence& evidence) {
        const std::size_t firstGuess = model_.guesses.size();
        Material material = interpretMtl(mtl, evidence, model_.guesses);
        for (Guess& guess : std::span(model_.guesses).subspan(firstGuess)) {
            guess.material = model_.materials.size();
            model_.report.add({.what = guess.what, .file = mtl.library.string(), .line = mtl.line, .isGuess = true});
        }
        // Scene files find materials by name, so no two may share one.
        const std::string_view written =
            mtl.name == mention.text || mtl.name.empty() ? mention.text : beforeComment(mtl.name);
        material.name = written.empty() ? "default" : unquoted(written);
        while (!materialNames_.insert(material.name).second)
            material.name += fmt::format(" ({})", model_.materials.size());
        model_.materials.push_back(std::move(material));
    }

    /// A line may name one library with blanks in its name, or several.
    void readLibraries(const Mention& mention) {
        const std::array folders{model_.path.parent_path()};
        for (const std::string_view whole : {std::string_view(mention.text), beforeComment(mention.text)}) {
            if (const fs::path found = resolver_.find(whole, folders); !found.empty()) return readLibrary(whole, found);
        }
        std::string_view name;
        const std::vector<std::string_view> words = split(beforeComment(mention.text));
        for (const std::string_view& word : words) {
            name = {name.empty() ? word.begin() : name.begin(), word.end()};
            const fs::path found = resolver_.find(name, folders);
            if (found.empty() && &word != &words.back() && !lowerCase(unquoted(name)).ends_with(".mtl")) continue;
            if (found.empty()) {
                model_.report.add({fmt::format("the material library {} is missing; {}", quote(unquoted(name)),
                                               Resolver::describeSearch(folders)),
                                   name_, mention.line});
            }
            readLibrary(std::exchange(name, {}), found);
        }
    }

    void readLibrary(std::string_view written, const fs::path& found) {
        if (!libraryKeys_.insert(found.empty() ? std::string(written) : found.string()).second) return;
        model_.libraries.push_back({std::string(unquoted(written)), found});
        if (found.empty()) return;
        try {
            std::ranges::move(readMtlFile(found, model_.report), std::back_inserter(definitions_));
        } catch (const Error& error) {
            model_.report.add(
                {.what = fmt::format("a material library was left out: {}", error.what()), .file = name_});
        }
    }

    /// People rename an OBJ and its MTL together, which leaves the mtllib line wrong.
    void readNamesake() {
        const std::string name = model_.path.stem().string() + ".mtl";
        const fs::path found = resolver_.find(name, std::array{model_.path.parent_path()});
        if (found.empty() || libraryKeys_.contains(found.string())) return;
        model_.report.add({.what = fmt::format("materials were taken from {}, which has the model's name", quote(name)),
                           .file = name_});
        readLibrary(name, found);
    }

    static std::string looseName(std::string_view name) { return foldedName(unquoted(beforeComment(name))); }

    /// The first definition of a name wins, as libraries are searched in order.
    void indexDefinitions() {
        for (const MtlMaterial& mtl : definitions_) {
            if (!byName_.try_emplace(std::string(unquoted(mtl.name)), &mtl).second) {
                model_.report.add(
                    {"a material is defined again, and the first definition was used", mtl.library.string(), mtl.line});
            }
            byLooseName_.try_emplace(looseName(mtl.name), &mtl);
        }
    }

    const MtlMaterial* definitionOf(const Mention& mention) {
        if (mention.line == 0) return nullptr;
        // Comments are tried from the right, since "Paint #2 # glossy" means "Paint #2".
        for (std::string_view name = mention.text;; name = trimmed(name.substr(0, name.rfind('#')))) {
            if (const auto exact = byName_.find(std::string(unquoted(name))); exact != byName_.end())
                return exact->second;
            if (name.rfind('#') == std::string_view::npos || !name.substr(0, name.rfind('#')).ends_with(' ')) break;
        }
        if (const auto loose = byLooseName_.find(looseName(mention.text)); loose != byLooseName_.end())
            return loose->second;
        const bool meansNone = mention.text.empty() || mention.text == "(null)" || mention.text == "None";
        if (!meansNone && (!definitions_.empty() || model_.libraries.empty())) {
            model_.report.add(
                {fmt::format("the material {} is in no library, and got the default", quote(mention.text)), name_,
                 mention.line});
        }
        return nullptr;
    }

    const fs::path& findTexture(const MtlMaterial& mtl, const MtlMap& map) {
        const std::array folders{mtl.library.parent_path(), model_.path.parent_path()};
        const auto [entry, isNew] = texturePaths_.try_emplace({folders[0], map.file});
        if (!isNew) return entry->second;
        entry->second = resolver_.find(map.file, folders);
        if (entry->second.empty()) entry->second = resolver_.find(beforeComment(map.file), folders);
        model_.textures.push_back({std::string(unquoted(map.file)), entry->second});
        if (entry->second.empty()) {
            model_.report.add({fmt::format("the texture {} is missing; {}", quote(unquoted(map.file)),
                                           Resolver::describeSearch(folders)),
                               mtl.library.string(), map.line});
        }
        return entry->second;
    }

    std::vector<MtlEvidence> loadTextures(std::span<const MtlMaterial* const> used) {
        struct Job {
            std::vector<TexturePtr*> users;
            Note failure;
        };
        std::vector<MtlEvidence> evidence(used.size());
        std::map<std::pair<fs::path, TextureUse>, Job> jobs;
        for (std::size_t i = 0; i < used.size(); ++i) {
            for (std::size_t slot = 0; used[i] != nullptr && slot < mapNames.size(); ++slot) {
                const std::optional<MtlMap>& map = used[i]->maps.at(slot);
                if (!map || findTexture(*used[i], *map).empty()) continue;
                const bool isRelief = static_cast<MapSlot>(slot) == MapSlot::Bump && !map->isNormalMap;
                Job& job = jobs[{fs::canonical(findTexture(*used[i], *map)),
                                 isRelief ? TextureUse::Relief : TextureUse::Plain}];
                if (job.users.empty()) job.failure = {.file = used[i]->library.string(), .line = map->line};
                job.users.push_back(&evidence[i].textures.at(slot));
            }
        }
        std::vector<decltype(jobs)::pointer> list;
        for (auto& job : jobs) list.push_back(&job);
        std::atomic<std::size_t> started = 0;
        parallelFor(list.size(), [&](std::size_t index) {
            progress_.report(glm::mix(0.9, 1.0, static_cast<double>(started++) / static_cast<double>(list.size())));
            auto& [request, job] = *list[index];
            try {
                const TexturePtr texture = loadTexture(request.first.string(), request.second);
                for (TexturePtr* user : job.users) *user = texture;
            } catch (const Error& error) {
                job.failure.what = fmt::format("a texture was left out: {}", error.what());
            }
        });
        for (const auto& [request, job] : jobs) {
            if (!job.failure.what.empty()) model_.report.add(job.failure);
        }
        return evidence;
    }

    Model& model_;
    Progress& progress_;
    std::string name_;
    Resolver resolver_;
    std::vector<MtlMaterial> definitions_;
    std::map<std::string, const MtlMaterial*> byName_;
    std::map<std::string, const MtlMaterial*> byLooseName_;
    std::map<std::pair<fs::path, std::string>, fs::path> texturePaths_;
    std::set<std::string> libraryKeys_;
    std::set<std::string> materialNames_;
};

}  // namespace

std::shared_ptr<const Model> loadModel(const fs::path& path, Progress& progress) {
    auto model = std::make_shared<Model>(Model{.path = path});
    ObjMesh obj = buildObjMesh(readObjFile(path, model->report, progress), model->report, progress);
    MaterialLoader(*model, progress).load(obj);
    model->mesh = std::make_shared<Mesh>(std::move(obj.mesh));
    return model;
}

}  // namespace diptych
