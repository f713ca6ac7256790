layout(std140, binding = passBlock) uniform PassBlock {
    GpuScreenPass pass;
};
