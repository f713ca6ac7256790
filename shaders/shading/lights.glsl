// What each kind of light gives a point. A white matte surface that faces an intensity of 1 shows 1.
#include "common/sampling.glsl"

struct Incoming {
    vec3 direction;  // Towards the light.
    float distance;  // How far a shadow ray must go.
    vec3 intensity;
    float spread;  // About the light's angular radius.
};

// `lightTypes` has a bit for each type in the scene, so that the others cost nothing.
bool isType(GpuLight light, int type) {
    return (lightTypes >> type & 1) != 0 && (lightTypes == 1 << type || light.type == type);
}

bool isRectangle(GpuLight light) {
    return isType(light, rectLight) || isType(light, panelLight);
}

// Whether the light's shadow could show, where it adds this much to what is there already. One that only stands for
// emissive faces is an estimate anyway.
bool castsVisibleShadow(GpuLight light, float added, float present) {
    return added > (isType(light, panelLight) || isType(light, glowLight) ? present / 256.0 : 0.0);
}

vec3 halfHeightOf(GpuLight light) {
    return cross(light.direction, normalize(light.shape.xyz)) * light.shape.w;
}

float areaOf(GpuLight light) {
    return 4.0 * length(light.shape.xyz) * light.shape.w;
}

// A point on the light, as seen from the direction `towards` it; for a directional light, an offset at distance 1.
vec3 offsetOnLight(GpuLight light, vec3 towards, vec2 u) {
    if (isRectangle(light)) return (2.0 * u.x - 1.0) * light.shape.xyz + (2.0 * u.y - 1.0) * halfHeightOf(light);
    return axesAround(towards) * vec3(light.radius * sampleDisc(u), 0.0);
}

vec3 edgeIrradiance(vec3 from, vec3 to) {
    vec3 axis = cross(from, to - from);
    float sine = length(axis);
    return axis * (angleOf(sine, dot(from, to)) / max(sine, 1e-20));
}

// Lambert's formula for a polygon: a surface that sees all of it gets the dot product of this with its normal.
vec3 rectangleIrradiance(vec3 center, vec3 halfWidth, vec3 halfHeight) {
    vec3 a = unitOr(center - halfWidth - halfHeight, vec3(0.0));
    vec3 b = unitOr(center + halfWidth - halfHeight, vec3(0.0));
    vec3 c = unitOr(center + halfWidth + halfHeight, vec3(0.0));
    vec3 d = unitOr(center - halfWidth + halfHeight, vec3(0.0));
    vec3 sum = (edgeIrradiance(a, b) + edgeIrradiance(b, c) + edgeIrradiance(c, d) + edgeIrradiance(d, a)) / (2.0 * pi);
    return dot(sum, center) < 0.0 ? -sum : sum;
}

// The way from `position` to the light's centre moved by `offset`, with the light's intensity before any falloff.
Incoming towardsLight(GpuLight light, vec3 position, vec3 offset) {
    if (isType(light, directionalLight))
        return Incoming(normalize(offset - light.direction), huge, light.intensity, light.radius);
    vec3 path = light.position + offset - position;
    float reach = max(length(path), 1e-15);
    Incoming incoming = Incoming(path / reach, reach, light.intensity, min(light.radius / reach, 1.0));
    // The faces that a glow stands for must not shadow it.
    if (isType(light, glowLight)) incoming.distance = max(reach - light.radius, 0.0);
    return incoming;
}

// The light as one arrival. That is exact for the diffuse term.
Incoming incomingLight(GpuLight light, vec3 position) {
    Incoming incoming = towardsLight(light, position, vec3(0.0));
    vec3 path = light.position - position;
    if (isRectangle(light)) {
        vec3 irradiance = rectangleIrradiance(path, light.shape.xyz, halfHeightOf(light));
        float front = -dot(incoming.direction, light.direction);
        // A panel's own faces lie in its plane, where the formula breaks down.
        incoming.intensity *= (isType(light, panelLight) ? abs(front) : front) > 1e-4 ? length(irradiance) : 0.0;
        incoming.direction = unitOr(irradiance, incoming.direction);
    } else if (!isType(light, directionalLight) && !isType(light, headLight)) {
        incoming.intensity /= max(dot(path, path), isType(light, glowLight) ? square(light.radius) : 1e-30);
    }
    if (isType(light, spotLight))
        incoming.intensity *= smoothstep(light.shape.x, light.shape.y, -dot(incoming.direction, light.direction));
    return incoming;
}

// The density over solid angle of an even choice of point on a rectangle.
float rectangleDensity(GpuLight light, vec3 direction, float reach) {
    return reach * reach / (areaOf(light) * max(abs(dot(direction, light.direction)), 1e-10));
}

// The distance at which a ray meets the front of a rectangle, or `huge`.
float rectangleDistance(GpuLight light, vec3 origin, vec3 direction) {
    float approach = -dot(direction, light.direction);
    float reach = dot(origin - light.position, light.direction) / max(approach, 1e-10);
    vec3 point = origin - light.position + reach * direction;
    vec3 halfHeight = halfHeightOf(light);
    bool isWithin = abs(dot(point, light.shape.xyz)) <= dot(light.shape.xyz, light.shape.xyz) &&
                    abs(dot(point, halfHeight)) <= dot(halfHeight, halfHeight);
    return approach > 1e-10 && reach > 0.0 && isWithin ? reach : huge;
}

struct LightSample {
    vec3 direction;
    float distance;
    vec3 weight;    // Radiance over density.
    float density;  // Over solid angle; 0 for a light that a scattered ray cannot hit.
};

LightSample sampleLight(GpuLight light, vec3 position, vec2 u) {
    Incoming whole = incomingLight(light, position);
    Incoming point = hasSoftLights ? towardsLight(light, position, offsetOnLight(light, whole.direction, u)) : whole;
    if (!isRectangle(light)) return LightSample(point.direction, point.distance, pi * whole.intensity, 0.0);
    float density = rectangleDensity(light, point.direction, point.distance);
    return LightSample(point.direction, point.distance,
                       dot(point.direction, light.direction) < 0.0 ? light.intensity / density : vec3(0.0), density);
}
