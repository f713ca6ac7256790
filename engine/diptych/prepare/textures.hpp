#pragma once

#include <map>

#include "diptych/prepare/array_plan.hpp"
#include "diptych/prepare/mipmaps.hpp"
#include "diptych/scene/stage.hpp"

namespace diptych {

/// The largest texture array that a driver takes. The defaults are the least that OpenGL 4.5 allows.
struct TextureLimits {
    int side = 16384;
    std::size_t layers = 2048;
};

struct PackedArray {
    TextureShape shape;
    std::vector<std::shared_ptr<const Mipmaps>> layers;
};

/// The materials' textures, shared out among a few arrays.
struct PackedTextures {
    /// A texture, whether it is read as sRGB, and the row and column of its tile.
    using Key = std::tuple<const Texture*, bool, int, int>;
    struct Place {
        uint array = 0;
        uint layer = 0;
    };

    std::vector<PackedArray> arrays;
    std::map<Key, Place> places;
    std::string warning;  ///< Names the textures that had to be scaled down; empty if none did.

    [[nodiscard]] Place placeOf(const Map& map, MapSlot slot, ivec2 tile = ivec2(0)) const;
};

/// What a map of one number reads; never `Channel::Auto`.
Channel channelOf(const Map& map, MapSlot slot);

/// Keeps the mipmaps of `previous` that still serve.
PackedTextures packTextures(const Stage& stage, const TextureLimits& limits, const PackedTextures& previous);

}  // namespace diptych
