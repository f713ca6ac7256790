#include <webp/decode.h>

#include "diptych/io/image/codecs.hpp"

namespace diptych {

Image8 decodeWebp(const EncodedImage& file) {
    const auto check = [&](VP8StatusCode status) {
        if (status == VP8_STATUS_OUT_OF_MEMORY) throw std::bad_alloc();
        if (status == VP8_STATUS_NOT_ENOUGH_DATA) file.failAsCutShort();
        if (status != VP8_STATUS_OK) file.fail("not a sound WebP image");
    };
    WebPDecoderConfig config;
    if (WebPInitDecoderConfig(&config) == 0) file.fail("libwebp has the wrong version");
    check(WebPGetFeatures(file.data(), file.bytes.size(), &config.input));
    if (config.input.has_animation != 0) file.fail("it is an animation");

    Image8 image(file.checkedSize({config.input.width, config.input.height}));
    config.options.flip = 1;
    config.output.colorspace = MODE_RGBA;
    config.output.is_external_memory = 1;
    config.output.u.RGBA = {.rgba = &image.at(0, 0).r,
                            .stride = image.width() * static_cast<int>(sizeof(Rgba8)),
                            .size = image.pixels().size_bytes()};
    check(WebPDecode(file.data(), file.bytes.size(), &config));
    return image;
}

}  // namespace diptych
