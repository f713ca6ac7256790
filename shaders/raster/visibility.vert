// One program lays down depth and another is tested against it, so they must place corners alike to the last bit.
invariant gl_Position;

#include "raster/draw.glsl"

layout(location = 0) in vec3 position;
layout(location = 1) in vec2 vertexUv;
layout(location = 3) in uint vertexMaterial;

layout(location = 0) out vec2 uv;
layout(location = 1) flat out uvec4 links;
layout(location = 2) flat out uint firstTwinBit;

void main() {
    placeVertex(position);
    uv = vertexUv;
    links = uvec4(drawLinks.xyz, vertexMaterial);
    firstTwinBit = drawLinks.w;
}
