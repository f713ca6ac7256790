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

    // The way round the pole goes a column at a time, by a rotation, which spares the inner loop any sine or cosine.
    vec2 column = onCircle(1.0 / float(size.x));
    vec2 firstWay = panoramaDirection(vec2((float(middle.x - span.x) + 0.5) / float(size.x), 0.5)).xz;
    float leastCosine = cos(reach);
    vec4 sum = vec4(0.0);
    for (int y = max(middle.y - span.y, 0); y <= min(middle.y + span.y, size.y - 1); ++y) {
        vec2 ring = onCircle((float(y) + 0.5) / float(2 * size.y) - 0.25);
        vec2 way = firstWay;
        for (int x = -span.x; x < min(span.x + 1, size.x - span.x); ++x) {
            float cosine = ring.x * dot(normal.xz, way) + ring.y * normal.y;
            // GGX's distribution at the half vector, but for a constant factor.
            float lobe = 1.0 / square(1.0 - cosine + alpha * alpha * (1.0 + cosine));
            // Sizes are powers of two.
            vec3 radiance = texelFetch(source, ivec2((middle.x + x) & (size.x - 1), y), 0).rgb;
            sum += max(cosine - leastCosine, 0.0) * ring.x * lobe * vec4(radiance, 1.0);
            way = mat2(column, -column.y, column.x) * way;
        }
    }
    imageStore(target, pixel, sum / sum.w);
}
