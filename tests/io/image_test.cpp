#include <gmock/gmock.h>

#include <bit>

#include "diptych/io/image/environment_file.hpp"
#include "diptych/io/image/image_file.hpp"
#include "support/files.hpp"

namespace diptych::test {
namespace {

using namespace std::string_literals;
using testing::HasSubstr;

Image ramp() {
    Image image({9, 5});
    for (int i = 0; i < 45; ++i) image.pixels()[i] = vec4(i, 0.5F * i, 20, 1);
    return image;
}

TEST(Images, ComeBackAsTheyWereWritten) {
    const Folder folder;
    const Image8 bytes = paint({7, 3}, [](int x, int y) { return Rgba8(30 * x, 80 * y, 9, 255 - x); });
    EXPECT_EQ(readImage8(folder.write("a.png", bytes)), bytes);
    writeImage(folder / "a.exr", ramp());
    EXPECT_EQ(readImage(folder / "a.exr"), ramp());
    writeImage(folder / "a.HDR", ramp());
    EXPECT_CLOSE(readImage(folder / "a.HDR").at(8, 4), vec3(44, 22, 20), 0.3);
}

TEST(Images, PfmRowsRunFromTheBottomUp) {
    const Folder folder;
    Image image({1, 2});
    image.at(0, 0) = vec4(1);
    writeImage(folder / "a.pfm", image);
    EXPECT_EQ(contentsOf(folder / "a.pfm"),
              "PF\n1 2\n-1.0\n\0\0\x80\x3f\0\0\x80\x3f\0\0\x80\x3f"s + std::string(12, '\0'));
}

TEST(Images, OneThatClaimsAHugeSizeIsRefusedUnread) {
    const Folder folder;
    EXPECT_THAT(errorOf([&] { readImage8(folder.write("a.pgm", "P5\n40000 10\n255\n\1\2")); }),
                HasSubstr("40000x10 is over the limit"));
}

TEST(Images, ShrinkInLinearLight) {
    const Image8 checker = paint({64, 64}, [](int x, int y) { return Rgba8(ivec3((x + y) % 2 * 255), 255); });
    EXPECT_EQ(resized(checker, {8, 8}, true).at(3, 3), Rgba8(188, 188, 188, 255));
    EXPECT_EQ(resized(checker, {8, 8}, false).at(3, 3), Rgba8(128, 128, 128, 255));
}

TEST(Images, HalveToTheMeanOfEachFourPixels) {
    Random random(1);
    const Image8 noise =
        paint({32, 18}, [&](int x, int) { return Rgba8(random.point(0, 8 * x + 8), random.below(256)); });
    for (const bool srgb : {false, true}) {
        const Image8 half = resized(noise, {16, 9}, srgb);
        for (int i = 0; i < 16 * 9; ++i) {
            vec4 mean(0);
            for (int corner = 0; corner < 4; ++corner) {
                const vec4 unit = unitFromBytes(noise.at(i % 16 * 2 + corner % 2, i / 16 * 2 + corner / 2));
                mean += (srgb ? vec4(linearFromSrgb(unit), unit.a) : unit) / 4.0F;
            }
            const vec4 want = 255.0F * (srgb ? vec4(srgbFromLinear(mean), mean.a) : mean);
            // Rounding to a byte is a half, and to 14 bits on the way a fifth of sRGB's darkest step.
            for (int channel = 0; channel < 4; ++channel) EXPECT_NEAR(half.pixels()[i][channel], want[channel], 0.7);
        }
    }
}

/// By a tent as wide as the larger pixel, with the edge pixels repeated, or by the area that the pixel covers.
double filtered(std::span<const float> line, int to, int pixel) {
    const auto from = static_cast<int>(line.size());
    const bool isTent = to > from || (from % to == 0 && std::has_single_bit<uint>(from / to));
    const double step = static_cast<double>(from) / to;
    const double radius = std::max(step, 1.0);
    const double center = (pixel + 0.5) * step - 0.5;
    dvec2 sum(0);
    for (int i = static_cast<int>(center - radius) - 1; i < center + radius + 1; ++i) {
        const double covered = std::min(i + 1.0, (pixel + 1) * step) - std::max(i + 0.0, pixel * step);
        sum += std::max(isTent ? radius - std::abs(i - center) : covered, 0.0) *
               dvec2(line[std::clamp(i, 0, from - 1)], 1);
    }
    return sum.x / sum.y;
}

TEST(Images, ResizeByTheirFilterWithNoSeams) {
    Random random(1);
    for (int round = 0; round < 3000; ++round) {
        // Whole ratios, and those next to one, put samples on a filter's very ends.
        const std::size_t reach = round % 30 == 2 ? 32000 : round % 2 == 0 ? 12 : 400;
        const int small = 1 + static_cast<int>(random.below(reach));
        const int any = 1 + static_cast<int>(random.below(round % 30 == 0 ? 32768 : 900));
        const int large = std::array{any, small * (1 + round / 6 % 9), small + 1}[round % 3];
        const auto [from, to] = random.below(4) == 0 ? std::pair(small, large) : std::pair(large, small);
        const ivec2 along = random.below(2) == 0 ? ivec2(1, 0) : ivec2(0, 1);
        BasicImage<float> line(max(along * from, 1));
        for (float& value : line.pixels()) value = random.between(0, 1);
        const BasicImage<float> got = resized(line, max(along * to, 1));
        // Each term of a sum of floats adds its rounding.
        const double tolerance = 1e-4 + 0x1p-24 * from / to;
        for (int pixel = 0; pixel < to; ++pixel)
            ASSERT_NEAR(got.pixels()[pixel], filtered(line.pixels(), to, pixel), tolerance) << from << " to " << to;
    }
}

TEST(Images, OfOneColourKeepItAtAnySize) {
    for (int byte = 0; byte < 256; ++byte) {
        for (const ivec2 size : {ivec2(3, 2), ivec2(5, 1), ivec2(7, 9)}) {
            EXPECT_EQ(resized(Image8({6, 4}, Rgba8(byte)), size, true), Image8(size, Rgba8(byte)));
            EXPECT_EQ(resized(Image8({6, 4}, Rgba8(byte)), size, false), Image8(size, Rgba8(byte)));
        }
    }
}

TEST(Environments, LoadByNameColourFileOrFolder) {
    const Folder folder;
    EXPECT_EQ(loadEnvironment("none").panorama.at(0, 0), vec4(0, 0, 0, 1));
    EXPECT_EQ(loadEnvironment("1,2,3").panorama.at(0, 0), vec4(1, 2, 3, 1));
    EXPECT_CLOSE(loadEnvironment(folder.write("a.png", Image8({4, 2}, Rgba8(188))).string()).panorama.at(0, 0),
                 vec3(0.503), 1e-3);
    for (const char* face : {"posx", "negx", "posy", "negy", "posz"})
        folder.write(fmt::format("cube/sky_{}.png", face), Image8({2, 2}, Rgba8(255)));
    EXPECT_THAT(errorOf([&] { loadEnvironment((folder / "cube").string()); }), HasSubstr("negz"));
    folder.write("cube/sky_negz.png", Image8({2, 2}, Rgba8(0, 255, 0, 255)));
    EXPECT_CLOSE(loadEnvironment((folder / "cube").string()).panorama.at(0, 8), vec3(0, 1, 0), 1e-5);
    EXPECT_THAT(errorOf([] { loadEnvironment("studoi"); }), HasSubstr("none, studio, sky"));
}

TEST(Outputs, KeepLinksAndPermissionsAndLeaveNothingBehind) {
    const Folder folder;
    fs::permissions(folder.write("real.txt", "old"), fs::perms::owner_read | fs::perms::owner_write);
    fs::create_symlink("real.txt", folder / "link.txt");
    writeFile(folder / "link.txt", "new");
    EXPECT_EQ(contentsOf(folder / "real.txt"), "new");
    EXPECT_EQ(fs::status(folder / "real.txt").permissions(), fs::perms::owner_read | fs::perms::owner_write);
    EXPECT_THAT(errorOf([&] { checkOutput(folder / "link.txt", std::array{folder / "real.txt"}); }),
                HasSubstr("will not be written over"));
    EXPECT_THAT(errorOf([&] { writeFile(folder / "absent/a.txt", ""); }), HasSubstr("cannot write"));
    checkOutput(folder / "trial.txt", {});
    EXPECT_EQ(std::distance(fs::directory_iterator(folder.path()), {}), 2);
}

}  // namespace
}  // namespace diptych::test
