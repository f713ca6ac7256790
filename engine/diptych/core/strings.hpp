#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace diptych {

std::string_view trimmed(std::string_view text);

/// Lowers A to Z only, as keywords and file extensions need.
std::string lowerCase(std::string_view text);

/// The pieces between any of `separators`, without empty ones.
std::vector<std::string_view> split(std::string_view text, std::string_view separators = " \t");

/// The value of `text` if all of it is one finite number.
std::optional<double> parseNumber(std::string_view text);

/// Users' text as a message may show it: in quotes, cut short, and with no control characters.
std::string quote(std::string_view text);

/// The one of `known` that is the fewest edits from `word`.
std::string_view nearestWord(std::string_view word, std::span<const std::string_view> known);

std::string joined(std::span<const std::string_view> words, std::string_view separator = ", ");

}  // namespace diptych
