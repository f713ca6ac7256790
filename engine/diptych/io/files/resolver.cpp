#include "diptych/io/files/resolver.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <functional>
#include <utility>

#include "diptych/core/strings.hpp"
#include "diptych/core/unicode.hpp"
#include "diptych/io/files/statements.hpp"
#include "diptych/io/files/tiles.hpp"

namespace diptych {
namespace {

constexpr std::array<std::string_view, 7> usualFolders{"textures", "texture",   "tex",        "maps",
                                                       "images",   "materials", "../textures"};
constexpr std::size_t deepestPath = 32;
/// Of the folders that could be meant, no more are followed, which bounds the search.
constexpr std::size_t mostCandidates = 64;

bool isFileOrTiles(const fs::path& path) {
    return isFile(path) || !tilesOf(path).empty();
}

/// In Shift JIS, Big5 and GBK, a backslash after a byte outside ASCII may be the second half of a character.
std::vector<std::string_view> stepsKeepingSecondBytes(std::string_view written) {
    std::vector<std::string_view> steps;
    for (const std::string_view step : split(written, "/\\")) {
        const bool continues =
            !steps.empty() && !isAscii(steps.back().back()) && *std::to_address(steps.back().end()) == '\\';
        if (continues) {
            steps.back() = {steps.back().begin(), step.end()};
        } else {
            steps.push_back(step);
        }
    }
    return steps;
}

}  // namespace

const Resolver::Listing& Resolver::listingOf(const fs::path& folder) {
    const auto [entry, isNew] = listings_.try_emplace(folder);
    Listing& listing = entry->second;
    if (!isNew) return listing;
    for (const fs::path& name : listFolder(folder)) {
        listing.byFoldedName.emplace(foldedName(name.string()), name);
        listing.oldNames.add(name.string());
    }
    return listing;
}

Resolver::Paths Resolver::entriesFor(const fs::path& folder, std::string_view step, Match match) {
    if (pathExists(folder / step) || namesTiles(step)) return {step};
    const Listing& listing = listingOf(folder);
    Paths entries;
    // Folding makes all broken bytes alike.
    if (isUtf8(step)) {
        const auto [first, last] = listing.byFoldedName.equal_range(foldedName(step));
        for (auto entry = first; entry != last; ++entry) entries.push_back(entry->second);
    }
    if (entries.empty() && match == Match::AsciiParts) entries = listing.oldNames.fitting(step);
    // People gzip all the files in a folder at once.
    if (const std::string packed = fmt::format("{}.gz", step); entries.empty() && isFile(folder / packed))
        entries.emplace_back(packed);
    return entries;
}

Resolver::Paths Resolver::follow(const fs::path& folder, Steps steps, Match match) {
    Paths reached{folder};
    for (const std::string_view step : steps) {
        reached.resize(std::min(reached.size(), mostCandidates));
        for (const fs::path& path : std::exchange(reached, {})) {
            for (const fs::path& entry : entriesFor(path, step, match)) reached.push_back(path / entry);
        }
    }
    std::erase_if(reached, std::not_fn(isFileOrTiles));
    return reached;
}

Resolver::Paths Resolver::search(Steps steps, std::span<const fs::path> folders, Match match) {
    if (steps.empty()) return {};
    for (std::size_t kept = std::min(steps.size(), deepestPath); kept > 0; --kept) {
        for (const fs::path& folder : folders) {
            if (Paths found = follow(folder, steps.last(kept), match); !found.empty()) return found;
        }
    }
    for (const fs::path& folder : folders) {
        for (const std::string_view usual : usualFolders) {
            std::vector<std::string_view> within = split(usual, "/");
            within.push_back(steps.back());
            if (Paths found = follow(folder, within, match); !found.empty()) return found;
        }
    }
    return {};
}

Resolver::Paths Resolver::candidates(std::string_view written, std::span<const fs::path> folders) {
    written = unquoted(written);
    if (written.starts_with("file://")) written.remove_prefix(7);
    if (fs::path(written).is_absolute() && isFileOrTiles(written)) return {written};

    const std::vector<std::string_view> steps = split(written, "/\\");
    Paths found = search(steps, folders, Match::WholeName);
    if (found.empty() && !isUtf8(written)) found = search(stepsKeepingSecondBytes(written), folders, Match::AsciiParts);
    if (found.empty()) found = search(steps, folders, Match::AsciiParts);
    return found;
}

fs::path Resolver::find(std::string_view written, std::span<const fs::path> folders) {
    const Paths found = candidates(written, folders);
    return found.size() == 1 ? found.front() : fs::path();
}

std::string Resolver::describeMiss(std::string_view written, std::span<const fs::path> folders) {
    const std::string name = quote(unquoted(written));
    // A new search lists the folders again, which would be slow for the many plain names that a model can miss.
    if (const Paths found = std::ranges::all_of(written, isAscii) ? Paths() : Resolver().candidates(written, folders);
        found.size() > 1) {
        const auto shown = [&](const fs::path& path) {
            return quote(path.lexically_relative(folders.front()).string());
        };
        return fmt::format(
            "{} is ambiguous: {} files fit its ASCII parts, such as {} and {}; name the right one in UTF-8", name,
            found.size(), shown(found[0]), shown(found[1]));
    }
    if (!isUtf8(written))
        return fmt::format("{} is missing; its name is not UTF-8, and no file fits its ASCII parts", name);
    const auto shown = [](const fs::path& folder) { return folder.empty() ? std::string(".") : folder.string(); };
    const std::string second = folders.front() == folders.back() ? "" : fmt::format(" and '{}'", shown(folders.back()));
    return fmt::format(
        "{} is missing; looked in '{}'{}, and in texture folders there, for one match in any letter case", name,
        shown(folders.front()), second);
}

}  // namespace diptych
