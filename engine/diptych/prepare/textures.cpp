#include "diptych/prepare/textures.hpp"

#include <fmt/format.h>

#include <set>

#include "diptych/core/parallel.hpp"
#include "diptych/prepare/shared.hpp"

namespace diptych {
namespace {

/// With its mipmaps an array stays under 2 GiB, which llvmpipe refuses, and all stay under 6 GiB.
constexpr double texelsInArray = 3.7e8;
constexpr double texelsInAll = 1.1e9;

PackedTextures::Key keyOf(const Map& map, MapSlot slot, ivec2 tile) {
    // Alpha is linear in an sRGB texture too, so a cut-out shares its colour map's layer.
    const bool isSrgb = slot <= MapSlot::Emission || (slot != MapSlot::Bump && channelOf(map, slot) == Channel::Alpha);
    return {map.texture.get(), isSrgb, tile.y, tile.x};
}

/// For each material, its triangles. Hidden parts count, so that hiding one changes no texture.
std::vector<std::vector<TextureUser>> usersOfMaterials(const Stage& stage) {
    std::vector<std::vector<TextureUser>> users(stage.materials.size());
    std::set<std::tuple<const Mesh*, uint, bool>> seen;
    for (const Instance& instance : stage.instances) {
        if (!seen.emplace(instance.mesh.get(), instance.firstMaterial, instance.oneMaterial).second) continue;
        for (const Section& section : instance.mesh->sections) {
            std::vector<TextureUser>& own = users[instance.materialOf(section)];
            if (own.empty() || own.back().mesh != instance.mesh) own.push_back({instance.mesh});
            appendRange(own.back().triangles, section.triangles);
        }
    }
    return users;
}

void addSources(const Map& map, MapSlot slot, std::span<const TextureUser> users,
                std::map<PackedTextures::Key, std::size_t>& indices, std::vector<LayerSource>& sources) {
    const ivec2 tiles = map.texture->tiles.value_or(ivec2(1));
    for (int index = 0; index < tiles.x * tiles.y; ++index) {
        const ivec2 tile(index % tiles.x, index / tiles.x);
        const PackedTextures::Key key = keyOf(map, slot, tile);
        const auto [entry, isNew] = indices.try_emplace(key, sources.size());
        if (isNew) sources.push_back({map.texture, tile, std::get<bool>(key), tileSize(*map.texture)});
        std::vector<TextureUser>& known = sources[entry->second].users;
        for (TextureUser user : users) {
            user.scale = map.scale;
            user.offset = map.offset - vec2(tile);
            // Copies of a model use it alike.
            if (std::find(known.rbegin(), known.rend(), user) == known.rend()) known.push_back(std::move(user));
        }
    }
}

}  // namespace

Channel channelOf(const Map& map, MapSlot slot) {
    if (map.channel != Channel::Auto) return map.channel;
    return slot == MapSlot::Opacity && map.texture->hasAlpha ? Channel::Alpha : Channel::Luminance;
}

PackedTextures::Place PackedTextures::placeOf(const Map& map, MapSlot slot, ivec2 tile) const {
    return places.at(keyOf(map, slot, tile));
}

PackedTextures packTextures(const Stage& stage, const TextureLimits& limits, const PackedTextures& previous) {
    const std::vector<std::vector<TextureUser>> users = usersOfMaterials(stage);
    std::map<PackedTextures::Key, std::size_t> indices;
    std::vector<LayerSource> sources;
    for (std::size_t material = 0; material < users.size(); ++material) {
        for (int slot = 0; const Map& map : stage.materials[material].maps) {
            if (map.texture) addSources(map, static_cast<MapSlot>(slot), users[material], indices, sources);
            ++slot;
        }
    }
    std::vector<TextureShape> shapes;
    for (const LayerSource& source : sources) shapes.push_back({source.size, source.isSrgb});

    PackedTextures packed;
    std::vector<PackedTextures::Place> places(sources.size());
    std::size_t reduced = 0;
    for (const ArrayPlan& plan :
         planArrays(shapes, {mostMapArrays, limits.side, limits.layers, texelsInArray, texelsInAll})) {
        for (uint layer = 0; const std::size_t index : plan.textures) {
            const ivec2 size = plan.shape.size;
            if (any(lessThan(size, sources[index].size))) {
                packed.warning = fmt::format("{}: scaled down to {}x{} to fit the GPU ({} in all)",
                                             sources[index].texture->source, size.x, size.y, ++reduced);
            }
            sources[index].size = size;
            places[index] = {static_cast<uint>(packed.arrays.size()), layer++};
        }
        packed.arrays.push_back({plan.shape, decltype(PackedArray::layers)(plan.textures.size())});
    }

    std::vector<std::size_t> missing;
    for (const auto& [key, index] : indices) {
        packed.places[key] = places[index];
        auto& layer = packed.arrays[places[index].array].layers[places[index].layer];
        if (const auto old = previous.places.find(key); old != previous.places.end())
            layer = previous.arrays[old->second.array].layers[old->second.layer];
        if (!layer || layer->source() != sources[index]) missing.push_back(index);
    }
    parallelFor(missing.size(), [&](std::size_t i) {
        const PackedTextures::Place place = places[missing[i]];
        packed.arrays[place.array].layers[place.layer] = std::make_shared<Mipmaps>(std::move(sources[missing[i]]));
    });
    return packed;
}

}  // namespace diptych
