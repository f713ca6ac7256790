// Lines and points have no normal, so they show their colour unlit.
#include "raster/draw.glsl"
#include "scene/tables.glsl"

layout(location = 0) in vec4 tint;
layout(location = 1) flat in uint meshMaterial;
layout(location = 2) in float depth;
// With an alpha above 0, it replaces the material's colour; guides are drawn with white.
uniform vec4 ink;
layout(location = 0) out vec4 color;

void main() {
    color = ink * tint;
    if (ink.a == 0.0) {
        GpuMaterial material = materialAt(materialIndex(instanceAt(drawInstance), meshMaterial));
        color = vec4(material.diffuse * (settingVertexColors ? tint.rgb : vec3(1.0)), 1.0);
        if (settingPass == PassColor) color.rgb += material.emission;
    }
    color = settingPass == PassDepth ? vec4(vec3(depth), 1.0) : vec4(color.rgb * color.a, color.a);
}
