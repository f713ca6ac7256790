#include <cmath>

#include "diptych/raster/sample_culling.hpp"
#include "diptych/renderer/state.hpp"
#include "support/gpu.hpp"

namespace diptych::test {
namespace {

const Material white{.diffuse = vec3(1)};

/// The left half is a hole.
Material leaf() {
    return withMap(white, MapSlot::Opacity,
                   paint({64, 1}, [](int x, int) { return Rgba8(ivec3(x < 32 ? 0 : 255), 255); }));
}

TEST(Shadows, MapsAgreeWithRaysForEveryKindOfLight) {
    Scene scene;
    addSquare(scene, white);
    addSquare(scene, leaf(), {.position = {-0.3, 0, 0.4}, .scale = dvec3(0.3)});
    scene.add(Shape::Cube, white).placement.transform = {
        .position = {0.4, 0.4, 0.1}, .rotation = {0, 0, 20}, .scale = dvec3(0.2)};
    scene.add(Shape::Sphere, white).placement.transform = {.position = {0.3, -0.5, 0.2}, .scale = dvec3(0.2)};
    const Light unseen{.position = {0, 0, -5}};
    for (const LightType type : {LightType::Point, LightType::Directional, LightType::Spot, LightType::Rect}) {
        scene.lights = {{.type = type,
                         .position = {-1, 0.5, 1.5},
                         .direction = {1, -0.5, -1.5},
                         .intensity = vec3(type == LightType::Rect ? 2 * pi / 1e-4 : 2),
                         .angle = 50,
                         .size = dvec2(0.01)}};
        for (const LightType other : {LightType::Point, LightType::Directional, LightType::Spot, LightType::Rect}) {
            scene.lights.push_back({.type = other, .position = unseen.position, .intensity = vec3(1e-6F)});
        }
        Settings settings = frontView(200);
        const Image unshadowed = render(scene, settings);
        settings.shadows = true;
        const Image mapped = render(scene, settings);
        settings.renderer = RendererKind::Whitted;
        const Image traced = render(scene, settings);
        // Acne or a gap would cover far more than the shadows' outlines do.
        EXPECT_GT(shareDiffering(unshadowed, traced, 0.1), 0.04);
        EXPECT_LT(shareDiffering(mapped, traced, 0.1), 0.008) << static_cast<int>(type);
    }
}

TEST(Shadows, GoToTheEightStrongestAndAreRedrawnOnlyWhenSomethingMoves) {
    Scene scene;
    addSquare(scene, white);
    addSquare(scene, white, {.position = {0, 0, 20}, .scale = dvec3(2)});
    for (int i = 1; i <= 10; ++i) scene.lights.push_back(frontLight(i));
    Settings settings = frontView(4);
    settings.shadows = true;
    settings.nearPlane = 1;
    EXPECT_NEAR(meanOf(render(scene, settings)).g, 1 + 2, 1e-3);

    const ShadowMaps& maps = renderer().state().commons.shadows;
    const std::size_t before = maps.drawCount();
    settings.cameraPosition = dvec3(1, 0, 10);
    scene.materials[0].diffuse = vec3(0.5F);
    render(scene, settings);
    EXPECT_EQ(maps.drawCount(), before);
    scene.lights.back().direction.x = 0.1;
    render(scene, settings);
    EXPECT_EQ(maps.drawCount(), before + 1);
    scene.objects[1].placement.transform.position.x = 1;
    render(scene, settings);
    EXPECT_EQ(maps.drawCount(), before + 9);
}

TEST(Shadows, ALargeLightsPenumbraHasItsGeometricWidth) {
    Scene scene{.lights = {frontLight()}};
    scene.lights[0].radius = glm::degrees(std::atan(0.02));
    addSquare(scene, white, {.scale = dvec3(4)});
    addSquare(scene, white, {.position = {4, 0, 5}, .scale = dvec3(4)});
    for (const RendererKind kind : allRenderers) {
        Settings settings = frontView(40);
        settings.renderer = kind;
        settings.shadows = true;
        settings.bounces = 0;
        settings.samples = 64;
        settings.cameraPosition = dvec3(0, 0, 1);
        settings.nearPlane = 0;
        settings.orthoHeight = 0.4;
        const Image image = render(scene, settings);
        for (int x = 0; x < 40; x += 3) {
            // The share of a disc of radius 0.1 that lies past the edge.
            const double edge = std::clamp(centerOf(image, x, 0).x * 2, -1.0, 1.0);
            double lit = 0;
            for (int y = 0; y < 40; ++y) lit += image.at(x, y).g / 40;
            EXPECT_NEAR(lit, (std::acos(edge) - edge * std::sqrt(1 - edge * edge)) / pi,
                        kind == RendererKind::Raster ? 0.1 : 0.02)
                << x;
        }
    }
}

TEST(Ground, ShowsOnlyShadowsAndKeepsThemOnATransparentBackground) {
    Scene scene{.lights = {{.type = LightType::Directional, .direction = {1, -1, 0}}}};
    scene.add(Shape::Cube, white).placement.transform.scale = dvec3(0.5);
    for (const RendererKind kind : allRenderers) {
        Settings settings = frontView(20);
        settings.renderer = kind;
        settings.cameraPosition = dvec3(0, 10, 0);
        settings.shadows = settings.ground = true;
        settings.ambientOcclusion = false;
        settings.environment = "0.001";
        const Image image = render(scene, settings);
        EXPECT_NEAR(at(image, -0.9, 0.9).g, 0.001, 2e-5);
        EXPECT_LT(at(image, 0.5, 0).g, 2e-5);
        settings.transparent = true;
        const Image cutOut = render(scene, settings);
        EXPECT_THAT((std::array{at(cutOut, -0.9, 0.9).a, at(cutOut, 0.5, 0).a, at(cutOut, 0, 0).a}),
                    testing::Pointwise(testing::FloatNear(0.02F), std::array{0.0F, 1.0F, 1.0F}));
        settings.pass = Pass::Depth;
        EXPECT_EQ(at(render(scene, settings), 0.5, 0), vec4(0));
    }
}

TEST(AmbientOcclusion, LeavesOpenSurfacesAloneAndHalvesLightInACorner) {
    Scene scene;
    addSquare(scene, white, {.rotation = {0, 45, 0}, .scale = dvec3(1.5)});
    addSquare(scene, white, {.rotation = {0, -45, 0}, .scale = dvec3(1.5)});
    for (const RendererKind kind : directRenderers) {
        Settings settings = frontView(128);
        settings.renderer = kind;
        settings.pass = Pass::Occlusion;
        const Image open = render(scene, settings);
        double corner = 0;
        for (int y = 32; y < 96; ++y) corner += open.at(64, y).g / 64;
        EXPECT_NEAR(corner, 0.5, kind == RendererKind::Raster ? 0.25 : 0.03);
        EXPECT_GT(at(open, 0.9, 0).g, 0.98);
    }
}

TEST(Transparency, DoesNotDependOnOrderEvenWhereSurfacesCross) {
    const std::array colors{vec3(1, 0, 0), vec3(0, 1, 0), vec3(0, 0, 1)};
    const std::array<Transform, 3> places{{{.rotation = {0, 30, 0}, .scale = dvec3(2)},
                                           {.rotation = {0, -30, 0}, .scale = dvec3(2)},
                                           {.position = {0, 0, -3}}}};
    std::array order{0, 1, 2};
    do {
        Scene scene;
        for (const int i : order) addSquare(scene, {.diffuse = colors.at(i), .opacity = 0.5F}, places.at(i));
        for (const RendererKind kind : directRenderers) {
            Settings settings = frontView(8);
            settings.renderer = kind;
            settings.ambient = vec3(1);
            settings.antialias = order[0] == 0 ? Antialias::None : Antialias::Msaa;
            settings.transparent = true;
            const Image image = render(scene, settings);
            EXPECT_CLOSE(at(image, -0.6, 0.3), dvec3(0.5, 0.25, 0.125), 1e-4);
            EXPECT_CLOSE(at(image, 0.6, 0.3), dvec3(0.25, 0.5, 0.125), 1e-4);
            EXPECT_NEAR(at(image, 0.6, 0.3).a, 0.875, 1e-4);
        }
    } while (std::ranges::next_permutation(order).found);
}

TEST(Emission, LightsTheDirectRenderersAsItLightsThePathTracer) {
    Document room = openDocument(sourcePath("tests/data/reference/room-blocks.json"));
    room.settings.bounces = 0;
    room.settings.denoise = false;
    room.settings.resolution = {64, 48};
    const auto floorOf = [&](RendererKind kind) {
        room.settings.renderer = kind;
        Image lower({64, 32});
        lower.paste(render(room.scene, room.settings), {0, 0}, lower.size(), {0, 0});
        return meanOf(lower).g;
    };
    const double traced = floorOf(RendererKind::Path);
    for (const RendererKind kind : directRenderers) EXPECT_NEAR(floorOf(kind), traced, 0.08 * traced);
}

TEST(Emission, AFaintLampCastsItsShadowWhereAmbientLightIsHidden) {
    Scene scene;
    addSquare(scene, {.diffuse = vec3(1)});
    addSquare(scene, {}, {.position = {1.5, 0, 1.5}, .scale = dvec3(0.2)});
    addSquare(scene, {.emission = vec3(0.1F)}, {.position = {3, 0, 3}, .scale = dvec3(0.1)});
    for (const RendererKind kind : directRenderers) {
        Settings settings = frontView(16);
        settings.renderer = kind;
        settings.shadows = true;
        settings.ambient = vec3(1);
        settings.ambientTerm = false;
        const Image image = render(scene, settings);
        EXPECT_LT(at(image, 0, 0).r, 0.01 * at(image, 0, 0.9).r);
    }
}

TEST(DenseMeshes, DroppingTrianglesBetweenSamplesChangesNoPixel) {
    Scene scene;
    scene.add(bumpyBall(48));
    const Mesh& mesh = *scene.objects[0].model->mesh;
    const mat4 clip = makeCamera({}, mesh.bounds, 1).clipFromWorld();
    EXPECT_LT(
        trianglesOnSamples(mesh, std::array{mesh.sections[0].triangles}, clip, {{100, 100}, {vec2(0.5F)}}).size() / 3,
        mesh.triangles.size() / 5);
    // A second object that touches it is drawn twice, to settle ties.
    Scene pair = scene;
    pair.add(scene.objects[0].model).placement.transform = {.position = {0.7, 0.2, 0}, .rotation = {10, 40, 0}};
    for (const Scene& each : {scene, pair}) {
        for (const Antialias mode : {Antialias::None, Antialias::Msaa}) {
            Settings settings{
                .pass = Pass::Normal, .antialias = mode, .tuning = Tuning::Software, .resolution = {100, 100}};
            const Image thinned = render(each, settings);
            settings.tuning = Tuning::Gpu;
            EXPECT_EQ(shareDiffering(thinned, render(each, settings), 1e-3), 0);
        }
    }
}

/// A frame in motion of the scene that was last rendered, which must be drawn at a lower level of detail.
Image8 drawSimplified(View& view, const Settings& settings) {
    renderer().prepareForMotion(true);
    view.set(settings, {settings.resolution}, Pace::Moving);
    view.advance();
    EXPECT_FALSE(view.status().isFullQuality);
    return view.readDisplay();
}

TEST(DenseMeshes, InMotionStrayByUnderHalfAPixelAndAtRestNotAtAll) {
    Scene scene;
    scene.add(bumpyBall(48));
    const Settings settings{.pass = Pass::Triangle, .resolution = {200, 200}};
    const Image full = render(scene, settings);
    View view(renderer());
    const Image8 moving = drawSimplified(view, settings);
    view.set(settings, {settings.resolution}, Pace::Live);
    view.advance();
    EXPECT_EQ(view.readLinear(), full);

    const Image8 still = view.readDisplay();
    int recolored = 0;
    int outline = 0;
    int moved = 0;
    const auto isSet = [](const Image8& image, int x, int y) { return image.at(x, y).r > 0; };
    for (int i = 201; i < 200 * 199; ++i) {
        const int x = i % 200;
        const int y = i / 200;
        recolored += moving.at(x, y) != still.at(x, y) ? 1 : 0;
        outline += isSet(still, x, y) && !(isSet(still, x, y - 1) && isSet(still, x, y + 1) && isSet(still, x - 1, y) &&
                                           isSet(still, x + 1, y))
                       ? 1
                       : 0;
        moved += isSet(moving, x, y) != isSet(still, x, y) ? 1 : 0;
    }
    EXPECT_GT(recolored, 5000) << "other triangles were drawn";
    EXPECT_LT(moved, outline / 4);
}

TEST(DenseMeshes, InMotionKeepTheLaterOfCoincidentFacesInFront) {
    std::string obj;
    const auto addGrid = [&](int side, std::string_view material) {
        for (int i = 0; i < side * side; ++i)
            obj += fmt::format("v {} {} 0\n", 2.0 * (i % side) / (side - 1) - 1,
                               2.0 * std::floor(1.0 * i / side) / (side - 1) - 1);
        obj += fmt::format("usemtl {}\n", material);
        for (int i = 0; i < side * (side - 1); ++i) {
            const int corner = i - side * side;
            if (i % side != side - 1)
                obj += fmt::format("f {} {} {} {}\n", corner, corner + 1, corner + side + 1, corner + side);
        }
    };
    addGrid(2, "green");
    addGrid(90, "red");
    addGrid(70, "green");
    Scene scene;
    scene.add(modelFrom(obj, "newmtl red\nKd 1 0 0\nnewmtl green\nKd 0 1 0\n"));
    const Settings settings{.pass = Pass::Albedo, .resolution = {64, 64}};
    const Image8 still = renderer().render(scene, settings);
    ASSERT_EQ(still.at(32, 32), Rgba8(0, 255, 0, 255));
    View view(renderer());
    const Image8 moving = drawSimplified(view, settings);
    EXPECT_EQ(std::ranges::count(moving.pixels(), 255, &Rgba8::r), 0);
}

}  // namespace
}  // namespace diptych::test
