#include "diptych/prepare/materials.hpp"

#include "diptych/core/color.hpp"

namespace diptych {
namespace {

static_assert(static_cast<uint>(MapSlot::Emission) == emissionSlot && static_cast<uint>(MapSlot::Bump) == bumpSlot);

/// How many texels high a height map's white stands above its black, at strength 1.
constexpr float fullHeight = 4;

GpuMaterial packFields(const Material& material, double emitterPower) {
    return {
        .diffuse = material.diffuse,
        .shininess = material.effectiveShininess(),
        .specular = material.specular,
        .roughness = material.effectiveRoughness(),
        .emission = material.emission,
        .emitterDensity = emitterPower > 0 ? static_cast<float>(luminance(material.meanEmission()) / emitterPower) : 0,
        .reflection = material.reflection,
        .metallic = material.metallic,
        .transmission = material.transmission,
        .ior = material.ior,
        .opacity = material.opacity,
        .flags = (material.thin ? materialIsThin : 0) | (material.cutout ? materialIsCutout : 0) |
                 (material.vertexColors ? materialUsesVertexColors : 0) |
                 (material.roughness ? materialHasRoughness : 0) | (material.shininess ? materialHasShininess : 0)};
}

vec4 weightsOf(Channel channel) {
    if (channel != Channel::Luminance) return mat4(1)[static_cast<int>(channel) - static_cast<int>(Channel::Red)];
    return {luminance({1, 0, 0}), luminance({0, 1, 0}), luminance({0, 0, 1}), 0};
}

GpuMap packMap(const Material& material, MapSlot slot, ivec2 tile, const PackedTextures& textures) {
    const Map& map = material.map(slot);
    const PackedTextures::Place place = textures.placeOf(map, slot, tile);
    const float slope = map.texture->slopeScale;
    return {.channel = weightsOf(channelOf(map, slot)),
            .scale = map.scale,
            .offset = map.offset,
            .size = textures.arrays[place.array].shape.size,
            .base = map.base,
            .gain = map.gain,
            .array = place.array,
            .layer = static_cast<float>(place.layer),
            .flags = (map.clamp ? mapClamps : 0) | (map.sharp ? mapIsSharp : 0) | (slope > 0 ? mapHoldsSlopes : 0),
            .strength = material.bump * (slope > 0 ? fullHeight * slope * map.gain : 1),
            .tiles = map.texture->tiles.value_or(ivec2(0))};
}

}  // namespace

PackedMaterials packMaterials(std::span<const Material> materials, const PackedTextures& textures,
                              double emitterPower) {
    PackedMaterials packed;
    std::vector<GpuMap> tiles;
    for (const Material& material : materials) {
        GpuMaterial& own = packed.materials.emplace_back(packFields(material, emitterPower));
        own.firstMap = static_cast<uint>(packed.maps.size());
        for (uint index = 0; index < material.maps.size(); ++index) {
            const auto slot = static_cast<MapSlot>(index);
            if (!material.has(slot)) continue;
            own.flags |= 1U << index;
            GpuMap& map = packed.maps.emplace_back(packMap(material, slot, ivec2(0), textures));
            map.firstTile = static_cast<uint>(tiles.size());
            for (int tile = 0; tile < map.tiles.x * map.tiles.y; ++tile)
                tiles.push_back(packMap(material, slot, {tile % map.tiles.x, tile / map.tiles.x}, textures));
        }
    }
    for (GpuMap& map : packed.maps) map.firstTile += static_cast<uint>(packed.maps.size());
    packed.maps.insert(packed.maps.end(), tiles.begin(), tiles.end());
    return packed;
}

}  // namespace diptych
