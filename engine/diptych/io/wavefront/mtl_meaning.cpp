#include "diptych/io/wavefront/mtl_meaning.hpp"

#include <fmt/format.h>

#include <utility>

#include "diptych/core/overloaded.hpp"
#include "diptych/io/image/texture_file.hpp"

namespace diptych {
namespace {

/// What a shininess map runs up to when no `Ns` is given: the top of the format's range.
constexpr float fullShininess = 1000;

/// What an opacity or height map reads from a texel.
float valueOf(const vec4& texel, Channel channel) {
    switch (channel) {
        case Channel::Red: return texel.r;
        case Channel::Green: return texel.g;
        case Channel::Blue: return texel.b;
        case Channel::Alpha: return texel.a;
        case Channel::Auto:
        case Channel::Luminance: break;
    }
    return luminance(vec3(texel));
}

TexturePtr slopesOfChannel(const std::string& source, Channel channel) {
    const TexturePtr plain = loadTexture(source, TextureUse::Plain);
    BasicImage<float> heights(plain->image.size());
    std::ranges::transform(plain->image.pixels(), heights.pixels().begin(),
                           [&](const Rgba8& texel) { return valueOf(unitFromBytes(texel), channel); });
    return makeSlopeTexture(plain->source, heights, plain->tiles);
}

/// Tinkercad and Fusion 360 name a material after the bytes of its colour, which outlasts their comments.
bool isNamedAfterKd(const MtlMaterial& mtl) {
    const ivec3 bytes(bytesFromUnit(vec4(mtl.kd.value_or(vec3(0)), 1)));
    return mtl.name == fmt::format("color_{}", (bytes.r * 256 + bytes.g) * 256 + bytes.b) ||
           mtl.name == fmt::format("Opaque({},{},{})", bytes.r, bytes.g, bytes.b);
}

class Interpreter {
public:
    Interpreter(const MtlMaterial& mtl, const MtlEvidence& evidence, std::vector<Guess>& guesses)
        : mtl_(mtl), evidence_(evidence), guesses_(guesses) {}

    Material run() {
        readMaps();
        readDiffuse();
        readColorSpace();
        readFinish();
        if (isPrincipled()) readPrincipled();
        readPlainIllum();
        readOpacity();
        readOpacityMap();
        readGlass();
        readBump();
        readSharpness();
        keepInRange();
        return std::move(material_);
    }

private:
    void guess(std::string what, std::function<void(Material&)> reverse) {
        guesses_.push_back({.what = std::move(what), .reverse = std::move(reverse)});
    }

    [[nodiscard]] bool isPrincipled() const { return mtl_.exporter.dialect == MtlDialect::Principled; }

    void readMaps() {
        for (std::size_t slot = 0; slot < mapNames.size(); ++slot)
            material_.maps.at(slot) = loadedMap(mtl_, evidence_.textures, static_cast<MapSlot>(slot));
        // The format has -imfchan only for maps of one number.
        for (const MapSlot slot : {MapSlot::Diffuse, MapSlot::Specular, MapSlot::Emission})
            material_.map(slot).channel = Channel::Auto;
        if (material_.has(MapSlot::Diffuse) && !mtl_.map(MapSlot::Diffuse)) {
            guess("map_Ka was taken for the colour, since there is no map_Kd",
                  [kd = mtl_.kd.value_or(material_.diffuse)](Material& m) {
                      m.map(MapSlot::Diffuse) = {};
                      m.diffuse = kd;
                  });
        }
        if (evidence_.vertexColorsRepeatMap) {
            material_.vertexColors = false;
            guess("the vertex colours repeat the texture, so they are not used",
                  [](Material& m) { m.vertexColors = true; });
        }
    }

    /// Nothing if `kd` is meant to tint its map.
    [[nodiscard]] std::optional<std::string> whyKdIsPlaceholder(const vec3& kd) const {
        if (isGrey(kd)) return "a black or grey Kd beside map_Kd was taken for a placeholder";
        if (evidence_.kdSumsUpMap) return "a Kd that sums up its map_Kd was taken for a placeholder";
        if (isPrincipled()) return "Kd is not used, since in Blender map_Kd replaces it";
        return std::nullopt;
    }

