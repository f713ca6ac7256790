// The materials' maps. Textures lie in a few arrays, by size, which a switch picks among.
#include "common/math.glsl"
#include "scene/tables.glsl"

layout(binding = firstMapUnit) uniform sampler2DArray mapArrays[mostMapArrays];

const int mostAnisotropy = 8;

// `mapSlots` has a bit for each slot that any material fills, so that the others cost nothing.
bool isSlot(uint slot, uint wanted) {
    return hasBits(mapSlots, 1U << wanted) && (mapSlots == 1U << wanted || slot == wanted);
}

GpuMap mapIn(GpuMaterial material, uint slot) {
    return maps[material.firstMap + uint(bitCount(material.flags & ((1U << slot) - 1U)))];
}

// A sampler's index must be the same for neighbouring pixels, so each array has its own call.
vec4 readArray(uint array, vec3 point, float level) {
    if (mapArrayCount > 5 && array == 5U) return textureLod(mapArrays[5], point, level);
    if (mapArrayCount > 4 && array == 4U) return textureLod(mapArrays[4], point, level);
    if (mapArrayCount > 3 && array == 3U) return textureLod(mapArrays[3], point, level);
    if (mapArrayCount > 2 && array == 2U) return textureLod(mapArrays[2], point, level);
    if (mapArrayCount > 1 && array == 1U) return textureLod(mapArrays[1], point, level);
    return textureLod(mapArrays[0], point, level);
}

// The samplers repeat; clamping keeps half a texel of the coarser level inside the edge. `blur` is the pixel's width in
// texels, over which a sharp map goes from one square to the next.
vec4 readMap(GpuMap map, vec2 uv, float level, float blur) {
    uv = uv * map.scale + map.offset;
    bool clamps = settingWrap == WrapClamp || (settingWrap == WrapFile && hasBits(map.flags, mapClamps));
    if (hasTiledMaps && map.tiles.x > 0) {
        ivec2 tile = ivec2(clamp(uv, vec2(0.0), vec2(map.tiles) - 0.5));
        map = maps[map.firstTile + uint(tile.y * map.tiles.x + tile.x)];
        uv -= vec2(tile);
        clamps = true;
    }
    if (hasSharpMaps && hasBits(map.flags, mapIsSharp) && settingFilter != FilterBilinear) {
        vec2 seam = floor(uv * map.size + 0.5);
        uv = (seam + clamp((uv * map.size - seam) / clamp(blur, 1e-3, 1.0), -0.5, 0.5)) / map.size;
    }
    if (clamps) {
        vec2 margin = min(0.5 * exp2(ceil(level)) / map.size, 0.5);
        uv = clamp(uv, margin, 1.0 - margin);
    }
    if (settingFilter == FilterNearest) uv = (floor(uv * map.size) + 0.5) / map.size;
    return readArray(map.array, vec3(uv, map.layer), level);
}

vec4 readFinest(GpuMap map, vec2 uv) {
    return readMap(map, uv, 0.0, 0.0);
}

// `footprint` holds the two axes of the pixel's ellipse in texture space.
vec4 filterMap(GpuMap map, vec2 uv, mat2 footprint) {
    if (settingFilter == FilterNearest || settingFilter == FilterBilinear) return readFinest(map, uv);
    vec2 texels = vec2(length(footprint[0] * map.scale * map.size), length(footprint[1] * map.scale * map.size));
    float longest = clamp(max(texels.x, texels.y), 1.0, 1e6);
    if (settingFilter == FilterTrilinear) return readMap(map, uv, log2(longest), max(texels.x, texels.y));

    // Anisotropic filtering is not in OpenGL 4.5, and this way it is the same on every driver.
    float taps = min(floor(longest / clamp(min(texels.x, texels.y), 1.0, longest) + 0.5), float(mostAnisotropy));
    float level = log2(max(longest / taps, 1.0));
    vec2 axis = texels.x > texels.y ? footprint[0] : footprint[1];
    vec4 sum = vec4(0.0);
    float tap = 0.5;
    do {
        sum += readMap(map, uv + (tap / taps - 0.5) * axis, level, max(texels.x, texels.y) / taps);
    } while (++tap < taps);
    return sum / taps;
}

vec3 mapValue(GpuMap map, vec4 texel) {
    return max(map.base + map.gain * texel.rgb, 0.0);
}

float mapNumber(GpuMap map, vec4 texel) {
    return max(map.base + map.gain * dot(map.channel, texel), 0.0);
}

// Read from the finest level, since averaged holes would thin out distant leaves.
float opacityAt(GpuMaterial material, vec2 uv) {
    if (!hasSeeThrough) return 1.0;
    if (!hasBits(mapSlots, 1U << opacitySlot) || !hasBits(material.flags, 1U << opacitySlot)) return material.opacity;
    GpuMap map = mapIn(material, opacitySlot);
    float value = saturate(mapNumber(map, readFinest(map, uv)));
    return material.opacity * (hasBits(material.flags, materialIsCutout) ? step(0.5, value) : value);
}
