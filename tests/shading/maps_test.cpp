#include <cmath>

#include "diptych/io/image/image_file.hpp"
#include "support/gpu.hpp"

namespace diptych::test {
namespace {

const Material white{.diffuse = vec3(1)};

Image look(const Material& material, Settings settings, Pass pass, RendererKind kind, const Transform& transform = {}) {
    Scene scene{.lights = {frontLight()}};
    addSquare(scene, material, transform);
    settings.pass = pass;
    settings.renderer = kind;
    return render(scene, settings);
}

Image8 blackThenWhite(ivec2 size) {
    return paint(size, [](int x, int) { return Rgba8(ivec3(x % 2 * 255), 255); });
}

TEST(Textures, NearestAndBilinearBlendAndWrapAsDefined) {
    const Material material = withMap(white, MapSlot::Diffuse, blackThenWhite({2, 1}));
    for (const RendererKind kind : directRenderers) {
        Settings settings = frontView(16);
        settings.filter = Filter::Nearest;
        const Image nearest = look(material, settings, Pass::Albedo, kind);
        settings.filter = Filter::Bilinear;
        const Image repeated = look(material, settings, Pass::Albedo, kind);
        settings.wrap = Wrap::Clamp;
        const Image clamped = look(material, settings, Pass::Albedo, kind);
        for (int x = 0; x < 16; ++x) {
            const double texel = (x + 0.5) / 8 - 0.5;
            EXPECT_NEAR(nearest.at(x, 3).g, x < 8 ? 0 : 1, 1e-3);
            EXPECT_NEAR(repeated.at(x, 3).g, 1 - std::abs(1 - std::abs(texel)), 0.01);
            EXPECT_NEAR(clamped.at(x, 3).g, std::clamp(texel, 0.0, 1.0), 0.01);
        }
    }
}

TEST(Textures, MipmapsAverageInLinearLightAndAnisotropyKeepsStripes) {
    const Material striped = withMap(white, MapSlot::Diffuse, blackThenWhite({64, 64}));
    for (const RendererKind kind : directRenderers) {
        Settings settings = frontView(64);
        for (const ivec2 size : {ivec2(256, 256), ivec2(1001, 750), ivec2(2048, 1)}) {
            const Material fine = withMap(white, MapSlot::Diffuse, blackThenWhite(size));
            EXPECT_NEAR(look(fine, settings, Pass::Albedo, kind).at(9, 9).g, 0.5, 0.01) << size;
        }
        // Tilted away, each pixel spans six texels along the stripes, and still one across them.
        const auto contrast = [&] {
            const Image image = look(striped, settings, Pass::Albedo, kind, {.rotation = {80, 0, 0}});
            return image.at(31, 32).g - image.at(30, 32).g;
        };
        EXPECT_GT(contrast(), 0.9);
        settings.filter = Filter::Trilinear;
        EXPECT_LT(std::abs(contrast()), 0.02);
    }
}

TEST(Textures, EachMapMultipliesItsField) {
    const Image8 half({1, 1}, Rgba8(188, 188, 188, 255));
    const float color = linearFromSrgb(vec3(188.0F / 255)).x;
    const float value = 188.0F / 255;
    Material mapped{.diffuse = vec3(0.9F),
                    .specular = vec3(1),
                    .shininess = 20,
                    .roughness = 0.8F,
                    .metallic = 0.9F,
                    .emission = vec3(0.2F),
                    .cutout = false};
    const Material plain{.diffuse = vec3(0.9F * color),
                         .specular = vec3(color),
                         .shininess = 20 * value,
                         .roughness = 0.8F * value,
                         .metallic = 0.9F * value,
                         .emission = vec3(0.2F * color),
                         .opacity = value};
    for (int slot = 0; slot < static_cast<int>(MapSlot::Bump); ++slot)
        mapped = withMap(mapped, static_cast<MapSlot>(slot), half);
    for (const auto& [kind, shading] :
         {std::pair(RendererKind::Raster, Shading::Blinn), {RendererKind::Path, Shading::Pbr}}) {
        Settings settings = frontView(4);
        settings.shading = shading;
        settings.samples = 1;
        const Transform tilted{.rotation = {0, 15, 0}, .scale = dvec3(2)};
        EXPECT_CLOSE(meanOf(look(mapped, settings, Pass::Color, kind, tilted)),
                     meanOf(look(plain, settings, Pass::Color, kind, tilted)), 0.01);
    }
}

TEST(Bump, HeightsTiltTheNormalAgainstTheirSlope) {
    BasicImage<float> ramp({16, 16});
    for (int i = 0; i < 256; ++i) ramp.pixels()[i] = 0.05F * std::abs(i % 16 - 8);
    Material material{.bump = 2};
    material.map(MapSlot::Bump).texture = makeSlopeTexture("ramp", ramp);
    for (const RendererKind kind : directRenderers) {
        // White stands four texels high, so the slope is 0.05 * 4 * 2.
        const Image normals = look(material, frontView(), Pass::Normal, kind);
        EXPECT_CLOSE(at(normals, 0.5, 0), normalize(dvec3(-0.4, 0, 1)), 0.01);
        EXPECT_CLOSE(at(normals, -0.5, 0), normalize(dvec3(0.4, 0, 1)), 0.01);
    }
}

TEST(Bump, NormalMapsFollowMirroredUvsStrengthAndTheGreenFlip) {
    Scene scene;
    // The left half's u runs backwards.
    scene.add(
        modelFrom("v -1 -1 0\nv 0 -1 0\nv 1 -1 0\nv 1 1 0\nv 0 1 0\nv -1 1 0\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\nf 2/1 "
                  "3/2 4/3 5/4\nf 1/2 2/1 5/4 6/3\n"));
    scene.materials[0] = withMap({}, MapSlot::Bump, Image8({2, 2}, Rgba8(128 + 48, 128 + 36, 128 + 112, 255)));
    for (const RendererKind kind : directRenderers) {
        Settings settings = frontView();
        settings.renderer = kind;
        settings.pass = Pass::Normal;
        const Image normals = render(scene, settings);
        EXPECT_CLOSE(at(normals, 0.5, 0.2), normalize(dvec3(48, 36, 112)), 0.01);
        EXPECT_CLOSE(at(normals, -0.5, 0.2), normalize(dvec3(-48, 36, 112)), 0.01);
        settings.flipGreen = true;
        settings.bumpStrength = 0.5;
        EXPECT_CLOSE(at(render(scene, settings), 0.5, 0.2), normalize(dvec3(24, -18, 112)), 0.01);
    }
}

TEST(Textures, TheUvCheckerAndBackTintReplaceTheColour) {
    Settings settings = frontView(20);
    settings.uvChecker = true;
    const Image checker = look({}, settings, Pass::Albedo, RendererKind::Raster);
    EXPECT_NEAR(checker.at(0, 0).b / checker.at(2, 0).b, 0.35, 1e-4);
    EXPECT_GT(checker.at(18, 0).r, checker.at(2, 0).r + 0.5);
    settings.backfaceTint = true;
    EXPECT_EQ(look({}, settings, Pass::Albedo, RendererKind::Raster), checker);
    EXPECT_CLOSE(look({}, settings, Pass::Albedo, RendererKind::Raster, {.rotation = {0, 180, 0}}).at(5, 5),
                 vec3(0.8, 0.05, 0.05), 1e-5);
}

/// A panorama whose colour is 1 plus its direction.
class Compass : public testing::Test {
protected:
    Compass() {
        Image panorama({128, 64});
        for (int i = 0; i < 128 * 64; ++i) {
            const dvec2 angles = centerOf(panorama, i % 128, i / 128) * dvec2(pi, pi / 2);
            panorama.pixels()[i] = 1.0 + dvec4(std::cos(angles.y) * std::sin(angles.x), std::sin(angles.y),
                                               -std::cos(angles.y) * std::cos(angles.x), 0);
        }
        settings.environment = (folder / "compass.exr").string();
        writeImage(settings.environment, panorama);
    }

