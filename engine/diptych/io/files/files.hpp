#pragma once

#include <filesystem>
#include <fstream>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "diptych/io/files/byte_source.hpp"

namespace diptych {

namespace fs = std::filesystem;

/// Opens a file of at most `limit` bytes, on disk or in a .zip (see archive.hpp). A .gz reads as its contents.
std::unique_ptr<ByteSource> openFile(const fs::path& path, std::size_t limit);

std::string readFile(const fs::path& path, std::size_t limit);

/// Opens a regular file as it is stored. Anything else, such as a folder or a device, is an `Error`.
std::ifstream openOnDisk(const fs::path& path);

// These see into archives too, and never throw.
bool isFile(const fs::path& path);
bool isFolder(const fs::path& path);
bool pathExists(const fs::path& path);
/// The names of its files and folders, in order.
std::vector<fs::path> listFolder(const fs::path& folder);

/// Writes the whole file, or leaves what was there.
void writeFile(const fs::path& path, std::string_view bytes);

/// Throws if `output` could not be written, or is one of `inputs`. It is meant for before long work.
void checkOutput(const fs::path& output, std::span<const fs::path> inputs);

/// With its dot, in lower case.
std::string extensionOf(const fs::path& path);

/// `path` without any .gz at its end.
fs::path unpackedName(const fs::path& path);

}  // namespace diptych
