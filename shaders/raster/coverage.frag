// Writes the share of a pixel's samples that see a surface as its depth. The passes that shade test against it, so that
// they never start on a pixel that they have nothing to give.
#include "raster/targets.glsl"

layout(binding = visibilityUnit) uniform VisibilitySampler visibility;

void main() {
    float covered = 0.0;
    for (int i = 0; i < sampleCount; ++i)
        covered += texelFetch(visibility, ivec2(gl_FragCoord.xy), i).x != 0U ? 1.0 : 0.0;
    gl_FragDepth = covered / float(sampleCount);
}
