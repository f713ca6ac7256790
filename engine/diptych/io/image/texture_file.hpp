#pragma once

#include "diptych/io/files/files.hpp"
#include "diptych/scene/material.hpp"

namespace diptych {

enum class TextureUse {
    Plain,  ///< Colours, values or normals, as they are.
    Heights,
    Relief,  ///< A normal map if its pixels are one, and heights otherwise.
};

/// `source` is a path, or a built-in pattern's name.
TexturePtr loadTexture(const std::string& source, TextureUse use);

inline TextureUse usualUse(MapSlot slot) {
    return slot == MapSlot::Bump ? TextureUse::Relief : TextureUse::Plain;
}

}  // namespace diptych
