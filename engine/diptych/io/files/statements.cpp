#include "diptych/io/files/statements.hpp"

#include <algorithm>
#include <array>

#include "diptych/core/strings.hpp"

namespace diptych {
namespace {

constexpr std::string_view byteOrderMark = "\xEF\xBB\xBF";
constexpr std::string_view noBreakSpace = "\xC2\xA0";

}  // namespace

bool continues(std::string_view line) {
    line = trimmed(line);
    // A comment may well end in a Windows path.
    return line.ends_with('\\') && line.find('#') == std::string_view::npos;
}

std::string_view Statements::takeLine() {
    const std::size_t end = text_.find('\n');
    unfinished_ = end == std::string_view::npos;
    const std::string_view line = text_.substr(0, end);
    text_.remove_prefix(unfinished_ ? text_.size() : end + 1);
    ++linesRead_;
    return trimmed(line);
}

bool Statements::next() {
    std::string_view statement;
    while (statement.empty()) {
        if (text_.empty()) return false;
        statement = takeLine();
        line_ = linesRead_;
        if (statement.ends_with('\\') || statement.find('\xC2') != std::string_view::npos ||
            statement.starts_with('\xEF')) {
            for (joined_.clear(); continues(statement); statement = text_.empty() ? "" : takeLine()) {
                joined_.append(trimmed(statement.substr(0, statement.size() - 1))).push_back(' ');
            }
            joined_.append(statement);
            // Joined files have marks in the middle, and text pasted from a web page has no-break spaces.
            replaceAll(joined_, byteOrderMark, "");
            replaceAll(joined_, noBreakSpace, " ");
            statement = trimmed(joined_);
        }
    }
    std::size_t length = 0;
    bool hasCapitals = false;
    for (; length < statement.size() && static_cast<unsigned char>(statement[length]) > ' '; ++length) {
        hasCapitals = hasCapitals || statement[length] <= 'Z';
    }
    keyword_ = statement.substr(0, length);
    if (hasCapitals) keyword_ = lowered_ = lowerCase(keyword_);
    arguments_ = trimmed(statement.substr(length));
    return true;
}

std::string_view withoutClosingNul(std::string_view text) {
    const std::size_t last = text.find_last_not_of(" \t\r\n");
    return last != std::string_view::npos && text[last] == '\0' ? text.substr(0, last) : text;
}

std::string_view unquoted(std::string_view name) {
    const bool quoted = name.size() >= 2 && name.front() == name.back() && (name[0] == '"' || name[0] == '\'');
    return quoted && name.find(name[0], 1) == name.size() - 1 ? name.substr(1, name.size() - 2) : name;
}

std::string_view beforeComment(std::string_view text) {
    if (text.starts_with('#')) return {};
    const std::size_t closingQuote = text.starts_with('"') ? text.find('"', 1) : 0;
    return trimmed(text.substr(0, std::min(text.find(" #", closingQuote), text.find("\t#", closingQuote))));
}

bool seemsHarmless(std::string_view keyword) {
    constexpr std::array<std::string_view, 5> starts{"map_k", "newmtl", "usemtl", "mtllib", "call"};
    return keyword.find_first_of("0123456789") > 2 &&
           std::ranges::none_of(starts, [&](std::string_view start) { return keyword.starts_with(start); });
}

std::vector<std::string> numberWords(std::string_view arguments) {
    std::string text(arguments.substr(0, arguments.find('#')));
    replaceAll(text, "\xE2\x88\x92", "-");  // the typographer's minus
    std::vector<std::string> words;
    for (std::string_view word : split(text, " \t\v\f")) {
        if (word.ends_with(',')) word.remove_suffix(1);
        if (word.empty()) continue;
        std::string& number = words.emplace_back(word);
        // "1,234.5" and "1,2,3" are left as they are, and so are refused.
        if (std::ranges::count(number, ',') == 1 && number.find('.') == std::string::npos) replaceAll(number, ",", ".");
    }
    return words;
}

}  // namespace diptych
