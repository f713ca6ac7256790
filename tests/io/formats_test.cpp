// ImageMagick, Pillow and OpenEXR wrote the samples in tests/data/images. A name begins with what the file holds.
#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfOutputFile.h>
#include <ImfTiledOutputFile.h>
#include <gmock/gmock.h>

#include "diptych/io/image/codecs.hpp"
#include "diptych/io/image/image_file.hpp"
#include "diptych/io/image/texture_file.hpp"
#include "support/files.hpp"

namespace diptych::test {
namespace {

using namespace std::string_literals;
using testing::ElementsAre;
using testing::HasSubstr;

const fs::path sampleFolder = sourcePath("tests/data/images");

std::vector<EncodedImage> samples() {
    std::vector<EncodedImage> files;
    for (const fs::path& name : listFolder(sampleFolder))
        files.push_back({name.string(), contentsOf(sampleFolder / name)});
    return files;
}

Image8 decode(std::string_view bytes) {
    const Folder folder;
    return readImage8(folder.write("image", bytes));
}

/// In steps of a byte.
int lossOf(const std::string& name) {
    const auto has = [&](const char* word) { return name.find(word) != std::string::npos; };
    if (has("-bc")) return 8;
    if (has("lossy")) return 6;
    if (has("jp")) return 4;
    return has(".hdr") ? 1 : 0;
}

TEST(Formats, EachGivesThePictureThatWasSaved) {
    for (const EncodedImage& file : samples()) {
        if (file.name.starts_with("blocks")) continue;
        const Image8 image = readImage8(sampleFolder / file.name);
        ASSERT_EQ(image.size(), ivec2(20, 18)) << file.name;
        int worst = 0;
        for (int i = 0; i < 20 * 18; ++i) {
            ivec4 want(40 + i % 20 * 4, 60 + i / 20 * 3, 90, file.name.starts_with("rgba") ? 255 - i % 20 * 10 : 255);
            if (file.name.starts_with("grey")) want = {ivec3(want.g), 255};
            const ivec4 error = abs(ivec4(image.pixels()[i]) - want);
            worst = std::max({worst, error.r, error.g, error.b, error.a});
        }
        EXPECT_LE(worst, lossOf(file.name)) << file.name;
    }
}

TEST(Formats, OneThatIsCutShortIsRefusedUnlessAllItsPixelsAreThere) {
    for (const EncodedImage& file : samples()) {
        const DecodedImage whole = decodeImage(file);
        // The last number of a plain PGM cannot be told from a shorter one.
        const std::size_t end = file.bytes.size() - (file.bytes.starts_with("P2") ? 5 : 0);
        for (std::size_t length = 0; length < end; length += length + 40 < end ? 7 : 1) {
            const std::string error = errorOf([&] {
                ASSERT_TRUE(decodeImage({file.name, file.bytes.substr(0, length)}) == whole)
                    << file.name << " " << length;
            });
            EXPECT_TRUE(error.empty() || error.starts_with(file.name)) << error;
        }
    }
}

TEST(Formats, PackedPixelsThatEndInZerosAreRefused) {
    for (const char* name : {"rgb.hdr", "grey.gif", "rgb.jpg", "rgb.png", "rgb-pxr24.exr", "rgba-lzw.tif"}) {
        std::string bytes = contentsOf(sampleFolder / name);
        std::fill(bytes.end() - std::ssize(bytes) / 4, bytes.end(), '\0');
        EXPECT_THAT(errorOf([&] { decodeImage({name, bytes}); }), HasSubstr("cannot be decoded")) << name;
    }
}

TEST(Formats, MutatedFilesDecodeAlikeEachTimeOrAreRefused) {
    Random random(1);
    int refused = 0;
    const std::vector<EncodedImage> files = samples();
    constexpr int rounds = 4000;
    for (int round = 0; round < rounds; ++round) {
        EncodedImage file = files[random.below(files.size())];
        file.mostPixels = 1 << 16;
        for (std::size_t edits = 1 + random.below(4); edits > 0; --edits) {
            const std::size_t reach =
                random.below(2) == 0 ? file.bytes.size() : std::min<std::size_t>(file.bytes.size(), 150);
            file.bytes[random.below(reach)] = static_cast<char>(random.below(256));
        }
        const std::string error =
            errorOf([&] { EXPECT_TRUE(decodeImage(file) == decodeImage(file)) << file.name << " " << round; });
        EXPECT_EQ(error.find('\n'), std::string::npos) << error;
        refused += error.empty() ? 0 : 1;
    }
    EXPECT_GT(refused, rounds / 10);
    EXPECT_LT(refused, rounds * 9 / 10);
}

TEST(Pnm, SamplesAreBigEndianSharesOfTheLargestValue) {
    const Folder folder;
    EXPECT_THAT(decode("P5 # size\n2 1\n15\n\x0f\x05").pixels(), ElementsAre(Rgba8(255), Rgba8(85, 85, 85, 255)));
    EXPECT_EQ(decode("P6 1 1 1023 \x03\xff\x02\0\0\0"s).at(0, 0), Rgba8(255, 128, 0, 255));
    EXPECT_NEAR(readHeights(folder.write("a.pgm", "P5 1 1 65535 \x12\x34")).at(0, 0), 0x1234 / 65535.0, 1e-7);
    EXPECT_EQ(decode("P5 1024 1024 65535 " + std::string(2 << 20, '\x40')), Image8({1024, 1024}, {64, 64, 64, 255}));
}

/// One block of four by four.
Image8 decodeBlock(std::string_view code, const std::string& block) {
    std::string header = "DDS " + std::string(124, '\0');
    header[12] = header[16] = header[80] = 4;
    return decode(header.replace(84, 4, code) + block);
}

TEST(Dds, BlocksGiveWhatTheirFormulasSay) {
    // The top left texel has index 2, and the rest 0.
    const std::string indices = "\2\0\0\0\0\0"s;
    EXPECT_EQ(decodeBlock("ATI1", "\xd2\x46" + indices).at(0, 3), Rgba8(ivec3((6 * 0xd2 + 0x46) / 7), 255));
    EXPECT_EQ(decodeBlock("BC4U", "\x32\x64" + indices).at(0, 3), Rgba8(ivec3((4 * 0x32 + 0x64) / 5), 255));
    // 0.6 and 0 leave 0.8 for Z.
    EXPECT_CLOSE(decodeBlock("ATI2", "\xcc\0"s + indices + "\x80\0"s + indices).at(1, 3), vec3(204, 128, 229.5), 1);
    EXPECT_CLOSE(decodeBlock("BC5S", "\xb4\0"s + indices + "\0\0"s + indices).at(1, 3), vec3(51, 128, 229.5), 2);
    EXPECT_EQ(decodeBlock("DXT1", "\0\0\xff\xff\3\0\0\0"s).at(0, 3).a, 0);
    EXPECT_EQ(decodeBlock("DXT3", "\5\0\0\0\0\0\0\0\0\xf8\0\0\0\0\0\0"s).at(0, 3), Rgba8(255, 0, 0, 0x55));
    EXPECT_THAT(errorOf([] { decodeBlock("ETC1", std::string(8, '\0')); }), HasSubstr("'ETC1' is not read"));
}

// Random blocks of each mode and partition, beside what Pillow makes of them.
TEST(Dds, Bc7AgreesWithAnotherDecoder) {
    EXPECT_EQ(readImage8(sampleFolder / "blocks-bc7.dds"), readImage8(sampleFolder / "blocks-bc7.png"));
}

/// Each of `channels` holds the row's number from the top, over 64.
fs::path writeExr(const fs::path& path, Imf::Header header, const std::vector<std::string>& channels) {
    const Imath::Box2i window = header.dataWindow();
    std::vector<float> rows(window.size().y + 1);
    for (std::size_t row = 0; row < rows.size(); ++row) rows[row] = static_cast<float>(row) / 64;
    Imf::FrameBuffer buffer;
    for (const std::string& name : channels) {
        header.channels().insert(name, Imf::Channel(Imf::FLOAT));
        buffer.insert(name, Imf::Slice::Make(Imf::FLOAT, rows.data(), window, sizeof(float), sizeof(float)));
    }
    if (header.hasTileDescription()) {
        Imf::TiledOutputFile file(path.string().c_str(), header);
        file.setFrameBuffer(buffer);
        file.writeTiles(0, 0, 0, file.numYTiles() - 1);
    } else {
        Imf::OutputFile file(path.string().c_str(), header);
        file.setFrameBuffer(buffer);
        file.writePixels(static_cast<int>(rows.size()));
    }
    return path;
}

TEST(Exr, NeitherLineOrderNorTilesNorItsWindowMoveAPicture) {
    const Folder folder;
    for (const Imf::LineOrder order : {Imf::INCREASING_Y, Imf::DECREASING_Y}) {
        for (const bool isTiled : {false, true}) {
            for (const int top : {0, -7, 5}) {
                Imf::Header header(1, 41, Imath::Box2i({3, top}, {3, top + 40}));
                header.lineOrder() = order;
                if (isTiled) header.setTileDescription({16, 16});
                const Image image = readImage(writeExr(folder / "a.exr", header, {"R", "G", "B"}));
                for (int y = 0; y <= 40; ++y) ASSERT_EQ(image.at(0, y), vec4(vec3(40 - y) / 64.0F, 1));
            }
        }
    }
}

TEST(Exr, GreysAndLayersAreFound) {
    const Folder folder;
    for (const auto& channels :
         std::vector<std::vector<std::string>>{{"Y"}, {"R"}, {"Z", "view.R", "view.G", "view.B"}})
        EXPECT_EQ(readImage(writeExr(folder / "a.exr", {1, 33}, channels)).at(0, 0), vec4(0.5, 0.5, 0.5, 1));
}

TEST(Exr, DataStaysLinearAndColoursBecomeSrgb) {
    const Folder folder;
    const fs::path path = folder / "a.exr";
    writeImage(path, Image({2, 2}, vec4(0.2, 0.4, 0, 0.8)), true);
    const auto texelFor = [&](MapSlot slot) {
        return loadTexture(path.string(), usualUse(slot, path))->image.at(0, 0);
    };
    for (const MapSlot slot : {MapSlot::Roughness, MapSlot::Metallic, MapSlot::Shininess, MapSlot::Opacity})
        EXPECT_EQ(texelFor(slot), Rgba8(51, 102, 0, 204));
    // Without alpha's share, they are 0.25 and 0.5.
    EXPECT_EQ(texelFor(MapSlot::Diffuse), Rgba8(137, 188, 0, 204));
    writeImage(path, Image({2, 2}, vec4(0.5, 0.5, 1, 1)));
    EXPECT_EQ(texelFor(MapSlot::Bump), Rgba8(128, 128, 255, 255));
}

}  // namespace
}  // namespace diptych::test
