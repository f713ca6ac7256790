// Shades each triangle that a pixel's samples see, once.
#include "raster/resolve.glsl"
#include "raster/sample.glsl"

// For a see-through layer: what blending must add to `layerShare`, to leave what it lets pass.
layout(location = 1) out vec4 shareChange;

vec4 shadeVisible(uvec2 visible, vec2 point, out vec3 through) {
    Ray ray = cameraRay(point);
    Surface surface = surfaceAt(Hit(visible.x - 1U, visible.y, 0.0, 0U), ray, cameraCone());
    float openness = isLayer ? 1.0 : opennessAt(depthOf(surface.position));
    through = vec3(0.0);
    if (!showsColor) return vec4(passValue(surface, visible.y, viewpointOf(ray), openness), 1.0);
    return shadeSample(surface, ray, openness, isLayer, through);
}

void main() {
    uvec2 visible[sampleCount];
    uint remaining = 0U;
    for (int i = 0; i < sampleCount; ++i) {
        visible[i] = visibleAt(i);
        if (visible[i].x != 0U) remaining |= 1U << i;
    }
    // The depth test has left only pixels with some. But a GPU also runs their neighbours as helpers, which must not
    // read past the tables.
    if (remaining == 0U) return;

    vec4 sum = vec4(0.0);
    vec3 throughSum = vec3(sampleCount - bitCount(remaining));
    do {
        uvec2 current = visible[0];
        for (int i = 1; i < sampleCount; ++i) current = findLSB(remaining) == i ? visible[i] : current;
        // The mean of the samples that see it lies on the triangle, which the pixel's centre may not.
        vec3 middle = vec3(0.0);
        for (int i = 0; i < sampleCount; ++i) {
            if (visible[i] != current) continue;
            middle += vec3(pass.sampleOffsets[i].xy, 1.0);
            remaining &= ~(1U << i);
        }
        vec3 through;
        sum += middle.z * shadeVisible(current, floor(gl_FragCoord.xy) + middle.xy / middle.z, through);
        throughSum += middle.z * through;
    } while (sampleCount > 1 && remaining != 0U);
    writeColor(sum);
    shareChange = vec4(shareHere() * (throughSum / float(sampleCount) - 1.0), 0.0);
}
