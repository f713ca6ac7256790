#pragma once

#include <string>
#include <utility>
#include <variant>

#include "diptych/core/error.hpp"
#include "diptych/core/image.hpp"
#include "diptych/core/limits.hpp"

namespace diptych {

/// An image file that has been read, but not decoded.
struct EncodedImage {
    std::string name;
    std::string bytes;
    std::size_t mostPixels = limits::imagePixels;

    [[nodiscard]] const unsigned char* data() const { return reinterpret_cast<const unsigned char*>(bytes.data()); }

    [[noreturn]] void fail(std::string_view cause) const { throw Error("{}: cannot be decoded ({})", name, cause); }

    [[noreturn]] void failAsCutShort() const { fail("the file is cut short"); }

    /// The `count` bytes at `offset`, which must all be there.
    [[nodiscard]] std::string_view slice(std::size_t offset, std::size_t count) const {
        if (offset > bytes.size() || count > bytes.size() - offset) failAsCutShort();
        return std::string_view(bytes).substr(offset, count);
    }

    /// A download that stopped can leave zeros in place of the rest. Few formats can tell them from black.
    [[nodiscard]] bool endsInZeros() const { return bytes.ends_with(std::string(32, '\0')); }

    /// A decoder calls this before it allocates.
    [[nodiscard]] ivec2 checkedSize(glm::i64vec2 size) const {
        if (size.x < 1 || size.y < 1) throw Error("{}: the image has no pixels", name);
        if (std::max(size.x, size.y) > limits::imageSide || std::cmp_greater(size.x * size.y, mostPixels)) {
            throw Error("{}: {}x{} is over the limit of {} a side and {} megapixels", name, size.x, size.y,
                        limits::imageSide, mostPixels / 1'000'000);
        }
        return size;
    }
};

/// Rec. 601, by which JPEG and stb_image turn colours grey.
constexpr vec3 lumaWeights{0.299F, 0.587F, 0.114F};

using Rgba16 = glm::vec<4, std::uint16_t>;
using Image16 = BasicImage<Rgba16>;

/// Pixels at the depth that their file has. Integers are encoded as in a PNG, and floats are linear.
using DecodedImage = std::variant<Image8, Image16, Image>;

/// Tells the format by the contents. A file that is damaged, cut short or past the limits is an `Error`.
DecodedImage decodeImage(const EncodedImage& file);

// Scans come with huge textures in these two formats. Their own libraries are quicker than stb_image, and they decode
// straight into the image, in half the memory.
Image8 decodeJpeg(const EncodedImage& file);
Image8 decodePng(const EncodedImage& file);
BasicImage<std::uint16_t> decodeGreyPng(const EncodedImage& file);

DecodedImage decodeDds(const EncodedImage& file);
Image decodeExr(const EncodedImage& file);
DecodedImage decodePnm(const EncodedImage& file);
DecodedImage decodeTiff(const EncodedImage& file);
Image8 decodeWebp(const EncodedImage& file);
/// BMP, GIF, HDR, PSD and TGA.
DecodedImage decodeWithStb(const EncodedImage& file);

std::string encodeExr(const Image& image, bool withAlpha);

/// `rows` has the top one first, with 3 or 4 channels. Empty if memory ran out.
std::string encodePng(std::span<const std::uint8_t> rows, ivec2 size, int channels);

}  // namespace diptych
