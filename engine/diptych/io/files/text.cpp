#include "diptych/io/files/text.hpp"

#include <unicode/ucnv.h>
#include <unicode/unistr.h>

#include <algorithm>
#include <array>
#include <sstream>

#include "diptych/core/error.hpp"
#include "diptych/core/limits.hpp"
#include "diptych/core/strings.hpp"
#include "diptych/io/files/statements.hpp"

namespace diptych {
namespace {

constexpr std::size_t blockBytes = limits::mebibyte;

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

}  // namespace diptych
