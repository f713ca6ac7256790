// See-through fragments that lie behind the layers so far, and before the solids (Everitt 2001).
#include "raster/targets.glsl"

layout(binding = layerUnit) uniform DepthSampler peeledDepth;
layout(binding = solidDepthUnit) uniform DepthSampler solidDepth;

// A layer that lies on a solid is in front of it.
float layerDepth() {
    return gl_FragCoord.z * (1.0 + coincidence);
}

bool isUnpeeled(int index) {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    return layerDepth() < texelFetch(peeledDepth, pixel, index).r &&
           layerDepth() >= texelFetch(solidDepth, pixel, index).r;
}
