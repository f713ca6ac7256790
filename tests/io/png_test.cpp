#include <gmock/gmock.h>
#include <zlib.h>

#include "diptych/io/image/image_file.hpp"
#include "support/files.hpp"

namespace diptych::test {
namespace {

using namespace std::string_literals;
using testing::HasSubstr;

enum ColorType : char { Grey = 0, Rgb = 2, Palette = 3, GreyAlpha = 4, RgbAlpha = 6 };

std::string bigEndian(unsigned long value) {
    return {static_cast<char>(value >> 24), static_cast<char>(value >> 16), static_cast<char>(value >> 8),
            static_cast<char>(value)};
}

std::string chunk(const std::string& type, const std::string& data) {
    const std::string summed = type + data;
    return bigEndian(data.size()) + summed +
           bigEndian(crc32(0, reinterpret_cast<const Bytef*>(summed.data()), summed.size()));
}

/// A file put together as the PNG specification says.
struct Png {
    ColorType type = Rgb;
    char depth = 8;
    std::string rows;  ///< Each starts with its filter, which is 0.
    std::string chunks;
    ivec2 size{2, 1};
    char isInterlaced = 0;

    [[nodiscard]] std::string bytes() const {
        std::string packed(compressBound(rows.size()), '\0');
        uLongf length = packed.size();
        compress(reinterpret_cast<Bytef*>(packed.data()), &length, reinterpret_cast<const Bytef*>(rows.data()),
                 rows.size());
        return "\x89PNG\r\n\x1a\n" +
               chunk("IHDR", bigEndian(size.x) + bigEndian(size.y) + std::string{depth, type, 0, 0, isInterlaced}) +
               chunks + chunk("IDAT", packed.substr(0, length)) + chunk("IEND", "");
    }
};

Image8 decode(std::string_view bytes) {
    const Folder folder;
    return readImage8(folder.write("a.png", bytes));
}

TEST(Png, EachKindOfPixelGivesItsColourAndHeight) {
    const std::string palette = chunk("PLTE", "\0\0\0\x40\x50\x60"s);
    const std::vector<std::pair<Png, Rgba8>> cases{
        {{Grey, 1, "\0\x40"s}, {255, 255, 255, 255}},
        {{Grey, 4, "\0\x05"s}, {0x55, 0x55, 0x55, 255}},
        {{Grey, 8, "\0\0\x40"s, chunk("tRNS", "\0\x40"s)}, {0x40, 0x40, 0x40, 0}},
        {{Grey, 16, "\0\0\0\x40\x40"s}, {0x40, 0x40, 0x40, 255}},
        {{GreyAlpha, 8, "\0\0\0\x40\x70"s}, {0x40, 0x40, 0x40, 0x70}},
        {{GreyAlpha, 16, "\0\0\0\0\0\x40\x40\x70\x70"s}, {0x40, 0x40, 0x40, 0x70}},
        {{Palette, 2, "\0\x10"s, palette}, {0x40, 0x50, 0x60, 255}},
        {{Palette, 8, "\0\0\1"s, palette + chunk("tRNS", "\xff\x70")}, {0x40, 0x50, 0x60, 0x70}},
        {{Rgb, 8, "\0\0\0\0\x40\x50\x60"s}, {0x40, 0x50, 0x60, 255}},
        {{Rgb, 16, "\0\0\0\0\0\0\0\x40\x40\x50\x50\x60\x60"s}, {0x40, 0x50, 0x60, 255}},
        {{RgbAlpha, 8, "\0\0\0\0\0\x40\x50\x60\x70"s}, {0x40, 0x50, 0x60, 0x70}},
        // The second pixel comes in the sixth of the seven passes.
        {{.rows = "\0\0\0\0\0\x40\x50\x60"s, .isInterlaced = 1}, {0x40, 0x50, 0x60, 255}},
    };
    const Folder folder;
    for (const auto& [png, want] : cases) {
        const fs::path path = folder.write("a.png", png.bytes());
        EXPECT_EQ(readImage8(path).at(1, 0), want);
        EXPECT_NEAR(255 * readHeights(path).at(1, 0), dot(vec3(want), vec3(0.299F, 0.587F, 0.114F)), 1) << want;
    }
}

TEST(Png, SixteenBitsAreKeptForHeightsWithTheTopRowLast) {
    const Folder folder;
    const Png png{.type = Grey, .depth = 16, .rows = "\0\x12\x34\0\x12\x35"s, .size = {1, 2}};
    EXPECT_THAT(readHeights(folder.write("a.png", png.bytes())).pixels(),
                testing::ElementsAre(0x1235 / 65535.0F, 0x1234 / 65535.0F));
    EXPECT_EQ(readImage8(folder / "a.png").at(0, 0), Rgba8(0x12, 0x12, 0x12, 255));
}

TEST(Png, GammaAndFlawedExtrasChangeNothing) {
    const Png plain{.rows = "\0\1\2\3\xf0\x50\x10"s};
    const Folder folder;
    const BasicImage<float> heights = readHeights(folder.write("plain.png", plain.bytes()));
    for (const std::string& extra :
         {chunk("gAMA", bigEndian(100000)), chunk("sRGB", "\0"s), chunk("iCCP", "no profile"), "\0\0\0\1tEXt?SUM!"s}) {
        const std::string bytes = Png{.rows = plain.rows, .chunks = extra}.bytes() + "trailer";
        EXPECT_EQ(decode(bytes), decode(plain.bytes()));
        EXPECT_EQ(readHeights(folder.write("a.png", bytes)), heights);
    }
}

TEST(Png, OneThatIsDamagedOrHugeIsRefused) {
    const std::string clean = Png{.rows = "\0\1\2\3\4\5\6"s}.bytes();
    for (std::size_t place = 4; place < clean.find("IEND") - 4; ++place) {
        std::string changed = clean;
        changed[place] ^= 0x10;
        EXPECT_THAT(errorOf([&] { decode(changed); }), HasSubstr("a.png: cannot be decoded")) << place;
        EXPECT_THAT(errorOf([&] { decode(clean.substr(0, place)); }), HasSubstr("cut short")) << place;
    }
    EXPECT_THAT(errorOf([] { decode(Png{.size = {30000, 30000}}.bytes()); }),
                HasSubstr("30000x30000 is over the limit"));
}

}  // namespace
}  // namespace diptych::test
