#include <png.h>

#include <bit>
#include <csetjmp>
#include <cstring>

#include "diptych/io/image/codecs.hpp"

namespace diptych {
namespace {

/// libpng's simple reader would apply a file's gamma, which spoils normal and roughness maps.
class PngReader {
public:
    explicit PngReader(const EncodedImage& file) : file_(file), unread_(file.bytes) {}
    PngReader(const PngReader&) = delete;
    PngReader& operator=(const PngReader&) = delete;
    ~PngReader() { png_destroy_read_struct(&png_, &info_, nullptr); }

    /// `convert` asks libpng for what turns any kind of pixel into a `Pixel`.
    template <class Pixel>
    BasicImage<Pixel> read(void (*convert)(png_structp)) {
        if (info_ == nullptr) throw std::bad_alloc();
        guarded([&] {
            png_set_read_fn(png_, this, readBytes);
            // Profiles, text and the like are passed over, so a flaw in them does no harm.
            png_set_keep_unknown_chunks(png_, PNG_HANDLE_CHUNK_NEVER, nullptr, -1);
            png_read_info(png_, info_);
        });
        const ivec2 size = file_.checkedSize({png_get_image_width(png_, info_), png_get_image_height(png_, info_)});

        BasicImage<Pixel> image(size);
        std::vector<png_bytep> rows;
        for (int y = size.y - 1; y >= 0; --y) rows.push_back(reinterpret_cast<png_bytep>(&image.at(0, y)));
        guarded([&] {
            convert(png_);
            png_read_image(png_, rows.data());
        });
        return image;
    }

private:
    /// An error jumps out of `calls`, so that must hold nothing with a destructor.
    template <class Calls>
    void guarded(const Calls& calls) {
        if (setjmp(png_jmpbuf(png_)) != 0) file_.fail(cause_);
        calls();
    }

    static void readBytes(png_structp png, png_bytep bytes, std::size_t count) {
        std::string_view& unread = static_cast<PngReader*>(png_get_io_ptr(png))->unread_;
        if (count > unread.size()) png_error(png, "the file is cut short");
        std::memcpy(bytes, unread.data(), count);
        unread.remove_prefix(count);
    }

    static void jumpOut(png_structp png, const char* cause) {
        static_cast<PngReader*>(png_get_error_ptr(png))->cause_ = cause;
        png_longjmp(png, 1);
    }

    static void ignoreWarning(png_structp /*png*/, const char* /*warning*/) {}

    const EncodedImage& file_;
    std::string_view unread_;
    std::string cause_;
    png_structp png_ = png_create_read_struct(PNG_LIBPNG_VER_STRING, this, jumpOut, ignoreWarning);
    png_infop info_ = png_create_info_struct(png_);
};

}  // namespace

Image8 decodePng(const EncodedImage& file) {
    return PngReader(file).read<Rgba8>([](png_structp png) {
        png_set_expand(png);
        png_set_strip_16(png);
        png_set_gray_to_rgb(png);
        png_set_add_alpha(png, 0xff, PNG_FILLER_AFTER);
    });
}

BasicImage<std::uint16_t> decodeGreyPng(const EncodedImage& file) {
    return PngReader(file).read<std::uint16_t>([](png_structp png) {
        png_set_expand_16(png);
        png_set_strip_alpha(png);
        png_set_rgb_to_gray(png, PNG_ERROR_ACTION_NONE, lumaWeights.r, lumaWeights.g);
        if (std::endian::native == std::endian::little) png_set_swap(png);
    });
}

std::string encodePng(std::span<const std::uint8_t> rows, ivec2 size, int channels) {
    png_image png{.version = PNG_IMAGE_VERSION,
                  .width = static_cast<uint>(size.x),
                  .height = static_cast<uint>(size.y),
                  .format = channels == 4 ? PNG_FORMAT_RGBA : PNG_FORMAT_RGB,
                  .flags = PNG_IMAGE_FLAG_FAST};
    std::string bytes(PNG_IMAGE_PNG_SIZE_MAX(png), '\0');
    png_alloc_size_t length = bytes.size();
    bytes.resize(png_image_write_to_memory(&png, bytes.data(), &length, 0, rows.data(), 0, nullptr) != 0 ? length : 0);
    return bytes;
}

}  // namespace diptych
