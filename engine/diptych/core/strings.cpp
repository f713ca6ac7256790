#include "diptych/core/strings.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <numeric>

#include "diptych/core/unicode.hpp"

namespace diptych {
namespace {

constexpr std::size_t longestQuote = 120;

/// Levenshtein distance, a row at a time.
std::size_t editDistance(std::string_view a, std::string_view b) {
    std::vector<std::size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const char letter : a) {
        std::size_t diagonal = row[0]++;
        for (std::size_t j = 1; j < row.size(); ++j) {
            const std::size_t replaced = diagonal + (letter == b[j - 1] ? 0 : 1);
            diagonal = row[j];
            row[j] = std::min({replaced, row[j] + 1, row[j - 1] + 1});
        }
    }
    return row.back();
}

}  // namespace

std::string_view trimmed(std::string_view text) {
    const auto blank = [](char c) { return static_cast<unsigned char>(c) <= ' '; };
    while (!text.empty() && blank(text.front())) text.remove_prefix(1);
    while (!text.empty() && blank(text.back())) text.remove_suffix(1);
    return text;
}

std::string lowerCase(std::string_view text) {
    std::string result(text);
    for (char& c : result) {
        if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
    }
    return result;
}

std::string capitalized(std::string_view text) {
    std::string result(text);
    if (!result.empty() && result[0] >= 'a' && result[0] <= 'z') result[0] = static_cast<char>(result[0] - 'a' + 'A');
    return result;
}

std::vector<std::string_view> split(std::string_view text, std::string_view separators) {
    std::vector<std::string_view> pieces;
    for (std::size_t begin = text.find_first_not_of(separators); begin != std::string_view::npos;) {
        const std::size_t end = text.find_first_of(separators, begin);
        pieces.push_back(text.substr(begin, end - begin));
        begin = text.find_first_not_of(separators, end);
    }
    return pieces;
}

void replaceAll(std::string& text, std::string_view from, std::string_view to) {
    std::string result;
    std::size_t done = 0;
    for (std::size_t at = 0; (at = text.find(from, done)) != std::string::npos; done = at + from.size()) {
        result.append(text, done, at - done).append(to);
    }
    if (done > 0) text = result.append(text, done);
}

std::optional<double> parseNumber(std::string_view text) {
    if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
    double value = 0;
    const char* const last = text.data() + text.size();
    const auto [end, problem] = std::from_chars(text.data(), last, value);
    if (problem != std::errc() || end != last || !std::isfinite(value)) return std::nullopt;
    return value;
}

std::string printable(std::string_view text) {
    std::string shown;
    for (const char byte : validUtf8(text)) {
        const auto code = static_cast<unsigned char>(byte);
        // UTF-8 writes U+0080 to U+009F as C2 and then the code.
        const bool isC1 = shown.ends_with('\xC2') && code < 0xA0;
        if (isC1) shown.pop_back();
        if (isC1 || code < ' ' || code == 0x7F) {
            shown += fmt::format("\\u{:04x}", code);
        } else {
            shown += byte;
        }
    }
    return shown;
}

std::string quote(std::string_view text) {
    return fmt::format("'{}{}'", printable(text.substr(0, longestQuote)), text.size() > longestQuote ? "..." : "");
}

std::string_view nearestWord(std::string_view word, std::span<const std::string_view> known) {
    const std::string wanted = lowerCase(word.substr(0, longestQuote));
    const auto nearest =
        std::ranges::min_element(known, {}, [&](std::string_view other) { return editDistance(wanted, other); });
    return nearest == known.end() ? std::string_view() : *nearest;
}

std::string UniqueNames::add(std::string_view wanted, std::size_t number) {
    std::string name = validUtf8(wanted);
    while (!taken_.insert(name).second) name += fmt::format(" ({})", number);
    return name;
}

std::string joined(std::span<const std::string_view> words, std::string_view separator) {
    return fmt::format("{}", fmt::join(words, separator));
}

}  // namespace diptych
