// Lines and points: a model's own, its edges and vertices, and guides.
#include "common/color.glsl"
#include "raster/draw.glsl"

layout(location = 0) in vec3 position;
layout(location = 2) in vec4 vertexColor;
layout(location = 3) in uint vertexMaterial;
uniform vec4 depthInMesh;

layout(location = 0) out vec4 tint;
layout(location = 1) flat out uint meshMaterial;
layout(location = 2) out float depth;

void main() {
    gl_Position = clipFromMesh * vec4(position, 1.0);
#if CLIPS
    gl_ClipDistance[0] = dot(sectionInMesh, vec4(position, 1.0));
#endif
    tint = vec4(linearFromSrgb(vertexColor.rgb), vertexColor.a);
    meshMaterial = vertexMaterial;
    depth = dot(depthInMesh, vec4(position, 1.0));
}
