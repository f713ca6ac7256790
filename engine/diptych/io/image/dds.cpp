// A DDS file's first image at its full size. The offsets and numbers are those of DDS_HEADER and DXGI_FORMAT.
#include <bit>
#include <cstring>
#include <glm/gtc/packing.hpp>

#include "diptych/core/strings.hpp"
#include "diptych/io/image/blocks.hpp"
#include "diptych/io/image/codecs.hpp"
#include "diptych/io/image/pixels.hpp"

namespace diptych {
namespace {

enum Offset : std::size_t {
    Height = 12,
    Width = 16,
    FormatFlags = 80,
    FormatCode = 84,
    BitCount = 88,
    Masks = 92,
    HeaderEnd = 128,
    DxgiFormat = 128,
    Dx10HeaderEnd = 148,
};

enum FormatFlag : std::uint32_t { HasAlpha = 0x1, IsAlphaOnly = 0x2, HasCode = 0x4, IsRgb = 0x40, IsGrey = 0x20000 };

/// Integers of up to four bytes, in which each channel has the bits of a mask. Alpha's may be empty.
struct MaskedFormat {
    std::size_t bytes;
    uvec4 masks;
};

/// Four channels of one type.
enum class WideFormat { Words, Halves, Floats };

using Format = std::variant<BlockFormat, MaskedFormat, WideFormat>;

std::uint32_t numberAt(const EncodedImage& file, std::size_t offset) {
    return littleEndian(file.slice(offset, 4));
}

Format dxgiFormat(const EncodedImage& file) {
    const std::uint32_t number = numberAt(file, DxgiFormat);
    // A format's typeless, plain and sRGB forms are neighbours.
    const auto isIn = [&](std::uint32_t first, std::uint32_t last) { return number >= first && number <= last; };
    if (number == 2) return WideFormat::Floats;
    if (number == 10) return WideFormat::Halves;
    if (number == 11) return WideFormat::Words;
    if (isIn(23, 24)) return MaskedFormat{4, {0x3ff, 0xffc00, 0x3ff00000, 0xc0000000}};
    if (isIn(27, 29)) return MaskedFormat{4, {0xff, 0xff00, 0xff0000, 0xff000000}};
    if (number == 56) return MaskedFormat{2, {0xffff, 0xffff, 0xffff, 0}};
    if (isIn(60, 61) || number == 65) return MaskedFormat{1, {0xff, 0xff, 0xff, 0}};
    if (isIn(70, 72)) return bc1;
    if (isIn(73, 75)) return bc2;
    if (isIn(76, 78)) return bc3;
    if (isIn(79, 81)) return number == 81 ? signedBc4 : bc4;
    if (isIn(82, 84)) return number == 84 ? signedBc5 : bc5;
    if (number == 85) return MaskedFormat{2, {0xf800, 0x7e0, 0x1f, 0}};
    if (number == 87 || isIn(90, 91)) return MaskedFormat{4, {0xff0000, 0xff00, 0xff, 0xff000000}};
    if (number == 88 || isIn(92, 93)) return MaskedFormat{4, {0xff0000, 0xff00, 0xff, 0}};
    if (isIn(97, 99)) return bc7;
    file.fail(isIn(94, 96) ? "BC6H is not read" : fmt::format("DXGI format {} is not read", number));
}

Format codedFormat(const EncodedImage& file) {
    const std::string_view code = file.slice(FormatCode, 4);
    if (code == "DX10") return dxgiFormat(file);
    if (code == "DXT1") return bc1;
    if (code == "DXT3") return bc2;
    if (code == "DXT5") return bc3;
    if (code == "ATI1" || code == "BC4U") return bc4;
    if (code == "BC4S") return signedBc4;
    if (code == "ATI2" || code == "BC5U") return bc5;
    if (code == "BC5S") return signedBc5;
    // The rest are Direct3D 9's numbers.
    if (littleEndian(code) == 36) return WideFormat::Words;
    if (littleEndian(code) == 113) return WideFormat::Halves;
    if (littleEndian(code) == 116) return WideFormat::Floats;
    file.fail(fmt::format("the DDS format {} is not read", quote(code)));
}

Format maskedFormat(const EncodedImage& file) {
    const std::uint32_t flags = numberAt(file, FormatFlags);
    const std::uint32_t bits = numberAt(file, BitCount);
    if ((flags & (IsRgb | IsGrey | IsAlphaOnly)) == 0 || bits == 0 || bits > 32 || bits % 8 != 0)
        file.fail("its kind of DDS pixels is not read");
    uvec4 masks(numberAt(file, Masks), numberAt(file, Masks + 4), numberAt(file, Masks + 8),
                numberAt(file, Masks + 12));
    if ((flags & IsRgb) == 0) masks = {uvec3((flags & IsGrey) != 0 ? masks.r : masks.a), masks.a};
    if ((flags & HasAlpha) == 0) masks.a = 0;
    // Some writers give a grey image the masks of a wider pixel.
    if (bits == 8 && (flags & IsGrey) != 0 && masks.r > 0xff) masks = {0xff, 0xff, 0xff, 0};
    return MaskedFormat{bits / 8, masks};
}

class DdsReader {
public:
    explicit DdsReader(const EncodedImage& file)
        : file_(file), size_(file.checkedSize({numberAt(file, Width), numberAt(file, Height)})) {}

