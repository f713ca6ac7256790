// The environment as light and as background.
#include "scene/frame.glsl"
#include "scene/panorama.glsl"

layout(binding = panoramaUnit) uniform sampler2D panorama;
// Level i is the panorama as a surface of roughness (i + 1) / glossyLevels reflects it.
layout(binding = glossyUnit) uniform sampler2D glossyPanorama;
layout(binding = irradianceUnit) uniform sampler2D irradiancePanorama;

vec2 environmentUv(vec3 direction) {
    return panoramaUv(mat3(frame.environmentFromStage) * direction);
}

vec3 environmentRadiance(vec3 direction) {
    if (!hasPanorama) return frame.environmentScale;
    return frame.environmentScale * textureLod(panorama, environmentUv(direction), 0.0).rgb;
}

// The first and last rows of a prefiltered map lie on the poles, which would otherwise pinch its few texels.
vec3 readPrefiltered(sampler2D map, vec2 uv, float level, int rows) {
    return textureLod(map, vec2(uv.x, (uv.y * float(rows - 1) + 0.5) / float(rows)), level).rgb;
}

vec3 blurredEnvironment(vec3 direction, float roughness) {
    if (!hasPanorama) return frame.environmentScale;
    vec2 uv = environmentUv(direction);
    float level = roughness * float(glossyLevels) - 1.0;
    int finer = clamp(int(level), 0, glossyLevels - 2);
    int rows = textureSize(glossyPanorama, 0).y >> finer;
    vec3 blurred = mix(readPrefiltered(glossyPanorama, uv, float(finer), rows),
                       readPrefiltered(glossyPanorama, uv, float(finer + 1), rows / 2), saturate(level - float(finer)));
    return frame.environmentScale * mix(textureLod(panorama, uv, 0.0).rgb, blurred, saturate(1.5 * level + 1.5));
}

// What a white matte surface shows.
vec3 environmentIrradiance(vec3 normal) {
    if (!hasPanorama) return frame.environmentScale;
    return frame.environmentScale *
           readPrefiltered(irradiancePanorama, environmentUv(normal), 0.0, textureSize(irradiancePanorama, 0).y);
}

// What the camera sees where there is nothing. `point` is in pixels from the region's corner.
vec3 background(vec3 direction, vec2 point) {
    if (!hasBackdrop)
        return blursBackground ? blurredEnvironment(direction, settingBackgroundBlur) : environmentRadiance(direction);
    float height = (point.y + float(frame.regionOffset.y)) / float(frame.pictureSize.y);
    return frame.environmentScale * mix(vec3(0.26, 0.265, 0.28), vec3(0.1, 0.108, 0.125), height);
}