    void readDiffuse() {
        const bool hasMap = material_.has(MapSlot::Diffuse);
        material_.diffuse = mtl_.kd.value_or(hasMap || evidence_.hasVertexColors ? vec3(1) : material_.diffuse);
        if (!hasMap || material_.diffuse == vec3(1)) return;
        const std::optional<std::string> why = whyKdIsPlaceholder(material_.diffuse);
        if (!why) return guess("a coloured Kd tints its map_Kd", [](Material& m) { m.diffuse = vec3(1); });
        guess(*why, [kd = std::exchange(material_.diffuse, vec3(1))](Material& m) { m.diffuse = kd; });
    }

    void readColorSpace() {
        const vec3 kd = material_.diffuse;
        const bool isSrgb = mtl_.exporter.dialect == MtlDialect::SrgbColors || isNamedAfterKd(mtl_);
        // 0 and 1 are the same either way.
        if (!isSrgb || mtl_.kd != kd || maxComponent(kd) > 1 || kd == round(kd)) return;
        material_.diffuse = linearFromSrgb(kd);
        guess("Kd was read as sRGB, as Tinkercad and Fusion 360 write it", [kd](Material& m) { m.diffuse = kd; });
    }

    /// A value that is absent or zero would hide its map, which nobody means.
    template <class T>
    [[nodiscard]] std::optional<T> underMap(const std::optional<T>& value, MapSlot slot, T full) const {
        return material_.has(slot) && value.value_or(T(0)) == T(0) ? full : value;
    }

    void readFinish() {
        material_.specular = underMap(mtl_.ks, MapSlot::Specular, vec3(1)).value_or(vec3(0));
        material_.emission = underMap(mtl_.ke, MapSlot::Emission, vec3(1)).value_or(vec3(0));
        material_.shininess = underMap(mtl_.ns, MapSlot::Shininess, fullShininess);
        material_.roughness = underMap(mtl_.pr, MapSlot::Roughness, 1.0F);
        material_.metallic = underMap(mtl_.pm, MapSlot::Metallic, 1.0F).value_or(0);
        // Pm describes a metal better than illum does.
        const bool isMirror = mtl_.illum == 3 || mtl_.illum == 5 || mtl_.illum == 8;
        if (isMirror && material_.metallic == 0) material_.reflection = mtl_.ks.value_or(vec3(0));
    }

    /// Undoes the way in which Blender writes its Principled BSDF.
    void readPrincipled() {
        if (material_.has(MapSlot::Specular)) material_.specular = vec3(1);
        readPrincipledMetal();
        readPrincipledRoughness();
    }

    void readPrincipledRoughness() {
        Map& roughnessMap = material_.map(MapSlot::Roughness);
        const auto asWritten = [written = material_](Material& m) {
            m.shininess = written.shininess;
            m.roughness = written.roughness;
            for (const MapSlot slot : {MapSlot::Shininess, MapSlot::Roughness}) m.map(slot) = written.map(slot);
        };
        if (!roughnessMap.texture && material_.has(MapSlot::Shininess)) {
            roughnessMap = std::exchange(material_.map(MapSlot::Shininess), {});
            material_.shininess = mtl_.ns;
            guess("map_Ns was read as roughness, as Blender writes it", asWritten);
        }
        if (roughnessMap.texture) {
            material_.roughness = 1;
        } else if (mtl_.ns && !mtl_.pr && material_.reflection == vec3(0) && mtl_.illum != 7 && !mtl_.tf) {
            // Mirrors and glass are written by hand, and a roughness would blur them.
            material_.roughness = 1 - std::sqrt(glm::clamp(*mtl_.ns / mtl_.exporter.smoothestNs, 0.0F, 1.0F));
            guess("Ns was turned back into Blender's roughness", asWritten);
        }
    }

    void readPrincipledMetal() {
        const bool isMarkedAsMetal = (mtl_.illum == 3 || mtl_.illum == 6) && !mtl_.tf && !mtl_.pm;
        const vec3 ka = mtl_.ka.value_or(vec3(0));
        if (material_.has(MapSlot::Metallic)) {
            material_.metallic = 1;
            if (mtl_.map(MapSlot::Metallic)) return;
            guess("refl was read as a map of metal, as Blender writes it", [](Material& m) {
                m.metallic = 0;
                m.map(MapSlot::Metallic) = {};
            });
        } else if (isMarkedAsMetal && isGrey(ka) && ka.r > 0) {
            material_.metallic = ka.r;
            guess("Ka under illum 3 or 6 was read as metal, as Blender writes it",
                  [mirror = std::exchange(material_.reflection, vec3(0))](Material& m) {
                      m.metallic = 0;
                      m.reflection = mirror;
                  });
        }
    }

