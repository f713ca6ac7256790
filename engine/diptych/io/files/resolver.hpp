#pragma once

#include <map>
#include <vector>

#include "diptych/io/files/files.hpp"
#include "diptych/io/files/old_names.hpp"

namespace diptych {

/// Finds the files that a model names, despite backslashes, wrong case, old encodings and paths on the author's
/// machine.
class Resolver {
public:
    /// Tries the name from each of `folders`, then ever shorter ends of it, then the usual texture folders.
    /// Returns an empty path unless that finds one file or one set of tiles, which keeps its token.
    fs::path find(std::string_view written, std::span<const fs::path> folders);

    /// The name, and why `find` may have missed it, for a warning.
    static std::string describeMiss(std::string_view written, std::span<const fs::path> folders);

private:
    enum class Match { WholeName, AsciiParts };

    struct Listing {
        std::multimap<std::string, fs::path> byFoldedName;
        OldNameIndex oldNames;
    };

    using Paths = std::vector<fs::path>;
    using Steps = std::span<const std::string_view>;

    /// All that fit in the first place where any does.
    Paths candidates(std::string_view written, std::span<const fs::path> folders);
    Paths search(Steps steps, std::span<const fs::path> folders, Match match);
    Paths follow(const fs::path& folder, Steps steps, Match match);
    Paths entriesFor(const fs::path& folder, std::string_view step, Match match);
    const Listing& listingOf(const fs::path& folder);

    std::map<fs::path, Listing> listings_;
};

}  // namespace diptych
