// Records which triangle each sample sees, to be shaded once afterwards (Burns and Hunt 2013). Shadow maps use it too.
#include "raster/draw.glsl"
#include "raster/targets.glsl"
#include "scene/maps.glsl"

layout(location = 0) in vec2 uv;
// With `hasNumberedCorners`, the triangle's number instead.
layout(location = 1) flat in uint meshMaterial;
// The instance plus one, so that 0 is the background, and the triangle.
layout(location = 0) out uvec2 visible;

layout(binding = layerUnit) uniform DepthSampler peeledDepth;
// Fragments with less opacity are dropped.
uniform float leastOpacity;

void main() {
    if (testsOpacity) {
        uint material = materialIndex(instanceAt(drawInstance), meshMaterial);
        if (opacityAt(materialAt(material), uv) < leastOpacity) discard;
    }
#if PEELS
    // Everitt 2001. Writing the depth makes sure that the next layer compares with the very same number.
    float depth = gl_FragCoord.z * (1.0 + coincidence);
    if (depth >= texelFetch(peeledDepth, ivec2(gl_FragCoord.xy), gl_SampleID).r) discard;
    gl_FragDepth = depth;
#endif
    uint triangle = hasNumberedCorners ? meshMaterial : drawFirstTriangle + uint(gl_PrimitiveID);
    visible = uvec2(drawInstance + 1U, writesTriangles ? triangle : 0U);
}