    /// By the format, illum 0 is unlit and illum 1 has no highlight, but programs write both without meaning either.
    void readPlainIllum() {
        if (mtl_.illum != 0 && mtl_.illum != 1) return;
        if (mtl_.illum == 0) {
            guess("illum 0 was lit, since few programs mean an unlit colour by it", [](Material& m) {
                if (m.diffuse == vec3(0)) return;
                m.emission = std::exchange(m.diffuse, vec3(0));
                m.map(MapSlot::Emission) = m.map(MapSlot::Diffuse);
            });
        }
        if (material_.specular == vec3(0)) return;
        if (material_.effectiveShininess() > 1 && (material_.shininess || material_.roughness)) {
            return guess("illum 0 or 1 has a highlight, since Ks and Ns describe one",
                         [](Material& m) { m.specular = vec3(0); });
        }
        guess("Ks is not used under illum 0 or 1, since no Ns describes a highlight",
              [ks = std::exchange(material_.specular, vec3(0))](Material& m) { m.specular = ks; });
    }

    void readOpacity() {
        const auto become = [](float opacity) {
            return [opacity](Material& m) { m.opacity = glm::clamp(opacity, 0.0F, 1.0F); };
        };
        const float byTr = !mtl_.tr ? 1 : mtl_.trIsOpacity ? *mtl_.tr : 1 - *mtl_.tr;
        material_.opacity = mtl_.d.value_or(byTr);
        if (mtl_.d == 0.0F && (evidence_.allAreInvisible || material_.has(MapSlot::Opacity))) {
            material_.opacity = 1;
            guess("d 0, on every material or beside map_d, was read as opaque", become(0));
        } else if (mtl_.d && mtl_.tr && std::abs(*mtl_.d - byTr) > 0.01F) {
            guess("d and Tr disagree, and d was used", become(byTr));
        } else if (!mtl_.d && mtl_.tr && mtl_.trIsOpacity) {
            guess("Tr was read as opacity, since its library gives solid materials Tr 1", become(1 - byTr));
        } else if (!mtl_.d && byTr == 0) {
            guess("Tr 1 was read as invisible, since its library gives solid materials Tr 0", become(1));
        }
    }

    void readOpacityMap() {
        Map& opacity = material_.map(MapSlot::Opacity);
        const Map& diffuse = material_.map(MapSlot::Diffuse);
        if (!opacity.texture && diffuse.texture && diffuse.texture->hasAlpha) {
            const Map alpha{diffuse.texture, diffuse.scale, diffuse.offset, 0, 1, diffuse.clamp};
            if (!hiddenTexelsAreBlank(diffuse.texture->image)) {
                return guess("the alpha of map_Kd is not used, since it does not look like holes",
                             [alpha](Material& m) { m.map(MapSlot::Opacity) = alpha; });
            }
            opacity = alpha;
            guess("the alpha of map_Kd cuts holes, since the texels that it hides are blank",
                  [](Material& m) { m.map(MapSlot::Opacity) = {}; });
        }
        if (!opacity.texture) return;
        // Leaves are mostly solid, with soft edges; a pane or a pool is mostly in between.
        int solid = 0;
        int between = 0;
        const bool readsAlpha = opacity.channel == Channel::Auto && opacity.texture->hasAlpha;
        for (const vec2 uv : evidence_.uvs) {
            const float value = valueOf(texelAt(opacity, uv), readsAlpha ? Channel::Alpha : opacity.channel);
            solid += value > 0.9F ? 1 : 0;
            between += value > 0.1F && value <= 0.9F ? 1 : 0;
        }
        material_.cutout = between <= 2 * solid;
    }

