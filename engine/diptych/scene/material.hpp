#pragma once

#include <array>
#include <optional>
#include <string_view>
#include <variant>

#include "diptych/scene/texture.hpp"

namespace diptych {

enum class MapSlot { Diffuse, Specular, Emission, Shininess, Roughness, Metallic, Opacity, Bump };
constexpr std::array<std::string_view, 8> mapNames{"diffuse-map",   "specular-map", "emission-map", "shininess-map",
                                                   "roughness-map", "metallic-map", "opacity-map",  "bump-map"};

/// What a map of one number reads from its image. `Auto` is the luminance or, for an opacity map, any alpha.
enum class Channel { Auto, Red, Green, Blue, Alpha, Luminance };
constexpr std::array<std::string_view, 6> channelNames{"auto", "red", "green", "blue", "alpha", "luminance"};

/// A texture as one material uses it. It multiplies its field by `base + gain * texel(uv * scale + offset)`.
/// A bump map is a normal map unless it holds slopes.
struct Map {
    TexturePtr texture;
    vec2 scale{1};
    vec2 offset{0};
    float base = 0;
    float gain = 1;
    bool clamp = false;
    bool sharp = false;  ///< Close up, its texels show as squares, as pixel art's should.
    Channel channel = Channel::Auto;

    bool operator==(const Map&) const = default;
};

/// docs/scene-files.md describes each field.
struct Material {
    std::string name;
    vec3 diffuse{0.8F};
    vec3 specular{0};
    std::optional<float> shininess;
    std::optional<float> roughness;
    float metallic = 0;
    vec3 reflection{0};
    vec3 transmission{0};
    float ior = 1.5F;
    bool thin = false;
    vec3 emission{0};
    float opacity = 1;
    bool cutout = true;
    float bump = 1;
    bool vertexColors = true;
    std::array<Map, mapNames.size()> maps;

    [[nodiscard]] Map& map(MapSlot slot) { return maps.at(static_cast<std::size_t>(slot)); }
    [[nodiscard]] const Map& map(MapSlot slot) const { return maps.at(static_cast<std::size_t>(slot)); }
    [[nodiscard]] bool has(MapSlot slot) const { return map(slot).texture != nullptr; }

    /// `shininess` and `roughness` each stand in for the other where it is absent.
    [[nodiscard]] float effectiveShininess() const;
    [[nodiscard]] float effectiveRoughness() const;
    /// The emission averaged over its map.
    [[nodiscard]] vec3 meanEmission() const;
    [[nodiscard]] bool isGlass() const { return maxComponent(transmission) > 0; }
    /// Whether what lies behind shows through it, other than by cut-out holes.
    [[nodiscard]] bool isBlended() const { return isGlass() || opacity < 1 || (has(MapSlot::Opacity) && !cutout); }

    bool operator==(const Material&) const = default;
};

/// One of `Material`'s plain fields. Its scene-file key and its control come from here.
struct MaterialField {
    std::string_view name;
    std::variant<vec3 Material::*, float Material::*, std::optional<float> Material::*, bool Material::*> member;
    float low;
    float high;
    std::string_view help;
    float sliderHigh = 1;  ///< The end of the useful part of its range; 0 if there is no such end.
};

std::span<const MaterialField> materialFields();

/// Clay, plastic, gold, mirror, glass, water and diamond.
std::span<const Material> materialPresets();

struct NamedIor {
    std::string_view name;
    float ior;
};
constexpr std::array<NamedIor, 5> namedIors{
    {{"air", 1.0003F}, {"ice", 1.309F}, {"water", 1.333F}, {"glass", 1.5F}, {"diamond", 2.417F}}};

}  // namespace diptych
