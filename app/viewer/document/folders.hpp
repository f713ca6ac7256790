#pragma once

#include <vector>

#include "diptych/io/files/files.hpp"

namespace diptych {

using Extensions = std::vector<std::string>;
inline const Extensions documentExtensions{".obj", ".json"};
inline const Extensions imageExtensions{".png", ".jpg", ".jpeg", ".hdr", ".exr", ".tga", ".bmp"};

struct FolderEntry {
    fs::path path;
    bool isFolder = false;
};

/// A folder's folders and then its files of these kinds, each by name. Hidden ones are left out.
std::vector<FolderEntry> listFolder(const fs::path& folder, const Extensions& extensions);

/// The model or scene file `step` places on from `file` in its folder, going round; empty if there is no other.
fs::path neighborOf(const fs::path& file, int step);

/// `stem-001.extension` or the next such name that is free.
fs::path freeName(const fs::path& folder, const std::string& stem, std::string_view extension);

/// The newest first. The list is a convenience, so trouble with it is passed over.
std::vector<fs::path> recentFiles();
void rememberFile(const fs::path& file);

}  // namespace diptych
