#pragma once

#include <map>
#include <vector>

#include "diptych/io/files/files.hpp"

namespace diptych {

/// Finds the files that a model names, despite backslashes, wrong case and paths on the author's machine.
class Resolver {
public:
    /// Tries the name from each of `folders`, then ever shorter ends of it, then the usual texture folders.
    /// Returns an empty path if that finds no regular file.
    fs::path find(std::string_view written, std::span<const fs::path> folders);

    /// The name, and why `find` may have missed it, for a warning.
    static std::string describeMiss(std::string_view written, std::span<const fs::path> folders);

private:
    fs::path follow(fs::path path, std::span<const std::string_view> steps);

    /// Each folder's entries by their folded names. An entry is empty where two differ only in case.
    std::map<fs::path, std::map<std::string, fs::path>> listings_;
};

}  // namespace diptych
