// libFuzzer's way into the image decoders; scripts/fuzz builds and runs it. Any bytes must decode or be an Error.
#include <cstdint>

#include "diptych/io/image/codecs.hpp"

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    // Images near the limits take seconds, and would starve the search.
    constexpr std::size_t mostPixels = 1 << 16;
    try {
        diptych::decodeImage({.name = "input", .bytes = {data, data + size}, .mostPixels = mostPixels});
    } catch (const diptych::Error&) {
        return 0;
    }
    return 0;
}
