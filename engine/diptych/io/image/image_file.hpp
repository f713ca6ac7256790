#pragma once

#include <filesystem>

#include "diptych/core/image.hpp"

namespace diptych {

namespace fs = std::filesystem;

/// Reads colours as sRGB bytes, from any format in docs/textures-and-archives.md.
Image8 readImage8(const fs::path& path);

/// Reads data, such as normals or roughness: unlike colours, a format's floats are rounded to bytes as they are.
Image8 readValues8(const fs::path& path);

/// Reads an image as grey from 0 to 1, keeping 16 bits where it has them.
BasicImage<float> readHeights(const fs::path& path);

/// Reads linear light from a format that holds floats, or from an ordinary image taken as sRGB.
Image readImage(const fs::path& path);

/// Whether `path` names EXR, HDR or PFM rather than PNG or JPEG. Throws if it is none of them.
bool isLinearFormat(const fs::path& path);

/// Whether `path` names PNG or EXR.
bool holdsAlpha(const fs::path& path);

/// The extension picks the format. Alpha is written only if asked for, and to a format that has it.
void writeImage(const fs::path& path, const Image& image, bool withAlpha = false);
void writeImage(const fs::path& path, const Image8& image, bool withAlpha = false);

}  // namespace diptych
