#include "diptych/io/wavefront/obj_block.hpp"

#include <tiny_obj_loader.h>

#include <algorithm>
#include <span>
#include <sstream>

#include "diptych/core/limits.hpp"
#include "diptych/geometry/mesh.hpp"
#include "diptych/io/wavefront/obj_tidy.hpp"

namespace diptych {
namespace {

ObjBlock& blockOf(void* user) {
    return *static_cast<ObjBlock*>(user);
}

void addPosition(void* user, double x, double y, double z, double /*weight*/) {
    blockOf(user).positions.emplace_back(x, y, z);
}

void addUv(void* user, double u, double v, double /*w*/) {
    const bool isUsable = std::abs(u) < limits::coordinate && std::abs(v) < limits::coordinate;
    blockOf(user).uvs.push_back(isUsable ? vec2(u, v) : vec2(0));
}

void addNormal(void* user, double x, double y, double z) {
    const double size = std::abs(x) + std::abs(y) + std::abs(z);
    blockOf(user).normals.push_back(size > 1e-30 && size < 1e30 ? packNormal(vec3(x, y, z)) : noNormal);
}

// NOLINTNEXTLINE(readability-non-const-parameter): the signature is tinyobjloader's.
void addCorners(void* user, tinyobj::index_t* indices, int count) {
    ObjBlock& block = blockOf(user);
    const ivec3 soFar(block.positions.size(), block.uvs.size(), block.normals.size());
    for (const tinyobj::index_t& index : std::span(indices, static_cast<std::size_t>(count))) {
        ObjCorner corner(index.vertex_index, index.texcoord_index, index.normal_index);
        for (int i = 0; i < 3; ++i) {
            if (corner[i] >= 0) continue;
            corner[i] += soFar[i] + 1;
            block.relative.push_back(3 * block.corners.size() + static_cast<std::size_t>(i));
        }
        block.corners.push_back(corner);
    }
}

}  // namespace

ObjBlock parseObjBlock(std::string_view text) {
    ObjBlock block;
    std::istringstream tidied(tidyObjBlock(text, block));
    std::size_t cornerCount = 0;
    for (const ObjElement& element : block.elements) cornerCount += element.cornerCount;
    block.corners.reserve(cornerCount);

    tinyobj::callback_t callbacks;
    callbacks.vertex_cb = addPosition;
    callbacks.texcoord_cb = addUv;
    callbacks.normal_cb = addNormal;
    callbacks.index_cb = addCorners;
    tinyobj::LoadObjWithCallback(tidied, callbacks, &block);
    return block;
}

}  // namespace diptych
