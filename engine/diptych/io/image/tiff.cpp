#include <tiffio.h>

#include <array>
#include <cstdio>
#include <cstring>
#include <glm/gtc/packing.hpp>
#include <memory>

#include "diptych/io/image/codecs.hpp"
#include "diptych/io/image/pixels.hpp"

namespace diptych {
namespace {

/// A file in memory, open in libtiff, whose complaints are kept rather than printed.
class TiffFile {
public:
    explicit TiffFile(const EncodedImage& file) : file_(file) {
        const std::unique_ptr<TIFFOpenOptions, void (*)(TIFFOpenOptions*)> options(TIFFOpenOptionsAlloc(),
                                                                                   TIFFOpenOptionsFree);
        if (!options) throw std::bad_alloc();
        TIFFOpenOptionsSetErrorHandlerExtR(options.get(), keepError, this);
        TIFFOpenOptionsSetWarningHandlerExtR(options.get(), keepError, nullptr);
        TIFFOpenOptionsSetMaxSingleMemAlloc(options.get(), limits::imageBytes);
        const auto write = [](thandle_t, void*, tmsize_t) { return tmsize_t{0}; };
        const auto close = [](thandle_t) { return 0; };
        const auto size = [](thandle_t self) { return toff_t{static_cast<TiffFile*>(self)->file_.bytes.size()}; };
        tiff_.reset(
            TIFFClientOpenExt("TIFF", "r", this, read, write, seek, close, size, nullptr, nullptr, options.get()));
        check(tiff_ != nullptr);
    }
    TiffFile(const TiffFile&) = delete;
    TiffFile& operator=(const TiffFile&) = delete;

    [[nodiscard]] TIFF* handle() const { return tiff_.get(); }

    template <class Value = std::uint16_t>
    [[nodiscard]] Value field(ttag_t tag, Value absent = 0) const {
        TIFFGetFieldDefaulted(handle(), tag, &absent);
        return absent;
    }

    [[nodiscard]] ivec2 sizeFrom(ttag_t width, ttag_t height) const {
        return file_.checkedSize({field<std::uint32_t>(width), field<std::uint32_t>(height)});
    }

    [[nodiscard]] std::size_t mostPixels() const { return file_.mostPixels; }

    void check(bool isSound) const {
        if (isSound) return;
        if (isOverrun_) file_.failAsCutShort();
        file_.fail(error_.front() != '\0' ? error_.data() : "a damaged TIFF image");
    }

private:
    static tmsize_t read(thandle_t handle, void* destination, tmsize_t count) {
        TiffFile& self = *static_cast<TiffFile*>(handle);
        const std::string& bytes = self.file_.bytes;
        const std::size_t given = bytes.copy(static_cast<char*>(destination), static_cast<std::size_t>(count),
                                             std::min<std::size_t>(self.offset_, bytes.size()));
        self.offset_ += given;
        self.isOverrun_ = self.isOverrun_ || std::cmp_less(given, count);
        return static_cast<tmsize_t>(given);
    }

    static toff_t seek(thandle_t handle, toff_t offset, int origin) {
        TiffFile& self = *static_cast<TiffFile*>(handle);
        if (origin == SEEK_CUR) offset += self.offset_;
        if (origin == SEEK_END) offset += self.file_.bytes.size();
        return self.offset_ = offset;
    }

    [[gnu::format(printf, 4, 0)]] static int keepError(TIFF* /*tiff*/, void* user, const char* /*module*/,
                                                       const char* format, va_list arguments) {
        if (auto* const self = static_cast<TiffFile*>(user)) {
            std::vsnprintf(self->error_.data(), self->error_.size(), format, arguments);
            std::ranges::replace(self->error_, '\n', ' ');
        }
        return 1;
    }

