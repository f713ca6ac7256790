layout(std140, binding = passBlock) uniform PassBlock {
    GpuDrawPass pass;
};
