#include "diptych/io/wavefront/mtl_evidence.hpp"

#include <map>

#include "diptych/scene/pixel_art.hpp"

namespace diptych {
namespace {

/// Places that a material's faces cover.
struct Samples {
    std::vector<vec2> uvs;
    std::vector<vec3> colors;  ///< The vertices', in sRGB.
};

/// A few hundred for each material that has a map.
std::vector<Samples> sampleFaces(const Mesh& mesh, std::span<const MtlTextures> textures) {
    constexpr uint wanted = 512;
    std::vector<uint> triangleCounts(textures.size());
    for (const Section& section : mesh.sections) triangleCounts[section.material] += section.triangles.count;
    std::vector<Samples> all(textures.size());
    for (const Section& section : mesh.sections) {
        if (section.triangles.count == 0 || textures[section.material] == MtlTextures()) continue;
        Samples& samples = all[section.material];
        const std::size_t share = std::size_t{wanted} * section.triangles.count / triangleCounts[section.material] + 1;
        for (std::size_t i = 0; i < share; ++i) {
            const uvec3 corners = mesh.triangles[section.triangles.first + i * section.triangles.count / share];
            // Roberts' R2 sequence, folded into the triangle.
            vec2 place = fract(0.5F + static_cast<float>(samples.uvs.size()) * vec2(0.7548777F, 0.5698403F));
            if (place.x + place.y > 1) place = 1.0F - place;
            const vec3 weights(1 - place.x - place.y, place);
            vec2& uv = samples.uvs.emplace_back(0);
            vec3& color = samples.colors.emplace_back(0);
            for (int corner = 0; corner < 3; ++corner) {
                const Vertex& vertex = mesh.vertices[corners[corner]];
                uv += weights[corner] * vertex.uv;
                color += weights[corner] * vec3(unitFromBytes(vertex.color));
            }
        }
    }
    return all;
}

/// SketchUp and Mineways give a map's average as `Kd`, for programs that show no maps.
bool isAverageOfMap(const vec3& kd, const Map& map, std::span<const vec2> uvs) {
    vec4 sum(0);
    for (const vec2 uv : uvs) {
        const vec4 texel = texelAt(map, uv);
        sum += texel.a * vec4(vec3(texel), 1);
    }
    return !isGrey(kd) && sum.w > 0 && maxComponent(abs(vec3(sum) / sum.w - kd)) < 0.12F;
}

/// A scan's vertices hold a blurred copy of its texture: the same on average, and near it everywhere. A tint or baked
/// shading is nearer to white.
bool colorsRepeatMap(const Map& map, const Samples& samples) {
    vec3 bias(0);
    float fromMap = 0;
    float fromWhite = 0;
    for (std::size_t i = 0; i < samples.uvs.size(); ++i) {
        const vec3 difference = samples.colors[i] - vec3(texelAt(map, samples.uvs[i]));
        bias += difference;
        fromMap += maxComponent(abs(difference));
        fromWhite += 1 - minComponent(samples.colors[i]);
    }
    const auto count = static_cast<float>(samples.uvs.size());
    return maxComponent(abs(bias)) < 0.06F * count && fromMap < 0.15F * count &&
           fromMap + 0.01F * count < fromWhite / 2;
}

}  // namespace

std::vector<MtlEvidence> gatherEvidence(const Mesh& mesh, std::span<const MtlMaterial* const> materials,
                                        std::span<const MtlTextures> textures) {
    const std::vector<Samples> samples = sampleFaces(mesh, textures);
    const bool allAreInvisible =
        std::ranges::all_of(materials, [](const MtlMaterial* mtl) { return mtl != nullptr && mtl->d == 0.0F; });
    std::map<TexturePtr, bool> pixelArt;  // since thousands of materials may share an atlas
    std::vector<MtlEvidence> all;
    for (std::size_t i = 0; i < materials.size(); ++i) {
        MtlEvidence& evidence = all.emplace_back(MtlEvidence{.textures = textures[i],
                                                             .uvs = samples[i].uvs,
                                                             .hasVertexColors = mesh.hasColors,
                                                             .allAreInvisible = allAreInvisible});
        const Map map = materials[i] != nullptr ? loadedMap(*materials[i], textures[i], MapSlot::Diffuse) : Map();
        if (!map.texture) continue;
        evidence.kdSumsUpMap = isAverageOfMap(materials[i]->kd.value_or(vec3(1)), map, evidence.uvs);
        evidence.vertexColorsRepeatMap = mesh.hasColors && colorsRepeatMap(map, samples[i]);
        if (!pixelArt.contains(map.texture)) pixelArt[map.texture] = looksLikePixelArt(map.texture->image);
        evidence.mapIsPixelArt = pixelArt[map.texture];
    }
    const auto averages = std::ranges::count(all, true, &MtlEvidence::kdSumsUpMap);
    if (averages >= 3 && 10 * averages >= std::ssize(materials)) {
        for (MtlEvidence& evidence : all) evidence.kdSumsUpMap = true;
    }
    return all;
}

Map loadedMap(const MtlMaterial& mtl, const MtlTextures& textures, MapSlot slot) {
    const std::optional<MtlMap>& written = mtl.mapFor(slot);
    const TexturePtr& texture = textures.at(static_cast<std::size_t>(slot));
    if (!written || !texture) return {};
    Map map = written->options;
    map.texture = texture;
    return map;
}

vec4 texelAt(const Map& map, vec2 uv) {
    const Image8& image = map.texture->image;
    const vec2 place = fract((uv * map.scale + map.offset) / vec2(map.texture->tiles.value_or(ivec2(1))));
    const ivec2 texel = clamp(ivec2(place * vec2(image.size())), ivec2(0), image.size() - 1);
    return unitFromBytes(image.at(texel.x, texel.y));
}

bool isGrey(const vec3& color) {
    return maxComponent(color) - minComponent(color) < 0.02F * std::max(maxComponent(color), 0.5F);
}

}  // namespace diptych
