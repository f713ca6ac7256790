#pragma once

#include <glm/ext/matrix_transform.hpp>

#include "diptych/core/math.hpp"

namespace diptych {

using glm::mat3x4;

#include "shared/bindings.h"
#include "shared/passes.h"
#include "shared/structs.h"

// Arrays of structs that hold a vec3 have a stride of whole vec4s in GLSL.
static_assert(sizeof(GpuInstance) % 16 == 0 && sizeof(GpuMaterial) % 16 == 0 && sizeof(GpuMap) % 16 == 0);
static_assert(sizeof(GpuLight) * mostLights == 16384 && sizeof(GpuShadow) % 16 == 0 && sizeof(GpuFrame) % 16 == 0);

/// The top three rows of an affine matrix, as shaders take it.
inline mat3x4 rowsOf(const dmat4& matrix) {
    return {transpose(matrix)};
}

}  // namespace diptych
