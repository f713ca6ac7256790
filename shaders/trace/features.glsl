// What the path tracer tells the denoiser of each pixel. A pixel's colour is albedo * light + sharp.
#include "trace/film.glsl"

// Of the first surface that is not a sharp mirror or glass. w: the light's squared luminance, weighted as below.
layout(binding = 1, rgba32f) uniform image2D albedoMean;
// That surface's normal, and its distance along the path.
layout(binding = 2, rgba32f) uniform image2D guideMean;
// What reaches the eye unscattered. w: the first hit's depth.
layout(binding = 3, rgba32f) uniform image2D sharpMean;
// The light on that surface, times a weight, which is in w.
layout(binding = 4, rgba32f) uniform image2D lightMean;

struct Features {
    vec3 albedo;
    vec3 normal;
    float distance;
    float depth;
    vec3 sharp;
    bool isSettled;
};

Features features = Features(vec3(0.0), vec3(0.0), 0.0, 0.0, vec3(0.0), false);

// Keeps the light finite in a channel that the surface does not reflect.
const float leastAlbedo = 0.01;

void storeFeatures(ivec2 pixel, vec3 radiance) {
    vec3 albedo = maxComponent(finiteOrBlack(features.albedo)) > 0.0 ? max(features.albedo, leastAlbedo) : vec3(0.0);
    vec3 light = max(finiteOrBlack(radiance - features.sharp), 0.0) / max(albedo, leastAlbedo);
    float weight = luminance(albedo);
    vec4 before = imageLoad(albedoMean, pixel);
    vec4 after = withSample(before, vec4(albedo, weight * square(luminance(light))));
    imageStore(albedoMean, pixel,
               vec4(pass.addsFeatures != 0 ? after.rgb : before.rgb, findsFeaturesOnly ? before.w : after.w));
    if (!findsFeaturesOnly)
        imageStore(lightMean, pixel, withSample(imageLoad(lightMean, pixel), weight * vec4(light, 1.0)));
    if (pass.addsFeatures == 0) return;
    imageStore(guideMean, pixel, withSample(imageLoad(guideMean, pixel), vec4(features.normal, features.distance)));
    imageStore(sharpMean, pixel,
               withSample(imageLoad(sharpMean, pixel), vec4(finiteOrBlack(features.sharp), features.depth)));
}
