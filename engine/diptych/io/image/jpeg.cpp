#include <array>
#include <csetjmp>
#include <cstdio>
#include <memory>
// It needs FILE declared first.
#include <jpeglib.h>
// Its codes depend on the version that jpeglib.h gives.
#include <jerror.h>

#include "diptych/io/image/codecs.hpp"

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

/// An error jumps out of `calls`, so that must hold nothing with a destructor.
template <class Calls>
void guarded(jpeg_decompress_struct& jpeg, const EncodedImage& file, const Calls& calls) {
    std::jmp_buf onError;
    jpeg.client_data = &onError;
    if (setjmp(onError) == 0) return calls();
    if (jpeg.err->msg_code == JERR_OUT_OF_MEMORY) throw std::bad_alloc();
    std::array<char, JMSG_LENGTH_MAX> cause{};
    jpeg.err->format_message(reinterpret_cast<j_common_ptr>(&jpeg), cause.data());
    file.fail(cause.data());
}

}  // namespace

Image8 decodeJpeg(const EncodedImage& file) {
    jpeg_error_mgr errors{};
    jpeg_decompress_struct jpeg{.err = jpeg_std_error(&errors)};
    errors.error_exit = jumpOut;
    errors.emit_message = judgeMessage;
    const std::unique_ptr<jpeg_decompress_struct, void (*)(j_decompress_ptr)> owner(&jpeg, jpeg_destroy_decompress);
    guarded(jpeg, file, [&] {
        jpeg_create_decompress(&jpeg);
        jpeg_mem_src(&jpeg, file.data(), file.bytes.size());
        jpeg_read_header(&jpeg, TRUE);
    });
    const ivec2 size(jpeg.image_width, jpeg.image_height);
    file.checkSize(size);

    Image8 image(size);
    const bool isInk = jpeg.out_color_space == JCS_CMYK;
    if (!isInk) jpeg.out_color_space = JCS_EXT_RGBA;
    guarded(jpeg, file, [&] {
        jpeg_start_decompress(&jpeg);
        for (int y = size.y - 1; y >= 0; --y) {
            auto* row = reinterpret_cast<JSAMPROW>(&image.at(0, y));
            jpeg_read_scanlines(&jpeg, &row, 1);
        }
    });
    if (isInk) {
        // As Adobe stores them, 255 is no ink.
        for (Rgba8& pixel : image.pixels()) pixel = Rgba8((uvec3(pixel) * uint{pixel.a} + 127U) / 255U, 255);
    }
    return image;
}

}  // namespace diptych
