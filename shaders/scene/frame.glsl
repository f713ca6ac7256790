// The view being drawn, and its camera rays.
#include "common/sampling.glsl"

layout(std140, binding = frameBlock) uniform FrameBlock {
    GpuFrame frame;
};

struct Ray {
    vec3 origin;
    vec3 direction;  // A unit vector.
    float near;
    float far;
    uint passed;  // The rank of the surface at `near` that the ray has just gone through, or `noRank`.
};

const uint noRank = 0xffffffffU;

// How wide a pixel's bundle of rays is, for filtering textures (Akenine-Moller and others 2021).
struct Cone {
    float width;
    float spread;
};

Cone cameraCone() {
    return Cone(frame.pixelWidth, frame.pixelAngle);
}

bool isPerspective() {
    return frame.pixelAngle > 0.0;
}

float depthOf(vec3 position) {
    return dot(position - frame.eye, frame.forward);
}

// `point` is in pixels from the region's lower left corner, and `lens` is on the unit disc.
Ray cameraRay(vec2 point, vec2 lens) {
    vec2 offset = point + (vec2(frame.regionOffset) - vec2(frame.pictureSize) / 2.0);
    vec3 origin = frame.rayOrigin + offset.x * frame.rayOriginStepX + offset.y * frame.rayOriginStepY;
    // One step of this gains one unit of depth.
    vec3 direction = frame.rayDirection + offset.x * frame.rayDirectionStepX + offset.y * frame.rayDirectionStepY;
    if (hasLens) {
        vec3 shift = frame.lensRadius *
                     (lens.x * normalize(frame.rayDirectionStepX) + lens.y * normalize(frame.rayDirectionStepY));
        origin += shift;
        direction -= shift / frame.focusDepth;
    }
    float stretch = length(direction);
    // A parallel view's rays start on its near plane.
    float start = isPerspective() ? 0.0 : frame.nearPlane;
    return Ray(origin, direction / stretch, (frame.nearPlane - start) * stretch, (frame.farPlane - start) * stretch,
               noRank);
}

Ray cameraRay(vec2 point) {
    return cameraRay(point, vec2(0.0));
}

// Where a ray is seen from: a point, or with w = 0 a direction.
vec4 viewpointOf(Ray ray) {
    return isPerspective() ? vec4(ray.origin, 1.0) : vec4(-ray.direction, 0.0);
}
