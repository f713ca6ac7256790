#include <gmock/gmock.h>
#include <jpeglib.h>

#include "diptych/io/image/image_file.hpp"
#include "support/files.hpp"

namespace diptych::test {
namespace {

using namespace std::string_literals;
using testing::HasSubstr;

constexpr ivec2 size{45, 27};

Rgba8 colorAt(int x, int y) {
    return {60 + 3 * x, 40 + 4 * y, 90, 255};
}

/// The ramp of `colorAt`, stored in `space`. With inks, the black one is at a half.
std::string encode(J_COLOR_SPACE space, bool isProgressive = false) {
    jpeg_compress_struct jpeg{};
    jpeg_error_mgr errors{};
    jpeg.err = jpeg_std_error(&errors);
    jpeg_create_compress(&jpeg);
    std::string bytes(1 << 16, '\0');
    auto* start = reinterpret_cast<unsigned char*>(bytes.data());
    unsigned long length = bytes.size();
    jpeg_mem_dest(&jpeg, &start, &length);
    jpeg.image_width = size.x;
    jpeg.image_height = size.y;
    jpeg.input_components = 4;
    jpeg.in_color_space = space == JCS_CMYK || space == JCS_YCCK ? JCS_CMYK : JCS_EXT_RGBA;
    jpeg_set_defaults(&jpeg);
    jpeg_set_colorspace(&jpeg, space);
    jpeg_set_quality(&jpeg, 100, TRUE);
    if (isProgressive) jpeg_simple_progression(&jpeg);
    jpeg_start_compress(&jpeg, TRUE);
    Image8 image = paint(size, [](int x, int y) { return Rgba8(ivec3(colorAt(x, y)), 128); });
    for (int y = size.y - 1; y >= 0; --y) {
        auto* row = reinterpret_cast<JSAMPROW>(&image.at(0, y));
        jpeg_write_scanlines(&jpeg, &row, 1);
    }
    jpeg_finish_compress(&jpeg);
    jpeg_destroy_compress(&jpeg);
    return bytes.substr(0, length);
}

Image8 decode(std::string_view bytes) {
    const Folder folder;
    return readImage8(folder.write("a.jpg", bytes));
}

TEST(Jpeg, EachColourSpaceGivesItsColours) {
    const vec3 color(colorAt(30, 5));
    const float grey = dot(color, vec3(0.299F, 0.587F, 0.114F));
    for (const auto& [space, want] : {std::pair{JCS_YCbCr, color},
                                      {JCS_RGB, color},
                                      {JCS_GRAYSCALE, vec3(grey)},
                                      {JCS_CMYK, color / 2.0F},
                                      {JCS_YCCK, color / 2.0F}}) {
        for (const bool isProgressive : {false, true}) {
            const Image8 image = decode(encode(space, isProgressive));
            ASSERT_EQ(image.size(), size);
            EXPECT_CLOSE(image.at(30, 5), want, 3) << space;
            EXPECT_EQ(image.at(30, 5).a, 255);
        }
    }
    const Folder folder;
    EXPECT_NEAR(readHeights(folder.write("a.jpg", encode(JCS_YCbCr))).at(30, 5), grey / 255, 1.0 / 255);
}

TEST(Jpeg, PaddingAndTrailersChangeNothing) {
    const std::string clean = encode(JCS_YCbCr);
    for (const std::size_t place : {clean.find("\xff\xdb"), clean.size() - 2, clean.size()})
        EXPECT_EQ(decode(std::string(clean).insert(place, 40, '\0')), decode(clean)) << place;
}

TEST(Jpeg, OneThatLacksOnlyItsEndMarkerLoads) {
    for (const bool isProgressive : {false, true}) {
        const std::string clean = encode(JCS_YCbCr, isProgressive);
        for (const std::size_t lost : {1, 2}) EXPECT_EQ(decode(clean.substr(0, clean.size() - lost)), decode(clean));
    }
}

TEST(Jpeg, OneThatLacksDataIsRefused) {
    for (const bool isProgressive : {false, true}) {
        const std::string clean = encode(JCS_YCbCr, isProgressive);
        for (std::size_t length = 2; length < clean.size() - 2; ++length)
            EXPECT_THAT(errorOf([&] { decode(clean.substr(0, length)); }), HasSubstr("a.jpg: cannot be decoded"))
                << length;
        EXPECT_THAT(errorOf([&] { decode(clean.substr(0, clean.size() - 20) + "\xff\xd9"); }),
                    HasSubstr("premature end"));
        EXPECT_THAT(errorOf([&] { decode(clean.substr(0, clean.size() - 20) + std::string(4000, '\0')); }),
                    HasSubstr("cut short"));
    }
}

TEST(Jpeg, OneThatClaimsAHugeSizeIsRefusedUnread) {
    std::string bytes = encode(JCS_YCbCr);
    bytes.replace(bytes.find("\xff\xc0") + 5, 4, "\x75\x30\x75\x30"s);
    EXPECT_THAT(errorOf([&] { decode(bytes); }), HasSubstr("30000x30000 is over the limit"));
}

}  // namespace
}  // namespace diptych::test
