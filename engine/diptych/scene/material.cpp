#include "diptych/scene/material.hpp"

#include <cmath>

namespace diptych {
namespace {

constexpr float defaultShininess = 32;
constexpr float highestShininess = 1e6F;

Material clearPreset(std::string_view name) {
    const float ior = std::ranges::find(namedIors, name, &NamedIor::name)->ior;
    return {.name = std::string(name), .diffuse = vec3(0), .transmission = vec3(1), .ior = ior};
}

}  // namespace

float Material::effectiveShininess() const {
    if (shininess || !roughness) return shininess.value_or(defaultShininess);
    return std::min(2 / std::max(std::pow(*roughness, 4.0F), 1e-9F) - 2, highestShininess);
}

float Material::effectiveRoughness() const {
    return roughness.value_or(std::pow(2 / (shininess.value_or(defaultShininess) + 2), 0.25F));
}

vec3 Material::meanEmission() const {
    const Map& glow = map(MapSlot::Emission);
    return glow.texture ? emission * max(glow.base + glow.gain * glow.texture->meanColor, 0.0F) : emission;
}

std::span<const MaterialField> materialFields() {
    using M = Material;
    static constexpr auto fields = std::to_array<MaterialField>({
        {"diffuse", &M::diffuse, 0, 100, "The base colour."},
        {"specular", &M::specular, 0, 100,
         "The classic highlight's colour. Under pbr, reflectance head on is 0.08 times it."},
        {"shininess", &M::shininess, 0, highestShininess, "The classic highlight's exponent.", 1000},
        {"roughness", &M::roughness, 0, 1, "GGX roughness. When given, it also blurs mirrors and frosts glass."},
        {"metallic", &M::metallic, 0, 1, "Under pbr, 1 is a metal of the base colour."},
        {"reflection", &M::reflection, 0, 1, "A mirror of this colour."},
        {"transmission", &M::transmission, 0, 1, "Glass of this tint, with exact Fresnel reflection."},
        {"ior", &M::ior, 0.1F, 10, "The glass's index of refraction.", 3},
        {"thin", &M::thin, 0, 1, "The glass is a sheet that does not bend rays."},
        {"emission", &M::emission, 0, 1e12F, "Radiance, from both sides.", 0},
        {"opacity", &M::opacity, 0, 1, "The share of the surface that is there."},
        {"cutout", &M::cutout, 0, 1, "The opacity map makes sharp holes where it is under a half, and blends nothing."},
        {"bump", &M::bump, -1000, 1000, "The bump map's strength.", 3},
        {"vertex-colors", &M::vertexColors, 0, 1,
         "The mesh's vertex colours, if it has any, multiply the base colour."},
    });
    return fields;
}

std::span<const Material> materialPresets() {
    static const std::vector<Material> presets{
        {.name = "clay", .diffuse = {0.62F, 0.5F, 0.42F}},
        {.name = "plastic", .diffuse = {0.65F, 0.06F, 0.05F}, .specular = vec3(0.5F), .roughness = 0.3F},
        {.name = "gold", .diffuse = {1, 0.77F, 0.34F}, .specular = {1, 0.77F, 0.34F}, .roughness = 0.3F, .metallic = 1},
        {.name = "mirror", .diffuse = vec3(0), .reflection = vec3(0.95F)},
        clearPreset("glass"),
        clearPreset("water"),
        clearPreset("diamond"),
    };
    return presets;
}

}  // namespace diptych
