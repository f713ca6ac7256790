#pragma once

#include <string>
#include <string_view>

namespace diptych {

/// A name without its case or its way of composing accents, neither of which Windows and macOS tell apart.
std::string foldedName(std::string_view name);

/// `text` with each letter and its accents as one character, where Unicode has one.
std::string composed(std::string_view text);

constexpr bool isAscii(char byte) {
    return static_cast<unsigned char>(byte) < 0x80;
}

bool isUtf8(std::string_view text);

/// `text` with each byte that is not UTF-8 replaced.
std::string validUtf8(std::string_view text);

std::u32string codePoints(std::string_view text);

}  // namespace diptych
