#include "diptych/io/document/written_path.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

#include "diptych/core/strings.hpp"
#include "diptych/core/unicode.hpp"
#include "diptych/scene/patterns.hpp"

namespace diptych {
namespace {

constexpr std::string_view escapedPrefix = "escaped:";

/// Readers take a backslash for a separator, and trim a setting's text.
bool readsBackAsItIs(const std::string& text) {
    return validUtf8(text) == text && text.find('\\') == std::string::npos && trimmed(text) == text;
}

std::string escape(std::string_view text) {
    std::string escaped(escapedPrefix);
    for (const char c : text) {
        const auto byte = static_cast<unsigned char>(c);
        escaped += byte > ' ' && byte < 127 && c != '%' && c != '\\' ? std::string(1, c) : fmt::format("%{:02X}", byte);
    }
    return escaped;
}

std::string unescape(std::string_view text) {
    std::string bytes;
    while (!text.empty()) {
        unsigned char byte = 0;
        const bool isEscape = text.size() >= 3 && text.front() == '%' &&
                              std::from_chars(text.data() + 1, text.data() + 3, byte, 16).ptr == text.data() + 3;
        bytes += isEscape ? static_cast<char>(byte) : text.front();
        text.remove_prefix(isEscape ? 3 : 1);
    }
    return bytes;
}

}  // namespace

std::string writePath(const fs::path& path, const fs::path& folder) {
    fs::path file = fs::absolute(path);
    // The file itself may be a link, and a model finds its materials beside the link.
    if (!folder.empty()) file = (fs::proximate(file.parent_path(), folder) / file.filename()).lexically_normal();
    const std::string text = file.generic_string();
    if (!readsBackAsItIs(text)) return escape(text);
    return text.starts_with(patternPrefix) || text.starts_with(escapedPrefix) ? "./" + text : text;
}

fs::path readPath(std::string written, const fs::path& folder) {
    if (written.starts_with(escapedPrefix)) return folder / unescape(written.substr(escapedPrefix.size()));
    // Scene files travel between systems, so a backslash is a separator.
    if (!pathExists(folder / written)) std::ranges::replace(written, '\\', '/');
    return folder / written;
}

}  // namespace diptych
