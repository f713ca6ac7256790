#pragma once

#include <string>

#include "diptych/core/error.hpp"
#include "diptych/core/image.hpp"
#include "diptych/core/limits.hpp"

namespace diptych {

/// An image file that has been read, but not decoded.
struct EncodedImage {
    std::string name;
    std::string bytes;

    [[nodiscard]] bool isPng() const { return bytes.starts_with("\x89PNG"); }
    [[nodiscard]] bool isJpeg() const { return bytes.starts_with("\xff\xd8"); }
    [[nodiscard]] bool isExr() const { return bytes.starts_with("\x76\x2f\x31\x01"); }
    [[nodiscard]] const unsigned char* data() const { return reinterpret_cast<const unsigned char*>(bytes.data()); }

    [[noreturn]] void fail(std::string_view cause) const { throw Error("{}: cannot be decoded ({})", name, cause); }

    /// A decoder calls this before it allocates.
    void checkSize(ivec2 size) const {
        if (size.x < 1 || size.y < 1) throw Error("{}: the image has no pixels", name);
        if (std::max(size.x, size.y) > limits::imageSide ||
            static_cast<double>(size.x) * size.y > limits::imagePixels) {
            throw Error("{}: {}x{} is over the limit of {} a side and {} megapixels", name, size.x, size.y,
                        limits::imageSide, limits::imagePixels / 1'000'000);
        }
    }
};

/// Rec. 601, by which JPEG and stb_image turn colours grey.
constexpr vec3 lumaWeights{0.299F, 0.587F, 0.114F};

// Scans come with huge textures in these two formats. Their own libraries are quicker than stb_image, which reads the
// rest, and they decode straight into the image, in half the memory.
Image8 decodeJpeg(const EncodedImage& file);
Image8 decodePng(const EncodedImage& file);
BasicImage<std::uint16_t> decodeGreyPng(const EncodedImage& file);

/// `rows` has the top one first, with 3 or 4 channels. Empty if memory ran out.
std::string encodePng(std::span<const std::uint8_t> rows, ivec2 size, int channels);

}  // namespace diptych
