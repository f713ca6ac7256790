#include "diptych/io/files/resolver.hpp"

#include <fmt/format.h>

#include <array>

#include "diptych/core/strings.hpp"
#include "diptych/core/unicode.hpp"
#include "diptych/io/files/statements.hpp"

namespace diptych {
namespace {

constexpr std::array<std::string_view, 7> usualFolders{"textures", "texture",   "tex",        "maps",
                                                       "images",   "materials", "../textures"};
constexpr std::size_t deepestPath = 32;

}  // namespace

fs::path Resolver::follow(fs::path path, std::span<const std::string_view> steps) {
    for (const std::string_view step : steps) {
        if (pathExists(path / step)) {
            path /= step;
            continue;
        }
        const auto [listing, isNew] = listings_.try_emplace(path);
        for (const fs::path& name : isNew ? listFolder(path) : std::vector<fs::path>()) {
            const auto [known, isOnly] = listing->second.try_emplace(foldedName(name.string()), name);
            if (!isOnly) known->second.clear();
        }
        const auto match = listing->second.find(foldedName(step));
        if (match == listing->second.end() || match->second.empty()) return {};
        path /= match->second;
    }
    return isFile(path) ? path : fs::path();
}

fs::path Resolver::find(std::string_view written, std::span<const fs::path> folders) {
    written = unquoted(written);
    if (written.starts_with("file://")) written.remove_prefix(7);
    if (fs::path(written).is_absolute() && isFile(written)) return written;

    const std::vector<std::string_view> steps = split(written, "/\\");
    if (steps.empty()) return {};
    for (std::size_t kept = std::min(steps.size(), deepestPath); kept > 0; --kept) {
        for (const fs::path& folder : folders) {
            if (fs::path found = follow(folder, std::span(steps).last(kept)); !found.empty()) return found;
        }
    }
    for (const fs::path& folder : folders) {
        for (const std::string_view usual : usualFolders) {
            std::vector<std::string_view> within = split(usual, "/");
            within.push_back(steps.back());
            if (fs::path found = follow(folder, within); !found.empty()) return found;
        }
    }
    return {};
}

std::string Resolver::describeMiss(std::string_view written, std::span<const fs::path> folders) {
    const std::string name = quote(unquoted(written));
    if (validUtf8(written) != written)
        return fmt::format("{} is missing; its name is not UTF-8, so save the file that names it as UTF-8", name);
    const auto shown = [](const fs::path& folder) { return folder.empty() ? std::string(".") : folder.string(); };
    const std::string second = folders.front() == folders.back() ? "" : fmt::format(" and '{}'", shown(folders.back()));
    return fmt::format(
        "{} is missing; looked in '{}'{}, and in texture folders there, for one match in any letter case", name,
        shown(folders.front()), second);
}

}  // namespace diptych
