// Which pixel an invocation works on. A dispatch is a run of tiles, so that work can be cut into slices.
#include "scene/frame.glsl"

layout(local_size_x = tileSide * tileSide) in;

layout(std140, binding = passBlock) uniform PassBlock {
    GpuTilePass pass;
};

// Returns false past the region's edge.
bool findPixel(out ivec2 pixel) {
    ivec2 tiles = (frame.regionSize + tileSide - 1) / tileSide;
    int tile = pass.firstTile + int(gl_WorkGroupID.x);
    // Morton order keeps the rays that run together close together.
    ivec2 bits = ivec2(gl_LocalInvocationIndex, gl_LocalInvocationIndex >> 1U);
    pixel = tileSide * ivec2(tile % tiles.x, tile / tiles.x * pass.rowStride % tiles.y) +
            ((bits & 1) | (bits >> 1 & 2) | (bits >> 2 & 4));
    return all(lessThan(pixel, frame.regionSize));
}
