#pragma once

#include <memory>
#include <vector>

#include "diptych/io/files.hpp"

namespace diptych {

/// Reads a text file as UTF-8, in blocks of whole statements whose lines end in `\n`.
class TextReader {
public:
    TextReader(const fs::path& path, std::size_t limit);

    /// Empty at the end of the file.
    std::string nextBlock();
    [[nodiscard]] double fractionRead() const { return static_cast<double>(read_) / static_cast<double>(size_ + 1); }

private:
    std::string name_;
    std::unique_ptr<std::istream> stream_;
    std::string rest_;  ///< The start of a statement that the last block did not finish.
    std::size_t size_ = 0;
    std::size_t read_ = 0;
};

std::string readText(const fs::path& path, std::size_t limit);

/// A name without its case or its way of composing accents, neither of which Windows and macOS tell apart.
std::string foldedName(std::string_view name);

/// `text` with each byte that is not UTF-8 replaced, as JSON needs.
std::string validUtf8(std::string_view text);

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

}  // namespace diptych
