#include <cmath>

#include "diptych/core/strings.hpp"
#include "diptych/renderer/still.hpp"
#include "support/gpu.hpp"

namespace diptych::test {
namespace {

using testing::HasSubstr;

Document smallRoom() {
    Document document = openDocument(sourcePath("tests/data/reference/room-blocks.json"));
    document.settings.renderer = RendererKind::Path;
    document.settings.denoise = false;
    document.settings.resolution = {64, 48};
    document.settings.samples = 4;
    return document;
}

TEST(Parity, WithSecondaryRaysOffBothRenderersDrawOnePicture) {
    Document document = openDocument("showcase");
    std::erase_if(document.scene.objects, [](const Object& object) { return object.shape == Shape::Sphere; });
    Settings& settings = document.settings;
    settings.shadows = false;
    settings.bounces = 0;
    settings.resolution = {160, 120};
    for (const auto& [projection, shading, antialias] :
         {std::tuple(Projection::Perspective, Shading::Pbr, Antialias::None),
          {Projection::Orthographic, Shading::Pbr, Antialias::Ssaa},
          {Projection::Isometric, Shading::Gouraud, Antialias::None},
          {Projection::Oblique, Shading::Gouraud, Antialias::None}}) {
        settings.projection = projection;
        settings.shading = shading;
        settings.antialias = antialias;
        settings.renderer = RendererKind::Raster;
        const Image raster = render(document.scene, settings);
        settings.renderer = RendererKind::Whitted;
        EXPECT_LT(shareDiffering(raster, render(document.scene, settings), 0.01), 0.003)
            << static_cast<int>(projection);
    }
}

TEST(Parity, HoldsUnderTheDefaultAntialiasing) {
    Document document = openDocument("teapot");
    Settings& settings = document.settings;
    ASSERT_EQ(settings.antialias, Antialias::Msaa);
    settings.shadows = false;
    settings.bounces = 0;
    settings.transparent = true;
    settings.resolution = {320, 240};
    const Image raster = render(document.scene, settings);
    settings.renderer = RendererKind::Whitted;
    const Image traced = render(document.scene, settings);
    // The rasterizer shades a triangle once where the tracer shades each sample, so only highlights may differ.
    EXPECT_LT(shareDiffering(raster, traced, 0.02), 0.003);
    const auto isOnOutline = [](vec4 pixel) { return pixel.a > 0 && pixel.a < 1; };
    EXPECT_GT(std::ranges::count_if(raster.pixels(), isOnOutline), 300);
}

TEST(View, SlicesGiveTheSamePictureAndThenWorkStops) {
    const Document room = smallRoom();
    const Image whole = render(room.scene, room.settings);
    View view(renderer());
    view.set(room.settings, {room.settings.resolution}, Pace::Live);
    int slices = 0;
    for (; !view.status().isFinished; ++slices) view.advance(0);
    EXPECT_GT(slices, 4);
    EXPECT_EQ(view.readLinear(), whole);
    const unsigned serial = view.status().serial;
    view.set(room.settings, {room.settings.resolution}, Pace::Live);
    view.advance();
    EXPECT_EQ(view.status().serial, serial);
}

TEST(View, AnEditShowsOnTheNextFrameWithNoTreeRebuilt) {
    Document room = smallRoom();
    room.settings.pass = Pass::Albedo;
    renderer().setScene(room.scene, room.settings);
    View view(renderer());
    const auto nextFrame = [&] {
        renderer().setScene(room.scene, room.settings);
        view.set(room.settings, {room.settings.resolution}, Pace::Live);
        view.advance(0);
        return view.readLinear({32, 24});
    };
    renderer().state().feed.provide(Extra::Trees, gl::Waits::Yes);
    const auto trees = renderer().state().feed.current()->trees;
    Object& block = room.scene.objects[1];
    block.placement.transform.position = {0, 1, 2.5};
    room.scene.materials[block.firstMaterial].diffuse = {0, 0, 1};
    EXPECT_CLOSE(nextFrame(), dvec3(0, 0, 1), 1e-5);
    block.placement.visible = false;
    EXPECT_CLOSE(nextFrame(), dvec3(0.73), 1e-5);
    block.placement.visible = true;
    EXPECT_CLOSE(nextFrame(), dvec3(0, 0, 1), 1e-5);
    EXPECT_EQ(renderer().state().feed.current()->trees, trees);
}

TEST(View, ExposureAndToneMappingKeepTheSamples) {
    Document room = smallRoom();
    renderer().setScene(room.scene, room.settings);
    View view(renderer());
    view.set(room.settings, {room.settings.resolution});
    view.advance();
    room.settings.exposure = -1;
    room.settings.tonemap = Tonemap::None;
    view.set(room.settings, {room.settings.resolution});
    view.advance(0);
    EXPECT_TRUE(view.status().isFinished);
    EXPECT_EQ(view.status().samples, 4);
    EXPECT_CLOSE(view.readDisplay().at(32, 30), 255.0F * srgbFromLinear(view.readLinear({32, 30}) / 2.0F), 1);
}

TEST(View, InMotionShowsWhatItShowsAtRest) {
    Document document = openDocument("teapot");
    Settings& settings = document.settings;
    settings.antialias = Antialias::None;
    settings.shadows = false;
    settings.detail = 4;
    settings.resolution = {64, 48};
    View view(renderer());
    for (const double exposure : {0, 0, 1}) {
        settings.exposure = exposure;
        settings.azimuth += 40;
        const Image8 still = renderer().render(document.scene, settings);
        view.set(settings, {settings.resolution}, Pace::Moving);
        view.advance();
        EXPECT_LT(measureDifference(view.readDisplay(), still).rmse, 1e-3);
    }
}

TEST(View, StopsAtANoiseLevelOrATimeOrWhenAsked) {
    Document room = smallRoom();
    renderer().setScene(room.scene, room.settings);
    room.settings.samples.reset();
    const auto samplesTaken = [&](const Settings& settings) {
        View view(renderer());
        view.set(settings, {{16, 12}});
        view.advance();
        return view.status().samples;
    };
    Settings settings = room.settings;
    settings.bounces = 0;
    settings.noise = 0.1;
    const int few = samplesTaken(settings);
    settings.noise = 0.02;
    // Error falls with the square root of the samples.
    EXPECT_GT(samplesTaken(settings), 8 * few);
    settings = room.settings;
    settings.time = 0;
    EXPECT_EQ(samplesTaken(settings), 1);

    room.settings.samples = 1 << 20;
    EXPECT_GT(meanOf(renderer().renderLinear(room.scene, room.settings, [](double) { return false; })).g, 0.05);
}

TEST(Tiles, APictureWiderThanAnyTextureHasNoSeam) {
    Scene scene{.lights = {{.position = {0, 0, 1}}}};
    addSquare(scene, {.diffuse = vec3(1)});
    for (const RendererKind kind : directRenderers) {
        Settings settings = frontView();
        settings.renderer = kind;
        settings.resolution = {20'000, 2};
        settings.orthoHeight = 2e-4;
        const Image image = render(scene, settings);
        for (int x = 0; x < image.width(); ++x)
            ASSERT_NEAR(image.at(x, 1).g, std::pow(1 + std::pow(centerOf(image, x, 0).x, 2), -1.5), 2e-5) << x;
    }
}

/// A strip across two tiles, and the same drawn in one piece.
std::pair<Image, Image> tiledAndWhole(const Scene& scene, const Settings& settings) {
    EXPECT_EQ(tilesOf(settings).size(), 2U);
    const Image tiled = renderer().renderLinear(scene, settings, [](double) { return true; });
    View view(renderer());
    view.set(settings, {settings.resolution});
    view.advance();
    return {tiled, view.readLinear()};
}

Settings acrossTheRoom(Settings settings, ivec2 size) {
    settings.resolution = size;
    settings.cameraPosition = dvec3(0, 0.4, 3);
    settings.cameraTarget = dvec3(0.1, 0.1, 0);
    settings.fov = 30.0 * size.y / size.x;
    return settings;
}

TEST(Tiles, DenoisingAndOcclusionLeaveNoSeam) {
    Document room = smallRoom();
    room.settings.denoise = true;
    room.settings.samples = 2;
    room.settings.bounces = 1;
    const auto [tiled, whole] = tiledAndWhole(room.scene, acrossTheRoom(room.settings, {2600, 8}));
    EXPECT_GT(meanOf(whole).g, 0.01);
    EXPECT_LT(shareDiffering(tiled, whole, 2e-3), 0.001);

    Scene slats;
    addSquare(slats, {}, {.scale = dvec3(300)});
    for (int i = -3; i <= 3; ++i) addSquare(slats, {}, {.position = {0.3 * i, 0, 0.1}, .scale = {0.1, 9, 1}});
    Settings settings = frontView();
    settings.pass = Pass::Occlusion;
    settings.resolution = {4200, 200};
    const auto [tiledOpenness, wholeOpenness] = tiledAndWhole(slats, settings);
    EXPECT_LT(wholeOpenness.at(2112, 100).g, 0.9);
    EXPECT_EQ(shareDiffering(tiledOpenness, wholeOpenness, 2e-3), 0);
}

TEST(Tiles, HaveEquallyManySamplesWhenARenderIsStopped) {
    const Document room = smallRoom();
    Settings settings = acrossTheRoom(room.settings, {2600, 2});
    settings.samples = 16;
    settings.bounces = 1;
    renderer().setScene(room.scene, settings);
    for (const double share : {0.0, 0.3, 2.0}) {
        std::vector<int> samples;
        ViewWork work(renderer().state());
        renderStill(
            work, settings, [&](double fraction) { return fraction < share; },
            [&](const Tile&) { samples.push_back(work.status().samples); });
        EXPECT_THAT(samples, testing::ElementsAre(samples[0], samples[0]));
        EXPECT_TRUE(share != 0 || samples[0] == 1);
        EXPECT_TRUE(share < 1 || samples[0] == 16);
    }
}

TEST(Tiles, ARegionIsThatPartOfTheWholePicture) {
    const Document room = smallRoom();
    const Image whole = render(room.scene, room.settings);
    View view(renderer());
    view.set(room.settings, {room.settings.resolution, {13, 7}, {20, 9}});
    view.advance();
    Image part({20, 9});
    part.paste(whole, {13, 7}, part.size(), {0, 0});
    EXPECT_LT(shareDiffering(view.readLinear(), part, 1e-3), 0.02);
}

TEST(Probe, TellsWhatIsAtAPixelAndWhichRaysWentThere) {
    Scene scene{.lights = {{.position = {0.25, 0.75, 2}, .intensity = vec3(4)}}};
    scene.add(Shape::Cube, {}).placement.transform.position = {0, 0, -5};
    scene.add(
        modelFrom("v -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\ng a\nusemtl a\nf 1/1 2/2 "
                  "3/3\ng b\nusemtl b\nf 1/1 3/3 4/4\n",
                  "newmtl a\nnewmtl b\nKd 0.5 0.5 0.5\nKs 0.25 0.25 0.25\n"));
    Settings settings = frontView(4);
    settings.shadows = true;
    settings.ambient = vec3(0.2F);
    renderer().setScene(scene, settings);
    Probe probe(renderer());
    for (const RendererKind kind : directRenderers) {
        settings.renderer = kind;
        const Pick pick = probe.pick(settings, {4, 4}, {2, 3}).value();
        EXPECT_EQ(std::tuple(pick.object, pick.material, pick.part, pick.triangle), std::tuple(1U, 2U, 1U, 1U));
        EXPECT_CLOSE(pick.position, dvec3(0.25, 0.75, 0), 1e-5);
        const Explanation why = probe.explain(settings, {4, 4}, {2, 3});
        EXPECT_CLOSE(dvec3(why.ambient.g, why.diffuse.g, why.specular.g), dvec3(0.1, 0.5, 0.25), 1e-4);
        EXPECT_CLOSE(dvec3(why.uv, why.normal.z), dvec3(0.625, 0.875, 1), 1e-4);
        EXPECT_FALSE(probe.pick(settings, {12, 4}, {0, 0}));
    }
    const std::vector<TracedRay> rays = probe.rays(settings, {4, 4}, {2, 3});
    ASSERT_EQ(rays.size(), 2U);
    EXPECT_CLOSE(rays[0].end, dvec3(0.25, 0.75, 0), 1e-5);
    EXPECT_TRUE(rays[0].hit && rays[1].kind == RayKind::Shadow && !rays[1].hit);
    EXPECT_CLOSE(rays[1].end, scene.lights[0].position, 0.01);
}

TEST(Inside, AClosedRoomIsLitInEveryRenderer) {
    Document document = openDocument(sourcePath("tests/data/reference/cube.obj"));
    document.settings.inside = true;
    document.settings.samples = 4;
    document.settings.denoise = false;
    document.settings.resolution = {16, 16};
    for (const RendererKind kind : allRenderers) {
        document.settings.renderer = kind;
        EXPECT_GT(meanOf(render(document.scene, document.settings)).g, 0.3);
    }
    EXPECT_EQ(renderer().stage().bounds.distanceTo(renderer().camera(document.settings, {1, 1}).eye), 0);
}

TEST(Shaders, AreReplacedOnlyByOnesThatCompile) {
    Renderer own;
    const Settings settings{.environment = "0.5", .resolution = {1, 1}, .tonemap = Tonemap::None};
    const Image8 usual = own.render({}, settings);
    own.replaceShaders({{"post/tonemap.glsl",
                         "#include \"common/math.glsl\"\nvec3 tonemap(vec3 color) { return vec3(1.0, 0.0, 0.0); }\n"}});
    EXPECT_EQ(own.render({}, settings).at(0, 0), Rgba8(255, 0, 0, 255));
    EXPECT_THAT(
        errorOf([&] {
            own.replaceShaders({{"post/tonemap.glsl",
                                 "#include \"common/math.glsl\"\n\nvec3 tonemap(vec3 color) { return color +; }\n"}});
        }),
        testing::StartsWith("post/tonemap.glsl:3:"));
    EXPECT_EQ(own.render({}, settings).at(0, 0), Rgba8(255, 0, 0, 255));
    EXPECT_EQ(usual.at(0, 0), Rgba8(188, 188, 188, 255));
}

TEST(Shaders, MayStartToUseAConstant) {
    Renderer own;
    const Settings settings{.shadows = false, .environment = "0.5", .resolution = {1, 1}};
    own.render({}, settings);
    own.replaceShaders({{"post/tonemap.glsl",
                         "#include \"common/math.glsl\"\nvec3 tonemap(vec3 color) { return vec3(hasGlass, "
                         "!settingShadows, hasEnvironment); }\n"}});
    EXPECT_EQ(own.render({}, settings).at(0, 0), Rgba8(0, 255, 255, 255));
}

TEST(Shaders, MakeTheirTablesAgainWhenReplaced) {
    Renderer own;
    Scene scene;
    addSquare(scene, {.diffuse = vec3(0.5F), .specular = vec3(1), .roughness = 0.6F});
    Settings settings = frontView(2);
    settings.shading = Shading::Pbr;
    settings.environment = "studio";
    const auto afterEdit = [&](const std::string& file, std::string_view from, std::string_view to) {
        std::string source = contentsOf(sourcePath("shaders") / file);
        replaceAll(source, from, to);
        own.replaceShaders({{file, source}});
        return meanOf(own.renderLinear(scene, settings)).g;
    };
    const double usual = meanOf(own.renderLinear(scene, settings)).g;
    EXPECT_NEAR(afterEdit("scene/prefilter.comp", "sum / sum.w", "2.0 * sum / sum.w"), 2 * usual, 1e-4);
    EXPECT_GT(std::abs(afterEdit("scene/ggx_table.comp", "vec4(sum /", "vec4(sum.yx /") - 2 * usual), 0.05 * usual);
}

TEST(Renderer, SurvivesASceneThatItCannotTake) {
    const Document room = smallRoom();
    const Image before = render(room.scene, room.settings);
    EXPECT_THAT(errorOf([&] { renderer().setScene({}, {.environment = "absent.hdr"}); }), HasSubstr("absent.hdr"));
    EXPECT_EQ(render(room.scene, room.settings), before);
}

}  // namespace
}  // namespace diptych::test
