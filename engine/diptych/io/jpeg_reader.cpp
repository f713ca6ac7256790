#include "diptych/io/jpeg_reader.hpp"

#include <jerror.h>

#include <array>

#include "diptych/core/error.hpp"

namespace diptych {
namespace {

[[noreturn]] void jumpOut(j_common_ptr jpeg) {
    std::longjmp(*static_cast<std::jmp_buf*>(jpeg->client_data), 1);
}

/// libjpeg only warns where data is missing, and paints it grey. Cameras and exporters do leave harmless oddities.
void judgeMessage(j_common_ptr jpeg, int level) {
    constexpr std::array harmless{JWRN_EXTRANEOUS_DATA, JWRN_JFIF_MAJOR, JWRN_ADOBE_XFORM, JWRN_NOT_SEQUENTIAL};
    const bool isWarning = level < 0;
    if (isWarning && std::ranges::count(harmless, jpeg->err->msg_code) == 0) jumpOut(jpeg);
}

}  // namespace

JpegReader::JpegReader(std::string name, std::string_view bytes) : name_(std::move(name)), bytes_(bytes) {
    jpeg_.err = jpeg_std_error(&errors_);
    jpeg_.client_data = &onError_;
    errors_.error_exit = jumpOut;
    errors_.emit_message = judgeMessage;
}

template <class Calls>
void JpegReader::guarded(const Calls& calls) {
    if (setjmp(onError_) == 0) return calls();
    if (errors_.msg_code == JERR_OUT_OF_MEMORY) throw std::bad_alloc();
    std::array<char, JMSG_LENGTH_MAX> cause{};
    errors_.format_message(reinterpret_cast<j_common_ptr>(&jpeg_), cause.data());
    throw Error("{}: cannot be decoded ({})", name_, cause.data());
}

ivec2 JpegReader::readSize() {
    guarded([&] {
        jpeg_create_decompress(&jpeg_);
        jpeg_mem_src(&jpeg_, reinterpret_cast<const unsigned char*>(bytes_.data()), bytes_.size());
        jpeg_read_header(&jpeg_, TRUE);
    });
    return {jpeg_.image_width, jpeg_.image_height};
}

Image8 JpegReader::readPixels() {
    Image8 image({jpeg_.image_width, jpeg_.image_height});
    const bool isInk = jpeg_.out_color_space == JCS_CMYK;
    if (!isInk) jpeg_.out_color_space = JCS_EXT_RGBA;
    guarded([&] {
        jpeg_start_decompress(&jpeg_);
        for (int y = image.height() - 1; y >= 0; --y) {
            auto* row = reinterpret_cast<JSAMPROW>(&image.at(0, y));
            jpeg_read_scanlines(&jpeg_, &row, 1);
        }
    });
    if (isInk) {
        // As Adobe stores them, 255 is no ink.
        for (Rgba8& pixel : image.pixels()) pixel = Rgba8((uvec3(pixel) * uint{pixel.a} + 127U) / 255U, 255);
    }
    return image;
}

}  // namespace diptych
