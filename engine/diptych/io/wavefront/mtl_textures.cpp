#include "diptych/io/wavefront/mtl_textures.hpp"

#include "diptych/core/parallel.hpp"
#include "diptych/io/files/statements.hpp"
#include "diptych/io/image/texture_file.hpp"

namespace diptych {
namespace {

struct Job {
    std::vector<TexturePtr*> users;
    Note failure;
};
using Jobs = std::map<std::pair<fs::path, TextureUse>, Job>;

fs::path findTexture(const MtlMaterial& mtl, const MtlMap& map, Resolver& resolver, Model& model) {
    const std::array folders{mtl.library.parent_path(), model.path.parent_path()};
    fs::path found = resolver.find(map.file, folders);
    if (found.empty()) found = resolver.find(beforeComment(map.file), folders);
    model.textures.push_back({std::string(unquoted(map.file)), found});
    if (found.empty())
        model.report.add({"the texture " + Resolver::describeMiss(map.file, folders), mtl.library.string(), map.line});
    return found;
}

void runJobs(Jobs& jobs, Progress& progress) {
    std::vector<Jobs::pointer> list;
    for (auto& job : jobs) list.push_back(&job);
    std::atomic<std::size_t> started = 0;
    parallelFor(list.size(), [&](std::size_t index) {
        progress.report(static_cast<double>(started++) / static_cast<double>(list.size()));
        auto& [request, job] = *list[index];
        try {
            const TexturePtr texture = loadTexture(request.first.string(), request.second);
            for (TexturePtr* user : job.users) *user = texture;
        } catch (const Error& error) {
            job.failure.what = fmt::format("a texture was left out: {}", error.what());
        }
    });
}

}  // namespace

std::vector<MtlTextures> loadMtlTextures(std::span<const MtlMaterial* const> materials, Resolver& resolver,
                                         Model& model, Progress& progress) {
    std::vector<MtlTextures> textures(materials.size());
    std::map<std::pair<fs::path, std::string>, fs::path> paths;  // by library folder and name
    Jobs jobs;
    for (std::size_t i = 0; i < materials.size(); ++i) {
        for (std::size_t slot = 0; materials[i] != nullptr && slot < mapNames.size(); ++slot) {
            const MtlMaterial& mtl = *materials[i];
            const std::optional<MtlMap>& map = mtl.mapFor(static_cast<MapSlot>(slot));
            if (!map) continue;
            const auto [path, isNew] = paths.try_emplace({mtl.library.parent_path(), map->file});
            if (isNew) path->second = findTexture(mtl, *map, resolver, model);
            if (path->second.empty()) continue;
            const TextureUse use =
                map->isNormalMap ? TextureUse::Plain : usualUse(static_cast<MapSlot>(slot), path->second);
            Job& job = jobs[{fs::weakly_canonical(path->second), use}];
            if (job.users.empty()) job.failure = {.file = mtl.library.string(), .line = map->line};
            job.users.push_back(&textures[i].at(slot));
        }
    }
    runJobs(jobs, progress);
    for (const auto& [request, job] : jobs) {
        if (!job.failure.what.empty()) model.report.add(job.failure);
    }
    return textures;
}

}  // namespace diptych
