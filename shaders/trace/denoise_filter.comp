// One level of the edge-avoiding a-trous wavelet filter (Dammertz and others 2010). The last puts the albedo back.
#include "trace/denoise_common.glsl"

layout(binding = 5) uniform sampler2D noisy;  // w: the variance of its luminance
layout(binding = 0, rgba32f) writeonly uniform image2D filtered;

// Differences of more standard deviations than about this are taken for detail, not noise.
const float tolerance = 2.1;
// By this many samples the picture is the plain mean.
const float fadedSamples = 1024.0;

void main() {
    ivec2 pixel;
    if (!findPixel(pixel)) return;
    vec4 guide = texelFetch(guideMean, pixel, 0);
    vec4 center = texelFetch(noisy, pixel, 0);
    vec4 sum = center;
    float total = 1.0;
    for (int i = 0; i < 9; ++i) {
        if (i == 4) continue;
        ivec2 way = ivec2(i % 3, i / 3) - 1;
        ivec2 other = pixel + pass.spacing * way;
        vec4 light = texelFetch(noisy, inRegion(other), 0);
        // Both variances count, so that two pixels weigh each other alike and the picture keeps its brightness.
        float deviations = abs(luminance(light.rgb - center.rgb)) * inversesqrt(center.w + light.w + 1e-20);
        float weight = (way.x * way.y == 0 ? 0.7 : 0.5) * exp(-square(square(min(deviations / tolerance, 10.0)))) *
                       sameSurface(guide, texelFetch(guideMean, inRegion(other), 0), float(pass.spacing));
        if (other != inRegion(other) || guide.w <= 0.0) weight = 0.0;
        sum += vec4(vec3(weight), weight * weight) * light;
        total += weight;
    }
    vec4 result = sum / vec4(vec3(total), total * total);
    if (pass.isLast != 0) {
        vec4 plain = texelFetch(colorMean, pixel, 0);
        vec3 color = result.rgb * texelFetch(albedoMean, pixel, 0).rgb + texelFetch(sharpMean, pixel, 0).rgb;
        result = vec4(mix(color, plain.rgb, saturate(float(pass.sampleCount) / fadedSamples)), plain.a);
    }
    imageStore(filtered, pixel, result);
}
