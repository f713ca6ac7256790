#include "diptych/io/files/text.hpp"

#include <unicode/ucnv.h>
#include <unicode/unistr.h>

#include <algorithm>
#include <utility>

#include "diptych/core/error.hpp"
#include "diptych/core/limits.hpp"
#include "diptych/core/strings.hpp"
#include "diptych/io/files/statements.hpp"

namespace diptych {
namespace {

constexpr std::size_t blockBytes = limits::mebibyte;
constexpr std::size_t longestMark = 3;  ///< Of UTF-8, by which the first block may be short.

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

TextReader::TextReader(const fs::path& path, std::size_t limit) : name_(path.string()), source_(openFile(path, limit)) {
    ahead_ = nextBytes();
    UErrorCode status = U_ZERO_ERROR;
    int32_t markLength = 0;
    const char* const encoding =
        ucnv_detectUnicodeSignature(ahead_.data(), static_cast<int32_t>(ahead_.size()), &markLength, &status);
    ahead_.erase(0, static_cast<std::size_t>(markLength));
    if (encoding == nullptr || std::string_view(encoding) == "UTF-8") return;

    const std::string bytes = readFile(path, std::min(limit, 1024 * limits::mebibyte));
    ahead_.clear();
    icu::UnicodeString(&bytes[static_cast<std::size_t>(markLength)], static_cast<int32_t>(bytes.size()) - markLength,
                       encoding)
        .toUTF8String(ahead_);
    source_.reset();
}

double TextReader::fractionRead() const {
    return source_ ? static_cast<double>(source_->position()) / static_cast<double>(source_->listedSize() + 1)
                   : static_cast<double>(aheadUsed_) / static_cast<double>(ahead_.size() + 1);
}

std::string TextReader::nextBytes() {
    std::string bytes = ahead_.substr(aheadUsed_, blockBytes);
    aheadUsed_ += bytes.size();
    if (bytes.empty() && source_) {
        bytes.resize(blockBytes);
        bytes.resize(source_->read(bytes));
    }
    return bytes;
}

std::string TextReader::nextBlock() {
    std::string block = std::exchange(rest_, {});
    for (std::string more; !(more = nextBytes()).empty();) {
        if (block.size() > limits::lineBytes) {
            throw Error("{}: a statement is longer than the limit of {} MiB", name_,
                        limits::lineBytes / limits::mebibyte);
        }
        const bool isLast = more.size() + longestMark < blockBytes;
        if (std::exchange(endedInReturn_, more.ends_with('\r')) && more.starts_with('\n')) more.erase(0, 1);
        replaceAll(more, "\r\n", "\n");
        replaceAll(more, "\r", "\n");
        block += more;
        if (const std::size_t whole = isLast ? 0 : wholeStatements(block); whole > 0) {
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
