// The see-through fragments behind all that were peeled, in any order. Blending adds up their light, what they hide,
// and how often they halve the light from behind.
#include "raster/fragment.glsl"
#include "raster/peeling.glsl"
#include "raster/sample.glsl"

layout(binding = visibilityUnit) uniform VisibilitySampler lastPeeled;

layout(location = 0) out vec4 light;
layout(location = 1) out vec4 halvings;

void main() {
    // Rounding could put the last layer behind its own depth.
    bool isPeeled = texelFetch(lastPeeled, ivec2(gl_FragCoord.xy), 0).xy == uvec2(links.x + 1U, fragmentTriangle());
    if (isPeeled || !isUnpeeled(0) || isDropped()) discard;
    Ray ray = cameraRay(floor(gl_FragCoord.xy) + pass.sampleOffset);
    vec3 through;
    light =
        shadeSample(surfaceAt(Hit(links.x, fragmentTriangle(), 0.0, 0U), ray, cameraCone()), ray, 1.0, true, through);
    halvings = vec4(-log2(max(through, 1e-30)), 0.0);
}
