// The ground: a plane under the scene that darkens the background by the share of its light that is hidden.
#include "scene/environment.glsl"
#include "scene/light_list.glsl"
#include "scene/surface.glsl"

// The distance at which a camera ray meets the ground from above, or `huge`.
float groundDistance(Ray ray) {
    float descent = -dot(ray.direction, frame.up);
    float reach = (dot(ray.origin, frame.up) - frame.groundHeight) / max(descent, 1e-6);
    // A parallel view's rays start on its near plane, which may lie under the ground.
    return settingGround && descent > 1e-6 && (reach > 0.0 || !isPerspective()) ? reach : huge;
}

struct GroundHit {
    vec3 position;
    float distance;
    float presence;  // How much of a shadow shows there: it fades out well before the horizon.
};

GroundHit hitGround(Ray ray) {
    float reach = groundDistance(ray);
    vec3 position = ray.origin + min(reach, 1e18) * ray.direction;
    float presence = 1.0 - smoothstep(2.0, 4.0, distance(position, frame.center) / frame.radius);
    return GroundHit(position, reach, settingGround && reach < huge ? presence : 0.0);
}

// As much of a surface as shadow tests look at.
Surface groundSurface(vec3 position) {
    Surface surface;
    surface.position = position;
    surface.normal = frame.up;
    surface.faceNormal = frame.up;
    surface.toEye = frame.up;
    surface.distance = huge;
    surface.part.corners = mat3(position, position, position);
    surface.part.normals = mat3(frame.up, frame.up, frame.up);
    surface.part.weights = vec3(1.0, 0.0, 0.0);
    surface.part.areaNormal = vec3(0.0);
    surface.part.rounding = 0.0;
    return surface;
}

float groundLightWeight(GpuLight light, vec3 position) {
    Incoming incoming = incomingLight(light, position);
    return luminance(incoming.intensity) * max(dot(incoming.direction, frame.up), 0.0);
}

// `lit` is the share of the ground's light that arrives. A transparent background keeps the shadow, as black.
vec4 shadowedBackground(vec3 direction, vec2 point, float lit) {
    return settingTransparent ? vec4(0.0, 0.0, 0.0, 1.0 - lit) : vec4(lit * background(direction, point), 1.0);
}
