// The tracers' answer to `lightVisibility`.
#include "scene/lighting.glsl"
#include "trace/film.glsl"
#include "trace/rays.glsl"

// Set for a faint layer deep in a stack, which takes the shadows of the last surface that traced its own.
bool recallsShadows = false;
// A byte each for the strongest lights; the others share the last.
uint recalledShadows = 0xffffffffU;

vec3 lightVisibility(GpuLight light, Surface surface) {
    // The eye sees all that a headlight lights.
    if (isType(light, headLight)) return vec3(1.0);
    int place = 8 * int(min(uint(light.shadow), 3U));
    if (hasSeeThrough && recallsShadows) return vec3(bitfieldExtract(recalledShadows, place, 8)) / 255.0;
    Incoming incoming = towardsLight(light, surface.position, vec3(0.0));
    if (isRandom && hasSoftLights && !isType(light, glowLight)) {
        incoming = towardsLight(light, surface.position, offsetOnLight(light, incoming.direction, draw(sequence)));
    }
    vec3 share = transmittance(shadowRay(surface, incoming.direction, incoming.distance, true));
    recalledShadows = bitfieldInsert(recalledShadows, uint(255.0 * saturate(luminance(share)) + 0.5), place, 8);
    return share;
}
