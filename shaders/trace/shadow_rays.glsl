// The tracers' answer to `lightVisibility`.
#include "scene/lighting.glsl"
#include "trace/film.glsl"
#include "trace/rays.glsl"

vec3 lightVisibility(GpuLight light, Surface surface) {
    // The eye sees all that a headlight lights.
    if (isType(light, headLight)) return vec3(1.0);
    Incoming incoming = towardsLight(light, surface.position, vec3(0.0));
    if (isRandom && hasSoftLights && !isType(light, glowLight)) {
        incoming = towardsLight(light, surface.position, offsetOnLight(light, incoming.direction, draw(sequence)));
    }
    return transmittance(shadowRay(surface, incoming.direction, incoming.distance, true));
}
