// Lines and points have no normal, so they show their colour unlit.
#include "raster/draw_pass.glsl"
#include "scene/tables.glsl"

layout(location = 0) in vec4 tint;
layout(location = 1) flat in uvec2 instanceAndMaterial;
layout(location = 2) in float depth;
layout(location = 0) out vec4 color;

void main() {
    color = pass.ink * tint;
    if (pass.ink.a == 0.0) {
        GpuMaterial material = materialAt(materialIndex(instanceAt(instanceAndMaterial.x), instanceAndMaterial.y));
        color = vec4(material.diffuse * (settingVertexColors ? tint.rgb : vec3(1.0)), 1.0);
        if (settingPass == PassColor) color.rgb += material.emission;
    }
    color = settingPass == PassDepth ? vec4(vec3(depth), 1.0) : vec4(color.rgb * color.a, color.a);
}
