#include "diptych/core/unicode.hpp"

#include <unicode/normalizer2.h>
#include <unicode/unistr.h>

#include "diptych/core/error.hpp"

namespace diptych {
namespace {

std::string normalized(std::string_view text, const icu::Normalizer2* (*form)(UErrorCode&)) {
    UErrorCode status = U_ZERO_ERROR;
    const icu::Normalizer2* const normalizer = form(status);
    if (normalizer == nullptr) throw Error("ICU has no Unicode data: {}", u_errorName(status));
    std::string result;
    return normalizer->normalize(icu::UnicodeString::fromUTF8(text), status).toUTF8String(result);
}

}  // namespace

std::string foldedName(std::string_view name) {
    return normalized(name, icu::Normalizer2::getNFKCCasefoldInstance);
}

std::string composed(std::string_view text) {
    return normalized(text, icu::Normalizer2::getNFCInstance);
}

bool isUtf8(std::string_view text) {
    return validUtf8(text) == text;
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
