#include <cmath>

#include "support/gpu.hpp"

namespace diptych::test {
namespace {

vec3 mapped(const vec3& light, Tonemap tonemap, double exposure = 0) {
    const Settings settings{.antialias = Antialias::None,
                            .environment = fmt::format("{},{},{}", light.r, light.g, light.b),
                            .resolution = {1, 1},
                            .exposure = exposure,
                            .tonemap = tonemap};
    return linearFromSrgb(unitFromBytes(renderer().render({}, settings).at(0, 0)));
}

TEST(Tonemap, TheDefaultKeepsAPhotographsTonesAndNeutralIsAsPublished) {
    for (const int byte : {5, 20, 40, 60, 128, 220}) {
        const vec3 light = linearFromSrgbBytes({byte, byte / 2, byte, 255});
        EXPECT_CLOSE(255.0F * srgbFromLinear(mapped(light, Settings().tonemap)), dvec3(byte, byte / 2, byte), 0.9);
    }
    EXPECT_NEAR(mapped(vec3(0.04F), Tonemap::Neutral).g, 6.25 * 0.04 * 0.04, 5e-4);
    EXPECT_NEAR(mapped(vec3(0.5F), Tonemap::Neutral).g, 0.46, 4e-3);
}

TEST(ToneMaps, FollowTheirDefinitions) {
    EXPECT_CLOSE(mapped({0.1, 0.2, 0.8}, Tonemap::None, 1), vec3(0.2, 0.4, 1), 0.005);
    // Khronos PBR Neutral takes 0.04 off the middle range, and compresses a grey x to 1 - 0.24^2 / (x - 0.04 - 0.52).
    EXPECT_CLOSE(mapped({0.2, 0.4, 0.7}, Tonemap::Neutral), vec3(0.16, 0.36, 0.66), 0.005);
    EXPECT_CLOSE(mapped(vec3(1.2F), Tonemap::Neutral), vec3(0.91F), 0.008);
    for (const Tonemap tonemap : {Tonemap::Natural, Tonemap::Neutral, Tonemap::Aces, Tonemap::Agx}) {
        EXPECT_NEAR(mapped(vec3(0.18F), tonemap).g, 0.18, 0.05);
        EXPECT_LT(mapped(vec3(1e-4F), tonemap).g, 0.002);
        EXPECT_GT(mapped(vec3(1e4F), tonemap).g, 0.98);
        vec3 last(0);
        for (int stop = -4; stop < 3; ++stop) {
            const vec3 grey = mapped(vec3(1), tonemap, stop);
            EXPECT_GT(grey.g, std::exchange(last, grey).g);
            EXPECT_CLOSE(grey, vec3(grey.g), 0.012);
        }
    }
}

TEST(ToneMaps, ATransparentPictureHasStraightAlpha) {
    Scene scene;
    addSquare(scene, {.diffuse = {1, 0, 0}}, {.position = {-1, 0, 0}});
    Settings settings = frontView(1);
    settings.antialias = Antialias::Msaa;
    settings.ambient = vec3(1);
    settings.environment = "0,1,0";
    settings.tonemap = Tonemap::None;
    settings.transparent = true;
    EXPECT_EQ(renderer().render(scene, settings).at(0, 0), Rgba8(255, 0, 0, 128));
}

Image8 plain(int r, int g, int b) {
    return Image8({24, 24}, Rgba8(r, g, b, 255));
}

TEST(Metrics, RmseAndPsnrFollowTheirDefinitions) {
    const Difference difference = measureDifference(plain(100, 100, 100), plain(151, 49, 151));
    EXPECT_NEAR(difference.rmse, 0.2, 1e-9);
    EXPECT_NEAR(difference.psnr, 10 * std::log10(25), 1e-9);
    const Difference none = measureDifference(plain(1, 2, 3), plain(1, 2, 3));
    EXPECT_EQ(none.flip, 0);
    EXPECT_TRUE(std::isinf(none.psnr));
}

TEST(Metrics, FlipMatchesItsAuthorsImplementation) {
    // By the paper's definition, green against blue is the largest difference of colour.
    EXPECT_NEAR(measureDifference(plain(0, 255, 0), plain(0, 0, 255)).flip, 1, 1e-4);
    // The figures are from NVIDIA's FLIP.h, on the same pictures.
    const Image8 first =
        paint({64, 48}, [](int x, int y) { return Rgba8(4 * x, 5 * y, (x / 8 + y / 8) % 2 * 200, 255); });
    const Image8 shifted = paint({64, 48}, [&](int x, int y) { return first.at(std::max(x - 2, 0), y); });
    const Image8 speckled =
        paint({64, 48}, [&](int x, int y) { return (7 * x + 13 * y) % 31 == 0 ? Rgba8(255) : first.at(x, y); });
    EXPECT_NEAR(measureDifference(first, shifted).flip, 0.225984, 1e-4);
    EXPECT_NEAR(measureDifference(first, speckled).flip, 0.157149, 1e-4);
}

}  // namespace
}  // namespace diptych::test
