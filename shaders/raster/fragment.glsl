// Which triangle a fragment is of, and whether it shows.
#include "raster/draw_pass.glsl"
#include "scene/maps.glsl"

layout(location = 0) in vec2 uv;
// The instance, the draw's first triangle, its flags, and the mesh's material or, with `hasNumberedCorners`, the
// triangle.
layout(location = 1) flat in uvec4 links;
layout(location = 2) flat in uint firstTwinBit;

layout(std430, binding = twinStorage) readonly buffer TwinStorage {
    uint twinBits[];
};

uint fragmentTriangle() {
    return hasNumberedCorners ? links.w : links.y + uint(gl_PrimitiveID);
}

bool isHiddenSide() {
    bool isFront = gl_FrontFacing != hasBits(links.z, instanceIsMirrored);
    if (settingCull != CullNone && !settingFrustumView) return isFront == (settingCull == CullFront);
    if (isFront || !hasBits(links.z, drawHasTwins)) return false;
    uint bit = firstTwinBit + fragmentTriangle();
    return hasBits(twinBits[bit / 32U], 1U << (bit % 32U));
}

bool isDropped() {
    if (dropsSides && isHiddenSide()) return true;
    return testsOpacity && opacityAt(materialAt(materialIndex(instanceAt(links.x), links.w)), uv) < pass.leastOpacity;
}
