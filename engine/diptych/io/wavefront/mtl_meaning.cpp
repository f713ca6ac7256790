#include "diptych/io/wavefront/mtl_meaning.hpp"

#include "diptych/core/overloaded.hpp"
#include "diptych/io/image/texture_file.hpp"

namespace diptych {
namespace {

/// What a shininess map runs up to when no `Ns` is given: the top of the format's range.
constexpr float fullShininess = 1000;

bool isGrey(const vec3& color) {
    return maxComponent(color) - minComponent(color) < 0.02F * std::max(maxComponent(color), 0.5F);
}

/// The texels, from 0 to 1, that `map` shows at `uvs`.
std::vector<vec4> texelsAt(const Map& map, std::span<const vec2> uvs) {
    std::vector<vec4> texels;
    const Image8& image = map.texture->image;
    for (const vec2 uv : uvs) {
        const ivec2 texel =
            clamp(ivec2(fract(uv * map.scale + map.offset) * vec2(image.size())), ivec2(0), image.size() - 1);
        texels.push_back(unitFromBytes(image.at(texel.x, texel.y)));
    }
    return texels;
}

Map loadedMap(const MtlMaterial& mtl, const MtlEvidence& evidence, std::size_t slot) {
    if (!mtl.maps.at(slot) || !evidence.textures.at(slot)) return {};
    Map map = mtl.maps.at(slot)->options;
    map.texture = evidence.textures.at(slot);
    return map;
}

class Interpreter {
public:
    Interpreter(const MtlMaterial& mtl, const MtlEvidence& evidence, std::vector<Guess>& guesses)
        : mtl_(mtl), evidence_(evidence), guesses_(guesses) {}

    Material run() {
        for (std::size_t slot = 0; slot < mapNames.size(); ++slot)
            material_.maps.at(slot) = loadedMap(mtl_, evidence_, slot);
        readDiffuse();
        readFinish();
        readOpacity();
        readOpacityMap();
        readGlass();
        readBump();
        keepInRange();
        return std::move(material_);
    }

private:
    void guess(std::string what, std::function<void(Material&)> reverse) {
        guesses_.push_back({.what = std::move(what), .reverse = std::move(reverse)});
    }

    void readDiffuse() {
        const bool hasMap = material_.has(MapSlot::Diffuse);
        material_.diffuse = mtl_.kd.value_or(hasMap || evidence_.hasVertexColors ? vec3(1) : material_.diffuse);
        if (!hasMap || material_.diffuse == vec3(1)) return;
        const vec3 kd = material_.diffuse;
        if (!isGrey(kd) && !evidence_.kdSumsUpMap) {
            return guess("a coloured Kd tints its map_Kd", [](Material& m) { m.diffuse = vec3(1); });
        }
        material_.diffuse = vec3(1);
        guess(isGrey(kd) ? "a black or grey Kd beside map_Kd was taken for a placeholder"
                         : "a Kd that sums up its map_Kd was taken for a placeholder",
              [kd](Material& m) { m.diffuse = kd; });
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
        // Blender marks metals with illum 3, which its Pm describes better.
        const bool isMirror = mtl_.illum == 3 || mtl_.illum == 5 || mtl_.illum == 8;
        if (isMirror && material_.metallic == 0) material_.reflection = mtl_.ks.value_or(vec3(0));
    }

    void readOpacity() {
        material_.opacity = mtl_.d.value_or(1 - mtl_.tr.value_or(0));
        const auto hide = [](Material& m) { m.opacity = 0; };
        if (!mtl_.d && mtl_.tr == 1.0F) {
            material_.opacity = 1;
            guess("a lone Tr 1 was read as opaque", hide);
        } else if (mtl_.d == 0.0F && (evidence_.allAreInvisible || material_.has(MapSlot::Opacity))) {
            material_.opacity = 1;
            guess("d 0, on every material or beside map_d, was read as opaque", hide);
        } else if (mtl_.d && mtl_.tr && std::abs(*mtl_.d + *mtl_.tr - 1) > 0.01F) {
            guess("d and Tr disagree, and d was used",
                  [tr = *mtl_.tr](Material& m) { m.opacity = glm::clamp(1 - tr, 0.0F, 1.0F); });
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
        for (const vec4& texel : texelsAt(opacity, evidence_.uvs)) {
            const float value = opacity.texture->hasAlpha ? texel.a : texel.r;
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
        const std::optional<MtlMap>& written = mtl_.maps.at(static_cast<std::size_t>(MapSlot::Bump));
        if (!written || !material_.has(MapSlot::Bump) || written->isNormalMap) return;
        const Texture& texture = *material_.map(MapSlot::Bump).texture;
        const bool isHeights = texture.slopeScale > 0;
        material_.bump = isHeights ? written->bumpMultiplier : 1;
        guess(isHeights ? "a bump map was read as heights"
                        : "a bump map's pixels are normals, so it was read as a normal map",
              [source = texture.source, isHeights](Material& m) {
                  m.map(MapSlot::Bump).texture =
                      loadTexture(source, isHeights ? TextureUse::Plain : TextureUse::Heights);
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

bool kdIsAverageOfMap(const MtlMaterial& mtl, const MtlEvidence& evidence) {
    const Map map = loadedMap(mtl, evidence, static_cast<std::size_t>(MapSlot::Diffuse));
    if (!map.texture || !mtl.kd || isGrey(*mtl.kd)) return false;
    vec4 sum(0);
    for (const vec4& texel : texelsAt(map, evidence.uvs)) sum += texel.a * vec4(vec3(texel), 1);
    return sum.w > 0 && maxComponent(abs(vec3(sum) / sum.w - *mtl.kd)) < 0.12F;
}

Material interpretMtl(const MtlMaterial& mtl, const MtlEvidence& evidence, std::vector<Guess>& guesses) {
    return Interpreter(mtl, evidence, guesses).run();
}

}  // namespace diptych
