#include <cmath>
#include <cstring>

#include "support/gpu.hpp"

namespace diptych::test {
namespace {

const vec3 white(1);
const vec3 black(0);

Settings pathView(int pixels, int samples) {
    Settings settings = frontView(pixels);
    settings.renderer = RendererKind::Path;
    settings.shading = Shading::Pbr;
    settings.shadows = true;
    settings.samples = samples;
    return settings;
}

/// The reference pictures were rendered by Blender's Cycles.
Image readReference(const std::string& name) {
    const std::string bytes = contentsOf(sourcePath("tests/data/reference") / (name + ".pfm"));
    std::vector<vec3> values(std::size_t{128} * 96);
    std::memcpy(static_cast<void*>(values.data()), &bytes[bytes.size() - values.size() * sizeof(vec3)],
                values.size() * sizeof(vec3));
    Image image({128, 96});
    std::ranges::transform(values, image.pixels().begin(), [](vec3 value) { return vec4(value, 1); });
    return image;
}

Document referenceScene(const std::string& name, int samples, bool denoises = false) {
    Document document = openDocument(sourcePath("tests/data/reference") / (name + ".json"));
    document.settings.renderer = RendererKind::Path;
    document.settings.samples = samples;
    document.settings.denoise = denoises;
    return document;
}

Image render(const Document& document) {
    return test::render(document.scene, document.settings);
}
using test::render;

Image asDisplayed(Image image) {
    for (vec4& pixel : image.pixels()) pixel = vec4(srgbFromLinear(pixel), 1);
    return image;
}

TEST(Furnace, WhiteMaterialsVanishUnderAnEvenEnvironment) {
    const std::vector<Material> materials{{.diffuse = white},
                                          {.diffuse = white, .roughness = 1, .metallic = 1},
                                          {.diffuse = white, .specular = white, .roughness = 0.1F},
                                          {.diffuse = black, .transmission = white},
                                          {.diffuse = black, .roughness = 0.5F, .transmission = white},
                                          {.diffuse = black, .transmission = white, .thin = true},
                                          {.diffuse = white, .reflection = vec3(0.5F), .opacity = 0.5F}};
    Scene scene{.materials = materials};
    scene.objects.emplace_back();
    for (std::size_t index = 0; index < materials.size(); ++index) {
        scene.objects[0].firstMaterial = index;
        for (const RendererKind kind : allRenderers) {
            Settings settings = pathView(24, kind == RendererKind::Path ? 32 : 1);
            settings.renderer = kind;
            settings.bounces = 64;
            settings.environment = "1";
            EXPECT_NEAR(meanOf(render(scene, settings)).g, 1, 0.01) << index << " in " << static_cast<int>(kind);
        }
    }
}

TEST(Path, ARoomThatGlowsSumsItsBouncesWithAndWithoutRoulette) {
    Scene scene;
    scene.add(Shape::Cube, {.diffuse = vec3(0.5F), .emission = white}).placement.transform.scale = dvec3(30);
    for (const int bounces : {0, 1, 32}) {
        Settings settings = pathView(32, 32);
        settings.nearPlane = 0;
        settings.bounces = bounces;
        EXPECT_NEAR(meanOf(render(scene, settings)).g, 2 - std::pow(0.5, bounces + 1), 0.005);
    }
}

TEST(Path, LightSamplingAndPlainBsdfSamplingConvergeToOnePicture) {
    Scene scene;
    addSquare(scene, {.diffuse = vec3(0.5F), .specular = white, .roughness = 0.4F}, {.scale = dvec3(3)});
    addSquare(scene, {.diffuse = black, .roughness = 0.5F, .transmission = white},
              {.position = {-0.5, 0, 0.3}, .scale = dvec3(0.4)});
    addSquare(scene, {.diffuse = black, .transmission = {1, 0.5F, 1}, .thin = true},
              {.position = {0.9, 0, 0.5}, .rotation = {0, 90, 0}});
    const Image8 stripes = paint({8, 8}, [](int x, int) { return Rgba8(ivec3(30 * x), 255); });
    scene.add(bumpyBall(6)).placement.transform = {.position = {2, 0, 1}, .scale = dvec3(0.7)};
    scene.materials.back() = withMap({.emission = vec3(6)}, MapSlot::Emission, stripes);
    scene.add(Shape::Sphere, {.emission = vec3(2)}).placement.transform = {.position = {-2, 0, 1},
                                                                           .scale = {0.5, 1, 0.7}};
    const Folder folder;
    Image sky({16, 8}, vec4(0.1F));
    for (int x = 0; x < 4; ++x) sky.at(x, 5) = sky.at(x, 4) = vec4(3);
    writeImage(folder / "sky.exr", sky);

    Settings settings = pathView(32, 256);
    settings.environment = (folder / "sky.exr").string();
    const Image sampled = resized(render(scene, settings), {4, 4});
    settings.lightSampling = false;
    const Image plain = resized(render(scene, settings), {4, 4});
    EXPECT_NEAR(meanOf(sampled).g / meanOf(plain).g, 1, 0.01);
    EXPECT_LT(rootMeanSquare(sampled, plain), 0.02 * meanOf(plain).g);
}

TEST(Path, ASmallBrightSunIsFoundAtOnce) {
    const Folder folder;
    Image sky({512, 256});
    sky.at(0, 128) = vec4(1e5F);
    writeImage(folder / "sun.exr", sky);
    Scene scene;
    addSquare(scene, {.diffuse = white}, {.scale = dvec3(2)});
    Settings settings = pathView(8, 256);
    settings.environment = (folder / "sun.exr").string();
    const double expected = 1e5 * std::pow(pi / 256, 2) / pi;
    EXPECT_LT(rootMeanSquare(render(scene, settings), Image({8, 8}, vec4(expected))), 0.03 * expected);
}

TEST(Path, AgreesWithCycles) {
    for (const char* name : {"room-blocks", "room-spheres", "room-metals", "lamps"}) {
        const Image expected = readReference(name);
        const Image got = render(referenceScene(name, 48));
        EXPECT_NEAR(meanOf(got).g / meanOf(expected).g, 1, 0.01) << name;
        EXPECT_LT(rootMeanSquare(asDisplayed(resized(got, {8, 6})), asDisplayed(resized(expected, {8, 6}))), 0.005)
            << name;
    }
}

TEST(Path, IsTheSameAtAnySizeAndPlace) {
    const auto pictureAt = [](double size, const dvec3& place) {
        Scene scene{.lights = {{.position = place + size * dvec3(2, 3, 2), .intensity = vec3(10 * size * size)}}};
        scene.add(bumpyBall(8)).placement.transform = {.position = place, .scale = dvec3(size)};
        scene.add(Shape::Cube, {}).placement.transform = {
            .position = place - dvec3(0, 1.2 * size, 0), .rotation = {0, 20, 0}, .scale = size * dvec3(5, 0.5, 5)};
        return render(scene, {.renderer = RendererKind::Path,
                              .samples = 8,
                              .denoise = false,
                              .environment = "0.2",
                              .resolution = {48, 48}});
    };
    const Image usual = pictureAt(1, dvec3(0));
    for (const auto& [size, place] :
         {std::pair(1e-3, dvec3(0)), {1e4, dvec3(0)}, {1, dvec3(612345, 250, 5432100)}, {1e-3, dvec3(1e4)}}) {
        EXPECT_LT(shareDiffering(pictureAt(size, place), usual, 0.01), 0.01) << size << " at " << place;
    }
}

TEST(Path, ACoarseSmoothMeshHasNoDarkTerminator) {
    Scene scene{.lights = {{.type = LightType::Directional, .direction = {-1, -0.3, -0.2}}}};
    scene.add(std::make_shared<Model>(
        Model{.mesh = std::make_shared<Mesh>(makeShape(Shape::Sphere, 2)), .materials = {{.diffuse = white}}}));
    Settings settings = pathView(96, 1);
    const Image shadowed = render(scene, settings);
    settings.shadows = false;
    EXPECT_LT(shareDiffering(shadowed, render(scene, settings), 0.1), 0.002);
}

TEST(Path, TheSeedDecidesThePicture) {
    Document document = referenceScene("room-blocks", 2, true);
    const Image first = render(document);
    EXPECT_EQ(render(document), first);
    document.settings.seed = 1;
    EXPECT_NE(render(document), first);
}

TEST(Denoiser, MakesFourSamplesAsGoodAsThirtyTwoAndKeepsTheBrightness) {
    const Image truth = readReference("room-blocks");
    const Image denoised = render(referenceScene("room-blocks", 4, true));
    EXPECT_LT(rootMeanSquare(asDisplayed(denoised), asDisplayed(truth)),
              rootMeanSquare(asDisplayed(render(referenceScene("room-blocks", 32))), asDisplayed(truth)));
    EXPECT_NEAR(meanOf(denoised).g / meanOf(truth).g, 1, 0.03);
}

TEST(Denoiser, KeepsTextureDetailAndFadesOut) {
    Scene scene{
        .lights = {{.type = LightType::Rect, .position = {0, 0, 30}, .direction = {0, 0, -1}, .size = dvec2(300)}}};
    addSquare(scene, withMap({.diffuse = white}, MapSlot::Diffuse, paint({16, 16}, [](int x, int y) {
                                 return Rgba8(ivec3((x + y) % 2 == 0 ? 255 : 100), 255);
                             })));
    Settings settings = pathView(16, 1024);
    settings.filter = Filter::Nearest;
    const Image truth = render(scene, settings);
    settings.denoise = true;
    EXPECT_LT(rootMeanSquare(render(scene, settings), truth), 1e-6);
    settings.samples = 4;
    const Image denoised = render(scene, settings);
    settings.denoise = false;
    EXPECT_LT(rootMeanSquare(denoised, truth), rootMeanSquare(render(scene, settings), truth) / 3);
}

TEST(Denoiser, CarriesLightOverWhileTheCameraMoves) {
    Document document = referenceScene("room-blocks", 256, true);
    Settings& settings = document.settings;
    // Small enough for a view to draw it at full resolution, once that has timed a few.
    settings.resolution = {64, 48};
    settings.cameraPosition = dvec3(0, 1, 3.7);
    const Image truth = asDisplayed(render(document.scene, settings));
    settings.samples = 1;
    View view(renderer());
    // The median, since one sample leaves edges rough either way.
    const auto errorAfterMoving = [&](bool keepsHistory) {
        for (int step = 8; step >= 0; --step) {
            settings.cameraPosition = dvec3(0.05 * step, 1, 3.7);
            // Any change besides the camera's drops it.
            settings.seed += keepsHistory ? 0 : 1;
            view.set(settings, {settings.resolution}, Pace::Moving);
            while (!view.status().isFinished) view.advance();
        }
        std::vector<float> errors;
        const Image picture = asDisplayed(view.readLinear());
        std::ranges::transform(picture.pixels(), truth.pixels(), std::back_inserter(errors),
                               [](vec4 a, vec4 b) { return distance(a, b); });
        std::erase(errors, 0.0F);
        std::ranges::sort(errors);
        return errors[errors.size() / 2];
    };
    // The best of three, since a slow frame is drawn coarse, and hands on less.
    const auto best = [&](bool keepsHistory) {
        return std::min(
            {errorAfterMoving(keepsHistory), errorAfterMoving(keepsHistory), errorAfterMoving(keepsHistory)});
    };
    errorAfterMoving(false);
    EXPECT_LT(best(true), 0.75 * best(false));
}

}  // namespace
}  // namespace diptych::test
