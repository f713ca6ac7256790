#include "diptych/core/unicode.hpp"

#include <unicode/normalizer2.h>
#include <unicode/unistr.h>

#include "diptych/core/error.hpp"

namespace diptych {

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

std::u32string codePoints(std::string_view text) {
    const icu::UnicodeString wide = icu::UnicodeString::fromUTF8(text);
    std::u32string points;
    for (int32_t at = 0; at < wide.length(); at = wide.moveIndex32(at, 1))
        points += static_cast<char32_t>(wide.char32At(at));
    return points;
}

}  // namespace diptych
