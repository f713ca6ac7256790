#pragma once

#include <csetjmp>
#include <cstdio>
// libjpeg needs FILE declared first.
#include <jpeglib.h>

#include <string>
#include <string_view>

#include "diptych/core/image.hpp"

namespace diptych {

/// Scans come with huge JPEG textures, which libjpeg-turbo decodes in half of stb_image's time and memory.
class JpegReader {
public:
    /// `name` is for errors, and `bytes` must outlive the reader.
    JpegReader(std::string name, std::string_view bytes);
    JpegReader(const JpegReader&) = delete;
    JpegReader& operator=(const JpegReader&) = delete;
    ~JpegReader() { jpeg_destroy_decompress(&jpeg_); }

    ivec2 readSize();
    /// Call it once, after `readSize`.
    Image8 readPixels();

private:
    /// libjpeg reports an error by a jump out of `calls`, so that must hold nothing with a destructor.
    template <class Calls>
    void guarded(const Calls& calls);

    std::string name_;
    std::string_view bytes_;
    jpeg_decompress_struct jpeg_{};
    jpeg_error_mgr errors_{};
    std::jmp_buf onError_{};
};

}  // namespace diptych
