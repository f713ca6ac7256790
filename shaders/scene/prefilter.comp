// Convolves the panorama with a GGX lobe seen head on (Karis 2013). At roughness 1 that is the cosine lobe.
// It sums texels rather than sampling them, so that a small sun gives no blotches.
#include "scene/panorama.glsl"
#include "shading/ggx.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
layout(binding = inputUnit) uniform sampler2D source;
layout(binding = 0, rgba32f) writeonly uniform image2D target;
layout(std140, binding = passBlock) uniform PassBlock {
    float roughness;
};

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    // The first and last rows lie on the poles.
    vec2 uv = (vec2(pixel) + vec2(0.5, 0.0)) / vec2(imageSize(target) - ivec2(0, 1));
    vec3 normal = panoramaDirection(uv);
    float alpha = ggxAlpha(roughness);
    // The lobe's tail is faded out by this angle.
    float reach = min(6.0 * alpha, pi / 2.0);
    ivec2 size = textureSize(source, 0);
    float latitude = abs(uv.y - 0.5) * pi;
    // A GPU's sine and cosine are coarse enough to take the ratio past 1, where asin is undefined.
    float longitudeReach = latitude + reach < pi / 2.0 ? asin(saturate(sin(reach) / cos(latitude))) : pi;
    ivec2 span = ivec2(ceil(vec2(longitudeReach / 2.0, reach) / pi * vec2(size)));
    ivec2 middle = ivec2(uv * vec2(size));

    vec4 sum = vec4(0.0);
    for (int y = max(middle.y - span.y, 0); y <= min(middle.y + span.y, size.y - 1); ++y) {
        for (int x = -span.x; x < min(span.x + 1, size.x - span.x); ++x) {
            // Sizes are powers of two.
            ivec2 texel = ivec2((middle.x + x) & (size.x - 1), y);
            vec3 direction = panoramaDirection((vec2(texel) + 0.5) / vec2(size));
            float window = max(dot(normal, direction) - cos(reach), 0.0) * length(direction.xz);
            sum += window * ggxDistribution(normal, unitOr(normal + direction, normal), alpha) *
                   vec4(texelFetch(source, texel, 0).rgb, 1.0);
        }
    }
    imageStore(target, pixel, sum / sum.w);
}
