// Lines and points: a model's own, its edges and vertices, and guides.
#include "common/color.glsl"
#include "raster/draw.glsl"

layout(location = 0) in vec3 position;
layout(location = 2) in vec4 vertexColor;
layout(location = 3) in uint vertexMaterial;

layout(location = 0) out vec4 tint;
layout(location = 1) flat out uvec2 instanceAndMaterial;
layout(location = 2) out float depth;

void main() {
    placeVertex(position);
    tint = vec4(linearFromSrgb(vertexColor.rgb), vertexColor.a);
    instanceAndMaterial = uvec2(drawLinks.x, vertexMaterial);
    depth = dot(depthInMesh, vec4(position, 1.0));
}
