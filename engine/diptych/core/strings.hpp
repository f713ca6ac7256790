#pragma once

#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace diptych {

std::string_view trimmed(std::string_view text);

/// Lowers A to Z only, as keywords and file extensions need.
std::string lowerCase(std::string_view text);

/// Raises its first letter, if that is from a to z.
std::string capitalized(std::string_view text);

/// The pieces between any of `separators`, without empty ones.
std::vector<std::string_view> split(std::string_view text, std::string_view separators = " \t");

void replaceAll(std::string& text, std::string_view from, std::string_view to);

/// The value of `text` if all of it is one finite number.
std::optional<double> parseNumber(std::string_view text);

/// `text` with nothing that a terminal would obey: each control code is spelt as in JSON, such as `\u001b`, and each
/// byte that is not UTF-8 is replaced.
std::string printable(std::string_view text);

/// Users' text as a message may show it: printable, in quotes, and cut short.
std::string quote(std::string_view text);

/// The one of `known` that is the fewest edits from `word`.
std::string_view nearestWord(std::string_view word, std::span<const std::string_view> known);

std::string joined(std::span<const std::string_view> words, std::string_view separator = ", ");

/// Scene files find parts and materials by name, so each must have one of its own that JSON can hold.
class UniqueNames {
public:
    /// A name that is taken gets `number` after it.
    std::string add(std::string_view wanted, std::size_t number);

private:
    std::set<std::string> taken_;
};

}  // namespace diptych
