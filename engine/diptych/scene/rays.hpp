#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "diptych/core/math.hpp"

namespace diptych {

enum class RayKind { Camera, Shadow, Reflected, Refracted, Diffuse, Through };
constexpr std::array<std::string_view, 6> rayKindNames{"camera",    "shadow",  "reflected",
                                                       "refracted", "diffuse", "through"};

/// A ray that the GPU traced, in the world. One that hit nothing ends beyond the scene, or at its light.
struct TracedRay {
    RayKind kind = RayKind::Camera;
    dvec3 start{0};
    dvec3 end{0};
    bool hit = false;
};

/// What one sample of every pixel took. These counts do not depend on the clock.
struct TraceWork {
    std::uint64_t rays = 0;
    std::uint64_t nodes = 0;
    std::uint64_t triangles = 0;
    std::uint64_t unfinished = 0;  ///< Traversals that a driver's limit on loops cut short.
};

}  // namespace diptych
