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

/// libjpeg only warns where data is missing, and paints it grey. Cameras and exporters do leave harmless oddities, and
/// some leave off the end marker: pixels that the file's end takes with it draw a warning of their own.
void judgeMessage(j_common_ptr jpeg, int level) {
    constexpr std::array harmless{JWRN_EXTRANEOUS_DATA, JWRN_JFIF_MAJOR, JWRN_ADOBE_XFORM, JWRN_NOT_SEQUENTIAL,
                                  JWRN_JPEG_EOF};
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

/// Looks past the header, where a thumbnail has one of its own.
bool hasEndMarker(const jpeg_decompress_struct& jpeg, const EncodedImage& file) {
    const std::size_t marker = file.bytes.rfind("\xff\xd9");
    return marker != std::string::npos && marker >= file.bytes.size() - jpeg.src->bytes_in_buffer;
}

/// A file that stops between two scans lacks a component, or the last bits of some coefficients.
bool hasAllScans(const jpeg_decompress_struct& jpeg) {
    for (int component = 0; component < jpeg.num_components; ++component) {
        if (jpeg.comp_info[component].quant_table == nullptr) return false;
        if (jpeg.coef_bits != nullptr && std::ranges::count(jpeg.coef_bits[component], 0) < DCTSIZE2) return false;
    }
    return true;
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
    const ivec2 size = file.checkedSize({jpeg.image_width, jpeg.image_height});
    // Zeros are valid codes, and an arithmetic decoder makes them up at the end, so neither would draw a warning.
    const bool hasEnd = hasEndMarker(jpeg, file);
    if (!hasEnd && (file.endsInZeros() || jpeg.arith_code != FALSE)) file.failAsCutShort();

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
    if (!hasEnd && !hasAllScans(jpeg)) file.failAsCutShort();
    if (isInk) {
        // As Adobe stores them, 255 is no ink.
        for (Rgba8& pixel : image.pixels()) pixel = Rgba8((uvec3(pixel) * uint{pixel.a} + 127U) / 255U, 255);
    }
    return image;
}

}  // namespace diptych
