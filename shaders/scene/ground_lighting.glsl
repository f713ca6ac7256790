// The ground under direct light, for the renderers that call `shade`.
#include "scene/ground.glsl"
#include "scene/lighting.glsl"

// The share of the ground's light that arrives.
float groundLit(GroundHit ground, float openness) {
    if (!settingGround || ground.presence == 0.0) return 1.0;
    float total = (isPbr ? frame.skyLuminance : luminance(settingAmbient)) + 1e-9;
    float arriving = openness * total;
    int index = 0;
    if (hasLights) {
        do {
            GpuLight light = lightAt(index);
            float weight = groundLightWeight(light, ground.position);
            bool testsShadow = castsVisibleShadow(light, weight, arriving);
            arriving +=
                weight * (testsShadow ? luminance(lightVisibility(light, groundSurface(ground.position))) : 1.0);
            total += weight;
        } while (++index < lightCount());
    }
    return mix(1.0, arriving / total, ground.presence);
}
