#pragma once

#include <filesystem>
#include <fstream>
#include <span>
#include <string>
#include <string_view>

namespace diptych {

namespace fs = std::filesystem;

/// Opens a regular file of at most `limit` bytes. Anything else, such as a folder or a device, is an `Error`.
std::ifstream openFile(const fs::path& path, std::size_t limit);

std::string readFile(const fs::path& path, std::size_t limit);

/// Writes the whole file, or leaves what was there.
void writeFile(const fs::path& path, std::string_view bytes);

/// Throws if `output` could not be written, or is one of `inputs`. It is meant for before long work.
void checkOutput(const fs::path& output, std::span<const fs::path> inputs);

/// With its dot, in lower case.
std::string extensionOf(const fs::path& path);

}  // namespace diptych
