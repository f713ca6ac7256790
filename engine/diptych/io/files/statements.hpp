#pragma once

#include <string>
#include <string_view>
#include <vector>

/// The syntax that OBJ and MTL share.
namespace diptych {

/// Walks the statements of OBJ or MTL text, joining continued lines.
class Statements {
public:
    explicit Statements(std::string_view text) : text_(text) {}

    /// Moves to the next statement or comment, if there is one.
    bool next();

    /// In lower case; a comment's starts with `#`.
    [[nodiscard]] std::string_view keyword() const { return keyword_; }
    /// What follows the keyword, trimmed. It may end in a comment, since names may hold `#`.
    [[nodiscard]] std::string_view arguments() const { return arguments_; }
    /// The statement's first line, from 1.
    [[nodiscard]] std::size_t line() const { return line_; }
    [[nodiscard]] std::size_t linesRead() const { return linesRead_; }
    /// Whether the text stops within this statement's line, as a file that was cut short does.
    [[nodiscard]] bool isUnfinished() const { return unfinished_; }

private:
    std::string_view takeLine();

    std::string_view text_;
    std::string_view keyword_;
    std::string_view arguments_;
    std::string joined_;
    std::string lowered_;
    std::size_t line_ = 0;
    std::size_t linesRead_ = 0;
    bool unfinished_ = false;
};

/// Drops the one NUL with which ZBrush ends a file. Any other marks a hole in a download, or another format.
std::string_view withoutClosingNul(std::string_view text);

/// A name without the quotes around it.
std::string_view unquoted(std::string_view name);

/// `text` up to a `#` that starts it or follows a blank.
std::string_view beforeComment(std::string_view text);

/// Splits a statement's numbers into words that `parseNumber` reads, without any comment. A comma is a decimal
/// mark within a word and a separator at its end.
std::vector<std::string> numberWords(std::string_view arguments);

/// Whether an unknown keyword is likely a remark or a program's own setting, and not data that was mistyped, broken
/// across lines or left undrawn.
bool seemsHarmless(std::string_view keyword);

/// Whether a backslash joins the next line to this one.
bool continues(std::string_view line);

}  // namespace diptych