    DecodedImage operator()(const BlockFormat& format) const {
        const ivec2 grid = (size_ + 3) / 4;
        const std::string_view blocks = payload(grid, format.bytes);
        Image8 image(size_);
        parallelFor(static_cast<std::size_t>(grid.y), [&](std::size_t row) {
            std::size_t offset = row * static_cast<std::size_t>(grid.x) * format.bytes;
            const int top = size_.y - 1 - 4 * static_cast<int>(row);
            for (int x = 0; x < size_.x; x += 4, offset += format.bytes) {
                const TexelBlock texels = format.decode(blocks.substr(offset, format.bytes));
                for (int y = 0; y <= std::min(3, top); ++y)
                    std::copy_n(&texels[4 * static_cast<uint>(y)], std::min(4, size_.x - x), &image.at(x, top - y));
            }
        });
        return image;
    }

    DecodedImage operator()(const MaskedFormat& format) const {
        if (std::popcount(format.masks.r) > 8) return unmasked<std::uint16_t>(format);
        return unmasked<std::uint8_t>(format);
    }

    DecodedImage operator()(WideFormat format) const {
        if (format == WideFormat::Floats) return copied<vec4>(std::identity());
        if (format == WideFormat::Halves) return copied<Rgba16>([](Rgba16 halves) { return glm::unpackHalf(halves); });
        return copied<Rgba16>(std::identity());
    }

private:
    [[nodiscard]] std::string_view payload(ivec2 count, std::size_t bytesEach) const {
        const bool isDx10 = (numberAt(file_, FormatFlags) & HasCode) != 0 && file_.slice(FormatCode, 4) == "DX10";
        return file_.slice(isDx10 ? Dx10HeaderEnd : HeaderEnd,
                           static_cast<std::size_t>(count.x) * static_cast<std::size_t>(count.y) * bytesEach);
    }

    template <class Channel>
    [[nodiscard]] DecodedImage unmasked(const MaskedFormat& format) const {
        const std::string_view bytes = payload(size_, format.bytes);
        const dvec4 scale = double{fullValue<Channel>} / dvec4(max(format.masks, 1U));
        const dvec4 base(0, 0, 0, format.masks.a == 0 ? fullValue<Channel> : 0);
        return imageFromTop(size_, [&](std::size_t pixel) {
            const uvec4 bits = format.masks & littleEndian(bytes.substr(pixel * format.bytes, format.bytes));
            return glm::vec<4, Channel>(base + scale * dvec4(bits) + 0.5);
        });
    }

    template <class Stored, class Convert>
    [[nodiscard]] DecodedImage copied(const Convert& convert) const {
        const std::string_view bytes = payload(size_, sizeof(Stored));
        return imageFromTop(size_, [&](std::size_t pixel) {
            Stored stored{};
            std::memcpy(static_cast<void*>(&stored), &bytes[pixel * sizeof(Stored)], sizeof(Stored));
            return convert(stored);
        });
    }

    const EncodedImage& file_;
    ivec2 size_;
};

}  // namespace

DecodedImage decodeDds(const EncodedImage& file) {
    const bool hasCode = (numberAt(file, FormatFlags) & HasCode) != 0;
    return std::visit(DdsReader(file), hasCode ? codedFormat(file) : maskedFormat(file));
}

}  // namespace diptych
