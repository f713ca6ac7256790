// What a triangle gives the ray through one point of the picture.
#include "raster/shadow_maps.glsl"
#include "scene/passes.glsl"

// Its light, with in w the share that it hides. `through` is what a see-through layer lets pass.
vec4 shadeSample(Surface surface, Ray ray, float openness, bool isSeenThrough, out vec3 through) {
    vec3 light = shade(surface, viewpointOf(ray), openness);
    Optics optics = opticsOf(surface.material, dot(opticalNormal(surface), surface.toEye), surface.isFront, false);
    if (hasMirrors || hasGlass) light += optics.reflected * mirroredEnvironment(surface);
    through = isSeenThrough ? optics.through : vec3(0.0);
    return vec4(isFinite(light) ? light : vec3(0.0), 1.0 - luminance(through));
}