    const EncodedImage& file_;
    toff_t offset_ = 0;
    bool isOverrun_ = false;
    std::array<char, 160> error_{};
    std::unique_ptr<TIFF, void (*)(TIFF*)> tiff_{nullptr, TIFFClose};
};

/// How grey or RGB samples lie in a file's pieces, which are strips or tiles.
struct Layout {
    ivec2 size;
    ivec2 pieceSize;
    int samplesInPiece;  ///< For each pixel: all of them, or one where each channel has pieces of its own.
    int channels;        ///< Those that are used: the colours and any alpha.
    bool isPremultiplied;
};

Layout layoutOf(const TiffFile& tiff, ivec2 size, int colors) {
    const int samples = tiff.field(TIFFTAG_SAMPLESPERPIXEL);
    tiff.check(samples >= colors);
    std::uint16_t extraCount = 0;
    const std::uint16_t* extras = nullptr;
    TIFFGetFieldDefaulted(tiff.handle(), TIFFTAG_EXTRASAMPLES, &extraCount, &extras);
    const auto stripRows = std::min(tiff.field<std::uint32_t>(TIFFTAG_ROWSPERSTRIP), static_cast<uint>(size.y));
    tiff.check(stripRows > 0);
    return {.size = size,
            .pieceSize = TIFFIsTiled(tiff.handle()) != 0 ? tiff.sizeFrom(TIFFTAG_TILEWIDTH, TIFFTAG_TILELENGTH)
                                                         : ivec2(size.x, stripRows),
            .samplesInPiece = tiff.field(TIFFTAG_PLANARCONFIG) == PLANARCONFIG_SEPARATE ? 1 : samples,
            .channels = std::min(samples, colors + 1),
            .isPremultiplied = samples > colors && extraCount > 0 && extras[0] == EXTRASAMPLE_ASSOCALPHA};
}

/// Decodes the piece at `corner` that starts with channel `plane`, and copies its samples into `image`.
template <class Channel>
void readPiece(const TiffFile& tiff, const Layout& layout, ivec2 corner, int plane, std::span<Channel> piece,
               BasicImage<glm::vec<4, Channel>>& image) {
    TIFF* const handle = tiff.handle();
    const uvec2 at(corner);
    const auto sample = static_cast<std::uint16_t>(plane);
    const auto room = static_cast<tmsize_t>(piece.size_bytes());
    const tmsize_t given =
        TIFFIsTiled(handle) != 0
            ? TIFFReadEncodedTile(handle, TIFFComputeTile(handle, at.x, at.y, 0, sample), piece.data(), room)
            : TIFFReadEncodedStrip(handle, TIFFComputeStrip(handle, at.y, sample), piece.data(), room);
    const ivec2 used = min(layout.pieceSize, layout.size - corner);
    const std::ptrdiff_t rowSamples = std::ptrdiff_t{layout.pieceSize.x} * layout.samplesInPiece;
    tiff.check(given >= used.y * rowSamples * static_cast<std::ptrdiff_t>(sizeof(Channel)));
    const int count = std::min(layout.samplesInPiece, layout.channels);
    for (int y = 0; y < used.y; ++y) {
        const Channel* from = piece.data() + y * rowSamples;
        for (int x = 0; x < used.x; ++x, from += layout.samplesInPiece)
            std::copy_n(from, count, &image.at(corner.x + x, corner.y + y)[plane]);
    }
}

/// Grey and RGB are read as they are stored: libtiff's own conversion drops to 8 bits, and multiplies by alpha.
template <class Channel>
BasicImage<glm::vec<4, Channel>> readSamples(const TiffFile& tiff, const Layout& layout) {
    const std::size_t pieceSamples = static_cast<std::size_t>(layout.pieceSize.x) *
                                     static_cast<std::size_t>(layout.pieceSize.y) *
                                     static_cast<std::size_t>(layout.samplesInPiece);
    tiff.check(pieceSamples * sizeof(Channel) <= tiff.mostPixels() * sizeof(vec4));
    std::vector<Channel> piece(pieceSamples);
    BasicImage<glm::vec<4, Channel>> image(layout.size);
    for (int plane = 0; plane < layout.channels; plane += layout.samplesInPiece) {
        for (int y = 0; y < layout.size.y; y += layout.pieceSize.y) {
            for (int x = 0; x < layout.size.x; x += layout.pieceSize.x)
                readPiece<Channel>(tiff, layout, {x, y}, plane, piece, image);
        }
    }
    return image;
}

template <class Channel>
BasicImage<glm::vec<4, Channel>> readIntegers(const TiffFile& tiff, const Layout& layout) {
    auto image = readSamples<Channel>(tiff, layout);
    constexpr uint full = fullValue<Channel>;
    for (glm::vec<4, Channel>& pixel : image.pixels()) {
        pixel = asRgba(pixel, layout.channels);
        const uint alpha = pixel.a;
        if (layout.isPremultiplied && alpha > 0) pixel = {min((uvec3(pixel) * full + alpha / 2) / alpha, full), alpha};
    }
    return image;
}

Image readFloats(const TiffFile& tiff, const Layout& layout, int bits) {
    Image image;
    if (bits == 32) {
        image = readSamples<float>(tiff, layout);
    } else {
        const Image16 halves = readSamples<std::uint16_t>(tiff, layout);
        image = Image(layout.size);
        std::ranges::transform(halves.pixels(), image.pixels().begin(), [](Rgba16 p) { return glm::unpackHalf(p); });
    }
    for (vec4& pixel : image.pixels()) {
        pixel = asRgba(pixel, layout.channels);
        if (!layout.isPremultiplied) pixel *= vec4(vec3(pixel.a), 1);
    }
    return image;
}

/// Palettes, inks, YCbCr, Lab and small depths.
Image8 readThroughLibtiff(const TiffFile& tiff, ivec2 size) {
    Image8 image(size);
    std::vector<std::uint32_t> packed(image.pixels().size());
    constexpr int stopOnError = 1;
    tiff.check(TIFFReadRGBAImageOriented(tiff.handle(), static_cast<uint>(size.x), static_cast<uint>(size.y),
                                         packed.data(), tiff.field(TIFFTAG_ORIENTATION), stopOnError) != 0);
    std::ranges::transform(packed, image.pixels().begin(), [](std::uint32_t abgr) {
        return Rgba8(TIFFGetR(abgr), TIFFGetG(abgr), TIFFGetB(abgr), TIFFGetA(abgr));
    });
    return image;
}

/// The file's first row is row 0.
DecodedImage readAsStored(const TiffFile& tiff) {
    const ivec2 size = tiff.sizeFrom(TIFFTAG_IMAGEWIDTH, TIFFTAG_IMAGELENGTH);
    const int photometric = tiff.field<std::uint16_t>(TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_MINISBLACK);
    const int bits = tiff.field(TIFFTAG_BITSPERSAMPLE);
    const int format = tiff.field(TIFFTAG_SAMPLEFORMAT);
    if (photometric == PHOTOMETRIC_MINISBLACK || photometric == PHOTOMETRIC_RGB) {
        const Layout layout = layoutOf(tiff, size, photometric == PHOTOMETRIC_RGB ? 3 : 1);
        if (format == SAMPLEFORMAT_IEEEFP && (bits == 16 || bits == 32)) return readFloats(tiff, layout, bits);
        if (format == SAMPLEFORMAT_UINT && bits == 8) return readIntegers<std::uint8_t>(tiff, layout);
        if (format == SAMPLEFORMAT_UINT && bits == 16) return readIntegers<std::uint16_t>(tiff, layout);
    }
    return readThroughLibtiff(tiff, size);
}

/// An orientation names the sides on which the first row and the first column lie.
template <class Pixel>
BasicImage<Pixel> upright(BasicImage<Pixel> image, int orientation) {
    if (orientation >= ORIENTATION_LEFTTOP) {
        BasicImage<Pixel> transposed({image.height(), image.width()});
        for (int y = 0; y < image.height(); ++y) {
            for (int x = 0; x < image.width(); ++x) transposed.at(y, x) = image.at(x, y);
        }
        image = std::move(transposed);
        orientation -= ORIENTATION_LEFTTOP - ORIENTATION_TOPLEFT;
    }
    const bool startsAtTop = orientation == ORIENTATION_TOPLEFT || orientation == ORIENTATION_TOPRIGHT;
    const bool startsAtRight = orientation == ORIENTATION_TOPRIGHT || orientation == ORIENTATION_BOTRIGHT;
    const auto row = [&](int y) { return std::span(&image.at(0, y), static_cast<std::size_t>(image.width())); };
    for (int y = 0; startsAtTop && y < image.height() / 2; ++y)
        std::ranges::swap_ranges(row(y), row(image.height() - 1 - y));
    for (int y = 0; startsAtRight && y < image.height(); ++y) std::ranges::reverse(row(y));
    return image;
}

}  // namespace

DecodedImage decodeTiff(const EncodedImage& file) {
    const TiffFile tiff(file);
    if (tiff.field(TIFFTAG_SAMPLEFORMAT) == SAMPLEFORMAT_INT) file.fail("its samples are signed integers");
    const int orientation = tiff.field(TIFFTAG_ORIENTATION);
    return std::visit([&](auto image) -> DecodedImage { return upright(std::move(image), orientation); },
                      readAsStored(tiff));
}

}  // namespace diptych
