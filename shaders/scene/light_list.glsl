#include "scene/frame.glsl"
#include "shading/lights.glsl"

layout(std140, binding = lightBlock) uniform LightBlock {
    GpuLight lights[mostLights];
};

const bool hasLights = lightTypes != 0;

// Where there is only one, a fixed count and index let the driver drop the loop.
int lightCount() {
    return hasOneLight ? 1 : frame.lightCount;
}

GpuLight lightAt(int index) {
    return lights[hasOneLight ? 0 : index];
}