    void readGlass() {
        const bool refracts = mtl_.illum == 6 || mtl_.illum == 7;
        const bool isThin = mtl_.illum == 4 || mtl_.illum == 9;
        if (!refracts && !isThin) return;
        if (mtl_.ni && *mtl_.ni >= 1) material_.ior = *mtl_.ni;
        if (!mtl_.tf && mtl_.illum != 7) return;
        const vec3 filter = min(mtl_.tf.value_or(vec3(1)), 1.0F);
        const auto useFilter = [filter, isThin](Material& m) {
            m.transmission = filter;
            m.thin = isThin;
        };
        if (isThin && filter == vec3(1))
            return guess("illum 4 with Tf 1 1 1 was read as Maya's opaque default", useFilter);
        if (isThin && (material_.has(MapSlot::Opacity) || (material_.opacity < 1 && isGrey(filter)))) {
            return guess("Tf is not used, since d or map_d already says what shows through", useFilter);
        }
        useFilter(material_);
        if (mtl_.illum == 7 && isGrey(filter) && maxComponent(filter) < 0.5F) {
            material_.transmission = vec3(1);
            guess("a dark grey Tf under illum 7 was read as clear glass", useFilter);
        }
        // The default colour would paint over glass that names none.
        if (material_.isGlass() && !mtl_.kd && !material_.has(MapSlot::Diffuse)) material_.diffuse = vec3(0);
    }

    void readBump() {
        const std::optional<MtlMap>& written = mtl_.map(MapSlot::Bump);
        Map& map = material_.map(MapSlot::Bump);
        // Heights become slopes on loading, so their channel is chosen here.
        const Channel channel = std::exchange(map.channel, Channel::Auto);
        if (!written || !map.texture || written->isNormalMap) return;
        if (channel != Channel::Auto && channel != Channel::Luminance && map.texture->slopeScale > 0)
            map.texture = slopesOfChannel(map.texture->source, channel);
        const Texture& texture = *map.texture;
        const bool isHeights = texture.slopeScale > 0;
        // Blender gives a normal map's strength as -bm, which others leave at what suited heights.
        material_.bump = isHeights || isPrincipled() ? written->bumpMultiplier : 1;
        guess(isHeights ? "a bump map was read as heights"
                        : "a bump map's pixels are normals, so it was read as a normal map",
              [source = texture.source, isHeights](Material& m) {
                  m.map(MapSlot::Bump).texture =
                      loadTexture(source, isHeights ? TextureUse::Plain : TextureUse::Heights);
              });
    }

    void readSharpness() {
        if (mtl_.isSharp) {
            for (Map& map : material_.maps) map.sharp = map.texture && *mtl_.isSharp;
            return;
        }
        const TexturePtr colors = material_.map(MapSlot::Diffuse).texture;
        if (!colors || !(mtl_.exporter.paintsTexels || evidence_.mapIsPixelArt)) return;
        // Maps of the same size were painted over the same squares.
        for (Map& map : material_.maps) map.sharp = map.texture && map.texture->image.size() == colors->image.size();
        material_.map(MapSlot::Bump).sharp = false;
        guess("a texture was taken for pixel art or a palette, so its texels are sharp", [](Material& m) {
            for (Map& map : m.maps) map.sharp = false;
        });
    }

    void keepInRange() {
        // Some programs write colours as bytes.
        for (vec3 Material::* color : {&Material::diffuse, &Material::specular}) {
            const vec3 written = material_.*color;
            if (maxComponent(written) <= 10 || maxComponent(written) > 255) continue;
            material_.*color /= 255;
            guess("a colour far above 1 was read as bytes", [=](Material& m) { m.*color = min(written, 100.0F); });
        }
        for (const MaterialField& field : materialFields()) {
            const auto limit = [&](auto value) { return glm::clamp(value, field.low, field.high); };
            std::visit(Overloaded{[](bool Material::*) {},
                                  [&](std::optional<float> Material::* member) {
                                      if (std::optional<float>& value = material_.*member) value = limit(*value);
                                  },
                                  [&](auto member) { material_.*member = limit(material_.*member); }},
                       field.member);
        }
    }

    const MtlMaterial& mtl_;
    const MtlEvidence& evidence_;
    std::vector<Guess>& guesses_;
    Material material_;
};

}  // namespace

Material interpretMtl(const MtlMaterial& mtl, const MtlEvidence& evidence, std::vector<Guess>& guesses) {
    return Interpreter(mtl, evidence, guesses).run();
}

}  // namespace diptych
