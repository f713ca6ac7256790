// The background and the ground's shadows, for the samples that see no surface.
#include "raster/resolve.glsl"
#include "scene/ground_lighting.glsl"

void main() {
    // The depth test has left only pixels with some.
    float uncovered = sampleCount == 1 ? 1.0 : 0.0;
    for (int i = 0; sampleCount > 1 && i < sampleCount; ++i) uncovered += visibleAt(i).x == 0U ? 1.0 : 0.0;
    vec2 point = sampleCount == 1 ? samplePoint(0) : gl_FragCoord.xy;
    Ray ray = cameraRay(point);
    GroundHit ground = hitGround(ray);
    float lit = groundLit(ground, opennessAt(depthOf(ground.position)));
    writeColor(uncovered * shadowedBackground(ray.direction, point, lit));
}
