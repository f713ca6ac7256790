#include "diptych/io/document/map_files.hpp"

#include "diptych/core/parallel.hpp"

namespace diptych {
namespace {

LoadedTextures::key_type requestOf(const MissingMap& named, MapSlot slot) {
    if (!named.isHeights) return {named.source, usualUse(slot, named.source)};
    return {named.source, *named.isHeights ? TextureUse::Heights : TextureUse::Plain};
}

}  // namespace

void requestMaps(const MaterialEdit& edit, LoadedTextures& textures) {
    for (const MapSlot slot : mapSlots()) {
        if (const auto named = describeMap(edit.values, edit.annotation, slot)) textures[requestOf(*named, slot)];
    }
}

void loadTextures(LoadedTextures& textures, Progress& progress) {
    std::vector<LoadedTextures::pointer> jobs;
    for (auto& entry : textures) jobs.push_back(&entry);
    parallelFor(jobs.size(), [&](std::size_t index) {
        progress.report(static_cast<double>(index) / static_cast<double>(jobs.size()));
        auto& [request, loaded] = *jobs[index];
        try {
            loaded.texture = loadTexture(request.first, request.second);
        } catch (const Error& error) {
            loaded.problem = error.what();
        }
    });
}

void relinkMaps(Material& material, MaterialAnnotation& annotation, MaterialKeys keys, const LoadedTextures& textures) {
    for (const MapSlot slot : mapSlots()) {
        std::optional<MissingMap> named = keys[keyOf(slot)] ? describeMap(material, annotation, slot) : std::nullopt;
        const auto found = named ? textures.find(requestOf(*named, slot)) : textures.end();
        if (found == textures.end()) continue;
        const LoadedTexture& loaded = found->second;
        if (loaded.texture) {
            material.map(slot) = named->map;
            material.map(slot).texture = loaded.texture;
            annotation.missingMaps.erase(slot);
        } else {
            material.map(slot) = {};
            named->problem = loaded.problem;
            annotation.missingMaps[slot] = std::move(*named);
        }
    }
}

}  // namespace diptych
