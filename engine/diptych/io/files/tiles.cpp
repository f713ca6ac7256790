#include "diptych/io/files/tiles.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <optional>

#include "diptych/core/strings.hpp"
#include "diptych/core/unicode.hpp"

namespace diptych {
namespace {

constexpr int mostTilesASide = 100;

std::optional<int> wholeNumber(std::string_view text) {
    std::uint16_t number = 0;
    const char* const end = std::to_address(text.end());
    const std::from_chars_result result = std::from_chars(std::to_address(text.begin()), end, number);
    return result.ec == std::errc() && result.ptr == end ? std::optional<int>(number) : std::nullopt;
}

std::optional<ivec2> udimPlace(std::string_view text) {
    constexpr int first = 1001;
    constexpr int columns = 10;
    const std::optional<int> number = wholeNumber(text);
    if (!number || text.size() != 4) return std::nullopt;
    return ivec2((*number - first) % columns, (*number - first) / columns);
}

std::optional<ivec2> uvTilePlace(std::string_view text) {
    const std::size_t middle = text.find("_v");
    if (!text.starts_with('u') || middle == std::string_view::npos) return std::nullopt;
    const std::optional<int> u = wholeNumber(text.substr(1, middle - 1));
    const std::optional<int> v = wholeNumber(text.substr(middle + 2));
    return u && v ? std::optional(ivec2(*u, *v) - 1) : std::nullopt;
}

struct Numbering {
    std::string_view token;
    std::optional<ivec2> (*placeOf)(std::string_view text);
};
constexpr std::array numberings{Numbering{"<udim>", udimPlace}, Numbering{"<uvtile>", uvTilePlace}};

const Numbering* numberingOf(const fs::path& path) {
    const std::string name = lowerCase(path.filename().string());
    const auto* const found = std::ranges::find_if(
        numberings, [&](const Numbering& numbering) { return name.find(numbering.token) != std::string::npos; });
    return found == numberings.end() ? nullptr : found;
}

/// The place of the file `name`, if it is `pattern` with a number for the token.
std::optional<ivec2> placeOf(std::string_view name, std::string_view pattern, const Numbering& numbering) {
    const std::size_t token = pattern.find(numbering.token);
    if (token == std::string_view::npos || !name.starts_with(pattern.substr(0, token))) return std::nullopt;
    name.remove_prefix(token);
    const std::string_view after = pattern.substr(token + numbering.token.size());
    if (!name.ends_with(after)) return std::nullopt;
    name.remove_suffix(after.size());
    const std::optional<ivec2> place = numbering.placeOf(name);
    return place && *place == clamp(*place, 0, mostTilesASide - 1) ? place : std::nullopt;
}

}  // namespace

bool namesTiles(const fs::path& path) {
    return numberingOf(path) != nullptr;
}

std::vector<Tile> tilesOf(const fs::path& path) {
    const Numbering* const numbering = numberingOf(path);
    if (numbering == nullptr) return {};
    const std::string pattern = foldedName(path.filename().string());
    std::vector<Tile> tiles;
    for (const fs::path& name : listFolder(path.parent_path())) {
        const std::optional<ivec2> place = placeOf(foldedName(name.string()), pattern, *numbering);
        if (place && std::ranges::count(tiles, *place, &Tile::place) == 0)
            tiles.push_back({*place, path.parent_path() / name});
    }
    return tiles;
}

}  // namespace diptych
