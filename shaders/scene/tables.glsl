// The scene's instances and materials. Where there is only one, a fixed index lets the driver load it just once.
layout(std430, binding = instanceStorage) readonly buffer InstanceStorage {
    GpuInstance instances[];
};
layout(std430, binding = materialStorage) readonly buffer MaterialStorage {
    GpuMaterial materials[];
};
layout(std430, binding = mapStorage) readonly buffer MapStorage {
    GpuMap maps[];
};

GpuInstance instanceAt(uint index) {
    return instances[hasOneInstance ? 0U : index];
}

GpuMaterial materialAt(uint index) {
    return materials[hasOneMaterial ? 0U : index];
}

// The index of what the mesh numbers as `meshMaterial`.
uint materialIndex(GpuInstance instance, uint meshMaterial) {
    bool isReplaced = hasOneMaterial || (instance.flags & instanceHasOneMaterial) != 0U;
    return instance.firstMaterial + (isReplaced ? 0U : meshMaterial);
}
