#pragma once

#include <vector>

#include "diptych/io/files/files.hpp"

namespace diptych {

using Extensions = std::vector<std::string>;
inline const Extensions documentExtensions{".obj", ".json", ".zip", ".obj.gz"};
inline const Extensions imageExtensions{".png", ".jpg", ".jpeg", ".hdr",  ".exr", ".tga",
                                        ".bmp", ".tif", ".tiff", ".webp", ".dds"};

/// Whether its name ends in one of them, in any letter case.
bool hasExtension(const fs::path& path, const Extensions& extensions);

struct FolderEntry {
    fs::path path;
    bool isFolder = false;
};

/// A folder's folders and then its files of these kinds, each by name. Hidden ones are left out.
std::vector<FolderEntry> listFolder(const fs::path& folder, const Extensions& extensions);

/// The model or scene file `step` places on from `file` in its folder, or among the models of its archive,
/// going round; empty if there is no other.
fs::path neighborOf(const fs::path& file, int step);

/// A name for `file` that serves from any folder: its absolute path, or a demo's name as it is.
fs::path fromAnywhere(const fs::path& file);

/// The name of a file to write beside `file`, or beside its archive, with this extension in place of its own.
fs::path nameBeside(const fs::path& file, std::string_view extension);

/// Makes it, if it is not there, so that only the user can look into it.
void makePrivateFolder(const fs::path& folder);

/// `stem-001.extension` or the next such name that is free.
fs::path freeName(const fs::path& folder, const std::string& stem, std::string_view extension);

/// The newest first. The list is a convenience, so trouble with it is passed over.
std::vector<fs::path> recentFiles();
void rememberFile(const fs::path& file);

}  // namespace diptych
