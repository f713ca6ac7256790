#pragma once

#include <memory>
#include <optional>

#include "diptych/core/image.hpp"
#include "diptych/core/ranges.hpp"
#include "diptych/geometry/mesh.hpp"

namespace diptych {

/// Triangles that show a texture, at `uv * scale + offset`.
struct TextureUser {
    std::shared_ptr<const Mesh> mesh;
    Ranges triangles;
    vec2 scale{1};
    vec2 offset{0};

    bool operator==(const TextureUser&) const = default;
};

/// For each texel, how much of it some face shows, from 0 to 255.
using UvCoverage = BasicImage<std::uint8_t>;

/// Which cells of a grid of `size` over a texture its users show. Nothing if they repeat the texture or show all of it.
/// Of one among a set of tiles, only the faces within it count.
std::optional<UvCoverage> findUvCoverage(std::span<const TextureUser> users, ivec2 size, bool isTile);

}  // namespace diptych
