// Integrates the shipped GGX lobe into the table that shading/pbr.glsl reads.
#include "shading/fresnel.glsl"
#include "shading/ggx.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
layout(binding = 0, rg32f) writeonly uniform image2D table;

const int sampleCount = 512;

void main() {
    // A GPU's n / n may be just over 1.
    vec2 cell = min(vec2(gl_GlobalInvocationID.xy) / vec2(imageSize(table) - 1), 1.0);
    float eyeCosine = max(square(cell.x), 1e-3);
    float alpha = ggxAlpha(cell.y);
    vec3 normal = vec3(0.0, 0.0, 1.0);
    vec3 toEye = vec3(sqrt(1.0 - square(eyeCosine)), 0.0, eyeCosine);
    vec2 sum = vec2(0.0);
    for (int i = 0; i < sampleCount; ++i) {
        vec3 facet = sampleGgxFacet(normal, toEye, alpha,
                                    vec2((float(i) + 0.5) / float(sampleCount), fract(float(i) * 0.618034)));
        float lightCosine = reflect(-toEye, facet).z;
        if (lightCosine <= 0.0) continue;
        // The lobe over its density, in which the distribution cancels.
        float weight = 2.0 * ggxVisibility(eyeCosine, lightCosine, alpha) * lightCosine *
                       (eyeCosine + ggxStretch(eyeCosine, alpha));
        float grazing = schlickWeight(dot(facet, toEye));
        sum += weight * vec2(1.0 - grazing, grazing);
    }
    imageStore(table, ivec2(gl_GlobalInvocationID.xy), vec4(sum / float(sampleCount), 0.0, 0.0));
}
