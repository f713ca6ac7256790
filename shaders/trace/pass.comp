// Every pass but the colour, for both tracers.
#include "scene/passes.glsl"
#include "trace/shadow_rays.glsl"

// One ray's estimate of how much of the surroundings, within a quarter of the scene's size, is open.
float traceOpenness(Surface surface) {
    Ray ray = rayFrom(surface, axesAround(surface.normal) * sampleCosine(draw(sequence)), true);
    ray.far = frame.radius / 2.0;
    return luminance(transmittance(ray));
}

void main() {
    ivec2 pixel;
    if (!findPixel(pixel)) return;
    vec2 point;
    Ray ray = startSample(pixel, point);
    bool countsLayers = settingPass == PassOverdraw;
    Hit hit;
    Patch part;
    int layers = 0;
    bool passesOn;
    do {
        hit = castRay(ray, cameraRayKind, true);
        if (!isFound(hit)) break;
        ++layers;
        part = patchAt(hit, ray);
        passesOn = countsLayers || opacityAt(materialAt(part.material), part.uvs * part.weights) < 0.5;
        if (passesOn) ray = beyond(ray, hit);
    } while (passesOn && layers < mostLayers);

    vec4 value = vec4(0.0);
    if (isFound(hit)) {
        Surface surface = surfaceOf(part, ray, cameraCone());
        value = vec4(passValue(surface, hit.triangle, viewpointOf(ray), showsOcclusion ? traceOpenness(surface) : 1.0),
                     1.0);
    }
    if (countsLayers) value = vec4(vec3(layers), min(layers, 1));
    if (settingPass == PassCost) value = vec4(work.nodes + work.triangles, work.nodes, work.triangles, 1.0);
    finishSample(pixel, value);
}
