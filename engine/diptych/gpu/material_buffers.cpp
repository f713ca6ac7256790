#include "diptych/gpu/material_buffers.hpp"

#include <fmt/format.h>

#include "diptych/gl/state.hpp"
#include "diptych/prepare/array_plan.hpp"
#include "diptych/prepare/shared.hpp"

namespace diptych {
namespace {

static_assert(static_cast<uint>(MapSlot::Emission) == emissionSlot && static_cast<uint>(MapSlot::Bump) == bumpSlot);

/// How many texels high a height map's white stands above its black, at strength 1.
constexpr float fullHeight = 4;
/// With its mipmaps an array stays under 2 GiB, which llvmpipe refuses, and all stay under 6 GiB.
constexpr double texelsInArray = 3.7e8;
constexpr double texelsInAll = 1.1e9;

bool usesAlpha(const Map& map, uint slot) {
    return slot == opacitySlot && map.texture->hasAlpha;
}

/// Alpha is linear in an sRGB texture too, so a cut-out shares its colour map's layer.
bool isSrgb(const Map& map, uint slot) {
    return slot <= emissionSlot || usesAlpha(map, slot);
}

template <class Visit>
void forEachMap(const Material& material, const Visit& visit) {
    for (uint slot = 0; slot < material.maps.size(); ++slot) {
        if (material.maps.at(slot).texture) visit(material.maps.at(slot), slot);
    }
}

/// The mipmaps are made here, since OpenGL leaves their filter to the driver, and a software one takes seconds.
void uploadLayer(const gl::Texture& array, int layer, const Image8& image, bool isSrgb) {
    Image8 scaled;
    const Image8* pixels = &image;
    for (int level = 0; level < array.layout().levels; ++level) {
        const ivec2 size = max(array.size() >> level, 1);
        if (pixels->size() != size) pixels = &(scaled = resized(*pixels, size, isSrgb));
        glTextureSubImage3D(array.id(), level, 0, 0, layer, size.x, size.y, 1, GL_RGBA, GL_UNSIGNED_BYTE,
                            pixels->pixels().data());
    }
}

GpuMaterial pack(const Material& material, double emitterPower) {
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
                 (material.roughness ? materialHasRoughness : 0) | (material.shininess ? materialHasShininess : 0)};
}

gl::Constants featuresOf(std::span<const Material> materials) {
    const auto any = [&](auto has) { return std::ranges::any_of(materials, has); };
    const auto isMirror = [](const Material& m) { return maxComponent(m.reflection) > 0; };
    return {{"hasOneMaterial", materials.size() == 1},
            {"hasGloss", any([](const Material& m) { return maxComponent(m.specular) > 0 || m.metallic > 0; })},
            {"hasMirrors", any(isMirror)},
            {"hasGlass", any([](const Material& m) { return m.isGlass(); })},
            {"hasBlur", any([&](const Material& m) { return (isMirror(m) || m.isGlass()) && m.roughness > 0.0F; })},
            {"hasEmission", any([](const Material& m) { return maxComponent(m.emission) > 0; })},
            {"hasSeeThrough", any([](const Material& m) { return m.isBlended() || m.has(MapSlot::Opacity); })}};
}

}  // namespace

void MaterialBuffers::uploadTextures(const std::set<Use>& uses) {
    arrays_.clear();
    layers_.clear();
    warning_.clear();
    const std::vector<Use> list(uses.begin(), uses.end());
    std::vector<TextureShape> shapes(list.size());
    std::ranges::transform(list, shapes.begin(),
                           [](const Use& use) { return TextureShape{use.first->image.size(), use.second}; });
    const ArrayLimits limits{mostMapArrays, gl::limit(GL_MAX_TEXTURE_SIZE),
                             static_cast<std::size_t>(gl::limit(GL_MAX_ARRAY_TEXTURE_LAYERS)), texelsInArray,
                             texelsInAll};
    std::map<Use, Layer> layers;
    std::size_t reduced = 0;
    for (const ArrayPlan& plan : planArrays(shapes, limits)) {
        const ivec2 size = plan.shape.size;
        gl::Texture array({.format = static_cast<GLenum>(plan.shape.isSrgb ? GL_SRGB8_ALPHA8 : GL_RGBA8),
                           .size = size,
                           .levels = gl::mipLevels(size),
                           .layers = static_cast<int>(plan.textures.size())});
        array.setFiltered(GL_REPEAT, GL_REPEAT);
        for (int layer = 0; const std::size_t index : plan.textures) {
            const Texture& texture = *list[index].first;
            uploadLayer(array, layer, texture.image, plan.shape.isSrgb);
            layers[list[index]] = {static_cast<uint>(arrays_.size()), layer++};
            if (any(lessThan(size, texture.image.size()))) {
                warning_ = fmt::format("{}: scaled down to {}x{} to fit the GPU ({} in all)", texture.source, size.x,
                                       size.y, ++reduced);
            }
        }
        gl::checkErrors();
        arrays_.push_back(std::move(array));
    }
    layers_ = std::move(layers);
}

void MaterialBuffers::update(std::span<const Material> materials, double emitterPower) {
    std::set<Use> uses;
    for (const Material& material : materials) {
        forEachMap(material, [&](const Map& map, uint slot) { uses.emplace(map.texture, isSrgb(map, slot)); });
    }
    if (uses.size() != layers_.size() ||
        !std::ranges::all_of(uses, [&](const Use& use) { return layers_.contains(use); }))
        uploadTextures(uses);

    std::vector<GpuMaterial> packed;
    std::vector<GpuMap> maps;
    uint slots = 0;
    for (const Material& material : materials) {
        packed.push_back(pack(material, emitterPower));
        packed.back().firstMap = static_cast<uint>(maps.size());
        forEachMap(material, [&](const Map& map, uint slot) {
            const Layer where = layers_.at({map.texture, isSrgb(map, slot)});
            const float slope = map.texture->slopeScale;
            maps.push_back({.scale = map.scale,
                            .offset = map.offset,
                            .size = arrays_[where.array].size(),
                            .base = map.base,
                            .gain = map.gain,
                            .array = where.array,
                            .layer = static_cast<float>(where.layer),
                            .flags = (map.clamp ? mapClamps : 0) | (usesAlpha(map, slot) ? mapUsesAlpha : 0) |
                                     (slope > 0 ? mapHoldsSlopes : 0),
                            .strength = material.bump * (slope > 0 ? fullHeight * slope * map.gain : 1)});
            packed.back().flags |= 1U << slot;
            slots |= 1U << slot;
        });
    }
    materials_ = gl::Buffer(packed);
    maps_ = gl::Buffer(maps);
    constants_ = featuresOf(materials);
    constants_["mapSlots"] = slots;
    constants_["mapArrayCount"] = static_cast<int>(arrays_.size());
}

void MaterialBuffers::bind() const {
    materials_.bindStorage(materialStorage);
    maps_.bindStorage(mapStorage);
    for (uint index = 0; index < arrays_.size(); ++index) arrays_[index].bind(firstMapUnit + index);
}

}  // namespace diptych