    Folder folder;
    Settings settings = frontView(2);
};

TEST_F(Compass, TheBackgroundTurnsScalesAndBlurs) {
    for (const RendererKind kind : allRenderers) {
        settings.renderer = kind;
        settings.environmentRotation = 0;
        settings.environmentStrength = 1;
        EXPECT_CLOSE(meanOf(render({}, settings)), dvec3(1, 1, 0), 0.01);
        settings.environmentRotation = 90;
        settings.environmentStrength = 2;
        EXPECT_CLOSE(meanOf(render({}, settings)), dvec3(4, 2, 2), 0.02);
    }
    settings.renderer = RendererKind::Raster;
    settings.up = Up::Z;
    // Now it looks at the pole, half a texel past the panorama's last row.
    EXPECT_CLOSE(meanOf(render({}, settings)), dvec3(2, 0, 2), 2 * pi / 128 + 0.001);
    // The cosine lobe takes a direction to two thirds of itself.
    settings.backgroundBlur = 1;
    EXPECT_CLOSE(meanOf(render({}, settings)), dvec3(2, 2.0 / 3, 2), 0.04);
}

TEST_F(Compass, LightsMatteSurfacesAndShowsInMirrors) {
    const Transform turned{.rotation = {0, 30, 0}, .scale = dvec3(3)};
    const dvec3 normal(0.5, 0, std::sqrt(0.75));
    const dvec3 mirrored = 1.0 + reflect(dvec3(0, 0, -1), normal);
    const auto shown = [&](const Material& material, RendererKind kind) {
        Scene scene;
        addSquare(scene, material, turned);
        settings.renderer = kind;
        settings.samples = kind == RendererKind::Path ? 512 : 1;
        return meanOf(render(scene, settings));
    };
    settings.shading = Shading::Pbr;
    for (const RendererKind kind : allRenderers) {
        EXPECT_CLOSE(shown(white, kind), 1.0 + 2.0 / 3 * normal, 0.02);
        EXPECT_CLOSE(shown({.diffuse = vec3(0), .reflection = vec3(0.5F)}, kind), 0.5 * mirrored, 0.01);
    }
    settings.shading = Shading::Phong;
    settings.environmentReflection = 0.5;
    EXPECT_CLOSE(shown({.diffuse = vec3(0), .specular = vec3(0.5F)}, RendererKind::Raster), 0.25 * mirrored, 0.01);
}

TEST(Maps, OfOneNumberReadTheirChannelOrTheLuminance) {
    Material material =
        withMap({.emission = vec3(1), .cutout = false}, MapSlot::Opacity, Image8({1, 1}, Rgba8(51, 102, 204, 255)));
    for (const auto& [channel, expected] : {std::pair(Channel::Red, 0.2),
                                            {Channel::Green, 0.4},
                                            {Channel::Blue, 0.8},
                                            {Channel::Alpha, 1.0},
                                            {Channel::Auto, 0.2126 * 0.2 + 0.7152 * 0.4 + 0.0722 * 0.8}}) {
        material.map(MapSlot::Opacity).channel = channel;
        Scene scene;
        addSquare(scene, material);
        EXPECT_NEAR(meanOf(render(scene, frontView(2))).g, expected, 2e-3);
    }
}

TEST(Maps, SharpTexelsAreSquaresAndTilesDoNotBleed) {
    const Image8 halves = paint({2, 1}, [](int x, int) { return Rgba8(255 * x, 0, 0, 255); });
    Material sharp = withMap({.diffuse = vec3(1)}, MapSlot::Diffuse, halves);
    sharp.map(MapSlot::Diffuse).sharp = true;
    Material tiled{.diffuse = vec3(1)};
    tiled.map(MapSlot::Diffuse) = {.texture = std::make_shared<Texture>(Texture{.image = halves, .tiles = ivec2(2, 1)}),
                                   .scale = {2, 1}};
    for (const Material& material : {sharp, tiled}) {
        for (const RendererKind kind : directRenderers) {
            Scene scene;
            addSquare(scene, material);
            Settings settings = frontView(32);
            settings.renderer = kind;
            settings.pass = Pass::Albedo;
            const Image image = render(scene, settings);
            for (int x = 0; x < 32; ++x) EXPECT_NEAR(image.at(x, 9).r, x < 16 ? 0 : 1, 5e-3) << x;
        }
    }
}

}  // namespace
}  // namespace diptych::test
