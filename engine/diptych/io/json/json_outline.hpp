#pragma once

#include <map>
#include <string>
#include <string_view>
#include <unordered_map>

namespace diptych {

/// A value's path is as in `objects[2].scale`; the root's is empty.
std::string memberPath(std::string_view parent, std::string_view key);
std::string elementPath(std::string_view parent, std::size_t index);

/// Each as it was written, by the path of the value that it stands beside or before.
using JsonComments = std::multimap<std::string, std::string>;

/// What the JSON library's values leave out.
struct JsonOutline {
    std::unordered_map<std::string, std::size_t> lines;  ///< By path.
    JsonComments comments;
};

/// Throws if `text` is not JSON, and for what the library would take in silence: deep nesting and repeated keys.
JsonOutline outlineJson(std::string_view text, const std::string& fileName);

}  // namespace diptych
