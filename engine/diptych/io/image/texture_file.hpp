#pragma once

#include "diptych/io/files/files.hpp"
#include "diptych/scene/material.hpp"

namespace diptych {

enum class TextureUse {
    Plain,  ///< Values or normals, as they are.
    Heights,
    Relief,  ///< A normal map if its pixels are one, and heights otherwise.
    Colors,  ///< As sRGB, which only a format of linear floats must be turned into.
};

/// `source` is a path, which may name a set of tiles, or a built-in pattern's name.
TexturePtr loadTexture(const std::string& source, TextureUse use);

/// An opacity map is often the colour map's own file, and is then loaded once. Only its `file` can tell that it is in
/// a linear format, where values differ from colours.
TextureUse usualUse(MapSlot slot, const fs::path& file = {});

}  // namespace diptych
