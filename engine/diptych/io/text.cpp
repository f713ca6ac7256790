#include "diptych/io/text.hpp"

#include <unicode/normalizer2.h>
#include <unicode/ucnv.h>
#include <unicode/unistr.h>

#include <algorithm>
#include <array>
#include <sstream>

#include "diptych/core/error.hpp"
#include "diptych/core/limits.hpp"
#include "diptych/core/strings.hpp"

namespace diptych {
namespace {

constexpr std::size_t blockBytes = limits::mebibyte;
constexpr std::string_view byteOrderMark = "\xEF\xBB\xBF";
constexpr std::string_view noBreakSpace = "\xC2\xA0";

void replaceAll(std::string& text, std::string_view from, std::string_view to) {
    std::string result;
    std::size_t done = 0;
    for (std::size_t at = 0; (at = text.find(from, done)) != std::string::npos; done = at + from.size()) {
        result.append(text, done, at - done).append(to);
    }
    if (done > 0) text = result.append(text, done);
}

bool continues(std::string_view line) {
    line = trimmed(line);
    // A comment may well end in a Windows path.
    return line.ends_with('\\') && line.find('#') == std::string_view::npos;
}

/// The length of the whole statements at the start of `text`.
std::size_t wholeStatements(std::string_view text) {
    for (std::size_t end = text.rfind('\n'); end != std::string_view::npos;) {
        const std::size_t previous = text.substr(0, end).rfind('\n');
        if (!continues(text.substr(previous + 1, end - previous))) return end + 1;
        end = previous;
    }
    return 0;
}

}  // namespace

TextReader::TextReader(const fs::path& path, std::size_t limit)
    : name_(path.string()),
      stream_(std::make_unique<std::ifstream>(openFile(path, limit))),
      size_(fs::file_size(path)) {
    std::array<char, 8> start{};
    const auto length = static_cast<int32_t>(stream_->read(start.data(), start.size()).gcount());
    UErrorCode status = U_ZERO_ERROR;
    int32_t markLength = 0;
    const char* const encoding = ucnv_detectUnicodeSignature(start.data(), length, &markLength, &status);
    stream_->clear();
    stream_->seekg(markLength);
    if (encoding == nullptr || std::string_view(encoding) == "UTF-8") return;

    const std::string bytes = readFile(path, std::min(limit, 1024 * limits::mebibyte));
    std::string text;
    icu::UnicodeString(&bytes[static_cast<std::size_t>(markLength)], static_cast<int32_t>(bytes.size()) - markLength,
                       encoding)
        .toUTF8String(text);
    size_ = text.size();
    stream_ = std::make_unique<std::istringstream>(std::move(text));
}

std::string TextReader::nextBlock() {
    std::string block = std::move(rest_);
    rest_.clear();
    while (stream_->good()) {
        if (block.size() > limits::lineBytes) {
            throw Error("{}: a statement is longer than the limit of {} MiB", name_,
                        limits::lineBytes / limits::mebibyte);
        }
        std::string more(blockBytes, '\0');
        more.resize(static_cast<std::size_t>(stream_->read(more.data(), blockBytes).gcount()));
        if (stream_->bad()) throw Error("{}: could not be read to its end", name_);
        if (more.ends_with('\r') && stream_->peek() == '\n') stream_->ignore();
        read_ += more.size();
        replaceAll(more, "\r\n", "\n");
        replaceAll(more, "\r", "\n");
        block += more;
        if (const std::size_t whole = stream_->good() ? wholeStatements(block) : 0; whole > 0) {
            rest_ = block.substr(whole);
            block.resize(whole);
            break;
        }
    }
    return block;
}

std::string readText(const fs::path& path, std::size_t limit) {
    TextReader reader(path, limit);
    std::string text;
    for (std::string block; !(block = reader.nextBlock()).empty();) text += block;
    return text;
}

std::string foldedName(std::string_view name) {
    UErrorCode status = U_ZERO_ERROR;
    const icu::Normalizer2* const folder = icu::Normalizer2::getNFKCCasefoldInstance(status);
    if (folder == nullptr) throw Error("ICU has no Unicode data: {}", u_errorName(status));
    std::string folded;
    return folder->normalize(icu::UnicodeString::fromUTF8(name), status).toUTF8String(folded);
}

std::string validUtf8(std::string_view text) {
    std::string valid;
    return icu::UnicodeString::fromUTF8(text).toUTF8String(valid);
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
