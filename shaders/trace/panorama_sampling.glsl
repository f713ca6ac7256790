// Picks directions from the panorama by their brightness.
#include "scene/environment.glsl"
#include "shading/lights.glsl"

layout(binding = distributionUnit) uniform sampler2D panoramaDistribution;

// The cumulative distribution at `index` steps of `way` from `start`.
float cumulativeAt(ivec2 start, ivec2 way, int index) {
    return index < 0 ? 0.0 : texelFetch(panoramaDistribution, start + index * way, 0).r;
}

// Inverts a cumulative distribution of `count` steps, to a position from 0 to `count`.
float invertDistribution(ivec2 start, ivec2 way, int count, float u) {
    ivec2 span = ivec2(-1, count - 1);
    vec2 values = vec2(0.0, 1.0);
    do {
        int middle = (span.x + span.y) >> 1;
        float value = cumulativeAt(start, way, middle);
        if (u < value) {
            span.y = middle;
            values.y = value;
        } else {
            span.x = middle;
            values.x = value;
        }
    } while (span.y - span.x > 1);
    return float(span.y) + clamp((u - values.x) / (values.y - values.x), 1e-3, 0.999);
}

float panoramaDensity(vec2 uv) {
    ivec2 size = textureSize(panoramaDistribution, 0) - ivec2(1, 0);
    ivec2 texel = min(ivec2(uv * vec2(size)), size - 1);
    float row =
        cumulativeAt(ivec2(size.x, 0), ivec2(0, 1), texel.y) - cumulativeAt(ivec2(size.x, 0), ivec2(0, 1), texel.y - 1);
    float column = cumulativeAt(ivec2(0, texel.y), ivec2(1, 0), texel.x) -
                   cumulativeAt(ivec2(0, texel.y), ivec2(1, 0), texel.x - 1);
    return row * column * float(size.x * size.y) / (2.0 * pi * pi * max(sin(pi * uv.y), 1e-6));
}

LightSample samplePanorama(vec2 u) {
    ivec2 size = textureSize(panoramaDistribution, 0) - ivec2(1, 0);
    float y = invertDistribution(ivec2(size.x, 0), ivec2(0, 1), size.y, u.y);
    vec2 uv = vec2(invertDistribution(ivec2(0, int(y)), ivec2(1, 0), size.x, u.x), y) / vec2(size);
    float density = panoramaDensity(uv);
    vec3 radiance = frame.environmentScale * textureLod(panorama, uv, 0.0).rgb;
    return LightSample(panoramaDirection(uv) * mat3(frame.environmentFromStage), huge, radiance / max(density, 1e-20),
                       density);
}
