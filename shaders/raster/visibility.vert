#include "raster/draw.glsl"

layout(location = 0) in vec3 position;
layout(location = 1) in vec2 vertexUv;
layout(location = 3) in uint vertexMaterial;

layout(location = 0) out vec2 uv;
layout(location = 1) flat out uint meshMaterial;
// One program lays down depth and another is tested against it, so they must place corners alike to the last bit.
invariant gl_Position;

void main() {
    gl_Position = clipFromMesh * vec4(position, 1.0);
#if CLIPS
    gl_ClipDistance[0] = dot(sectionInMesh, vec4(position, 1.0));
#endif
    uv = vertexUv;
    meshMaterial = vertexMaterial;
}
