// Ordinary scenes that strain precision or a fixed count.
#include <cmath>

#include "support/gpu.hpp"

namespace diptych::test {
namespace {

const Material white{.diffuse = vec3(1)};

/// From a ring of radius 1 to one of radius `tip`, along a slanting axis.
std::shared_ptr<const Model> tube(int segments, double length, double tip, const dmat3& axes) {
    std::string obj = "s off\n";
    for (int i = 0; i < 2 * segments; ++i) {
        const double angle = 2 * pi * (i % segments) / segments;
        const double radius = i < segments ? 1 : tip;
        const dvec3 p =
            axes * dvec3(radius * std::cos(angle), radius * std::sin(angle), (i < segments ? -0.5 : 0.5) * length);
        obj += fmt::format("v {} {} {}\n", p.x, p.y, p.z);
    }
    for (int i = 1; i <= segments; ++i) {
        const int next = i % segments + 1;
        obj += fmt::format("f {} {} {}\n", i, next, next + segments);
        if (tip > 0) obj += fmt::format("f {} {} {}\n", i, next + segments, i + segments);
    }
    return modelFrom(obj);
}

TEST(Slivers, AConvexBodyNeverShadesItself) {
    Random random(1);
    for (const auto& [segments, length, tip] :
         {std::tuple(32, 100.0, 1.0), {32, 1000, 1}, {12, 10'000, 1}, {1000, 3, 0}}) {
        const dvec3 axis = random.direction();
        const dmat3 axes(anyPerpendicular(axis), cross(axis, anyPerpendicular(axis)), axis);
        Scene scene{.lights = {{.type = LightType::Directional, .direction = -axes[0] + 0.3 * axes[1]}}};
        scene.add(tube(segments, length, tip, axes));
        Settings settings{.renderer = RendererKind::Path,
                          .samples = 8,
                          .bounces = 1,
                          .denoise = false,
                          .cameraPosition = 6.0 * axes[0],
                          .cameraTarget = dvec3(0),
                          .fov = 4,
                          .environment = "1",
                          .resolution = {32, 32}};
        EXPECT_NEAR(meanOf(render({scene.objects, scene.materials}, settings)).g, 0.8, 0.002) << length;
        settings.renderer = RendererKind::Whitted;
        settings.samples = 1;
        const Image shadowed = render(scene, settings);
        settings.shadows = false;
        EXPECT_EQ(shareDiffering(shadowed, render(scene, settings), 1e-3), 0) << length;
    }
}

TEST(Slivers, APointOnOneLiesWhereItsRayDoes) {
    const dvec3 axis = normalize(dvec3(1, 2, 0.5));
    Scene scene;
    scene.add(tube(32, 1000, 1, {anyPerpendicular(axis), cross(axis, anyPerpendicular(axis)), axis}));
    Settings settings = frontView(16);
    settings.renderer = RendererKind::Whitted;
    settings.pass = Pass::Position;
    settings.orthoHeight = 1;
    const Image positions = render(scene, settings);
    for (int i = 0; i < 256; ++i)
        ASSERT_LT(distance(dvec2(positions.pixels()[i]), centerOf(positions, i % 16, i / 16) / 2.0), 1e-3);
}

TEST(HugeCoordinates, DrawAsSmallOnesDo) {
    const auto picture = [](double size, RendererKind kind) {
        Scene scene;
        scene.add(modelFrom(fmt::format("v -{0} -{0} 0\nv {0} 0 {0}\nv 0 {0} -{0}\nf 1 2 3\n", size)));
        return render(
            scene,
            {.renderer = kind, .samples = 1, .denoise = false, .keyLight = 1, .headlight = 1, .resolution = {32, 32}});
    };
    for (const RendererKind kind : allRenderers) {
        const Image usual = picture(1, kind);
        EXPECT_GT(meanOf(usual).g, 0.02);
        EXPECT_LT(shareDiffering(picture(1e15, kind), usual, 0.01), 0.003);
    }
}

Scene sheetsBefore(const Material& back, const Material& sheet, int count) {
    Scene scene;
    for (int i = 1; i <= count; ++i) addSquare(scene, sheet, {.position = {0, 0, 1.0 * i / count}, .scale = dvec3(2)});
    addSquare(scene, back, {.scale = dvec3(2)});
    return scene;
}

TEST(ManyLayers, LetThroughWhatEachDoes) {
    const Material hole = withMap({.diffuse = vec3(0)}, MapSlot::Opacity, Image8({1, 1}, Rgba8(0, 0, 0, 255)));
    for (const int count : {7, 8, 9, 1000}) {
        const Material veil{.diffuse = vec3(0), .opacity = static_cast<float>(1 - std::pow(0.5, 1.0 / count))};
        for (const RendererKind kind : allRenderers) {
            Settings settings = frontView(2);
            settings.renderer = kind;
            settings.antialias = Antialias::Msaa;
            settings.samples = 4;
            const Material lamp{.diffuse = vec3(0), .emission = vec3(1)};
            EXPECT_NEAR(meanOf(render(sheetsBefore(lamp, veil, count), settings)).g, 0.5, 1e-3) << count;
            EXPECT_NEAR(meanOf(render(sheetsBefore(lamp, hole, count), settings)).g, 1, 1e-3) << count;
        }
    }
}

TEST(ManyLayers, AreLitThroughEachOther) {
    constexpr int count = 120;
    constexpr double opacity = 0.01;
    Scene scene = sheetsBefore(white, {.diffuse = vec3(1), .opacity = opacity}, count);
    scene.lights = {frontLight()};
    // Light passes the same layers on its way in and out. The rasterizer's faint layers cast no shadow.
    const double kept = std::pow(1 - opacity, 2);
    const double traced = opacity * (1 - std::pow(kept, count)) / (1 - kept) + std::pow(kept, count);
    for (const RendererKind kind : allRenderers) {
        Settings settings = frontView(8);
        settings.renderer = kind;
        settings.shadows = true;
        settings.bounces = 0;
        if (kind == RendererKind::Path) settings.samples = 64;
        // Whitted's deep layers share a shadow ray for each sixteenth of the pixel.
        EXPECT_NEAR(meanOf(render(scene, settings)).g, kind == RendererKind::Raster ? 1 : traced,
                    kind == RendererKind::Whitted ? 1.0 / 16 : 0.02);
    }
}

TEST(Shadows, OfASmallThingStayOnAFloorOfAnyWidth) {
    for (const double width : {30.0, 1000.0, 50'000.0}) {
        for (const LightType type : {LightType::Directional, LightType::Point}) {
            Scene scene{.lights = {{.type = type,
                                    .position = {-2, 3, 1},
                                    .direction = {2, -3, -1},
                                    .intensity = vec3(type == LightType::Point ? 14 : 1)}}};
            scene.add(Shape::Plane, white).placement.transform.scale = dvec3(width);
            scene.add(Shape::Cube, white).placement.transform.position = {0, 0.7, 0};
            // The second camera looks far past it.
            for (const dvec3& target : {dvec3(0), dvec3(-300, -100, 400)}) {
                Settings settings{.antialias = Antialias::None,
                                  .cameraPosition = dvec3(3, 2.5, -4),
                                  .cameraTarget = target,
                                  .fov = 50,
                                  .resolution = {120, 90}};
                const Image mapped = render(scene, settings);
                settings.renderer = RendererKind::Whitted;
                const Image traced = render(scene, settings);
                settings.shadows = false;
                EXPECT_LT(shareDiffering(mapped, traced, 0.2),
                          0.25 * shareDiffering(render(scene, settings), traced, 0.2))
                    << width << target;
            }
        }
    }
}

TEST(Shadows, LetNoLightIntoAClosedRoom) {
    Random random(1);
    for (int round = 0; round < 12; ++round) {
        const dvec3 towards = random.direction();
        Scene scene{.lights = {{.type = round % 3 == 0 ? LightType::Point : LightType::Directional,
                                .position = 12.0 * towards,
                                .direction = -towards,
                                .intensity = vec3(round % 3 == 0 ? 400 : 3),
                                .radius = round % 3 == 0 ? 0.3 : 4}}};
        scene.add(Shape::Cube, white).placement.transform.scale = random.point(2, 8);
        const Image image = render(
            scene,
            {.cameraPosition = dvec3(0), .cameraTarget = random.direction(), .fov = 120, .resolution = {160, 120}});
        EXPECT_EQ(meanOf(image), dvec3(0)) << round;
    }
}

TEST(TwoSidedFaces, ShowTheSideThatFacesTheViewer) {
    const std::string corners = "v -2 -2 0\nv 2 -2 0\nv 2 2 0\nv -2 2 0\n";
    const std::string front = "usemtl red\nf 1 2 3 4\n";
    const std::string back = "usemtl green\nf 4 3 2 1\n";
    for (const std::string& faces : {front + back, back + front}) {
        Scene scene;
        scene.add(modelFrom(corners + faces, "newmtl red\nKd 1 0 0\nnewmtl green\nKd 0 1 0\n"));
        for (const RendererKind kind : directRenderers) {
            for (const dvec3& scale : {dvec3(1), dvec3(-1, 1, 1), dvec3(1, 1, -1), dvec3(-1, 1, -1)}) {
                scene.objects[0].placement.transform.scale = scale;
                Settings settings = frontView(4);
                settings.renderer = kind;
                settings.ambient = vec3(1);
                for (const float opacity : {1.0F, 0.5F}) {
                    for (Material& material : scene.materials) material.opacity = opacity;
                    EXPECT_CLOSE(meanOf(render(scene, settings)),
                                 opacity * (scale.z > 0 ? vec3(1, 0, 0) : vec3(0, 1, 0)), 1e-5)
                        << scale;
                }
            }
        }
    }
}

TEST(CoincidentFaces, OfOneMaterialShowTheLaterBeforeAndAfterTheyAreFound) {
    Scene scene;
    scene
        .add(modelFrom("v -9 -9 0 1 0 0\nv 9 -9 0 1 0 0\nv 0 9 0 1 0 0\nv -3 -3 0 0 1 0\nv 3 -3 0 0 1 0\nv 0 5 0 0 1 "
                       "0\nf 1 2 3\nf 4 5 6\n"))
        .placement.transform.rotation = {25, 35, 10};
    scene.materials[0] = white;
    for (const RendererKind kind : {RendererKind::Raster, RendererKind::Whitted, RendererKind::Raster}) {
        Settings settings = frontView();
        settings.renderer = kind;
        settings.pass = Pass::Albedo;
        EXPECT_CLOSE(meanOf(render(scene, settings)), dvec3(0, 1, 0), 1e-5);
        renderer().prepareForMotion(true);
    }
}

TEST(Strays, AreDrawnButNotFramed) {
    auto model = std::make_shared<Model>(
        *modelFrom(fmt::format("{}v 0 0 -9e4\nv 9e4 0 -9e4\nv 0 9e4 -9e4\nf -3 -2 -1\n", squareObj)));
    auto mesh = std::make_shared<Mesh>(*model->mesh);
    mesh->bulk = DBox{{-1, -1, 0}, {1, 1, 0}};
    model->mesh = mesh;
    Scene scene;
    scene.add(model);
    for (const RendererKind kind : directRenderers) {
        const Image depth = render(
            scene, {.renderer = kind, .pass = Pass::Depth, .azimuth = 0, .elevation = 0, .resolution = {64, 32}});
        EXPECT_LT(at(depth, 0.4, 0.4).x, 5);
        EXPECT_GT(at(depth, 0.8, 0.4).x, 8e4);
    }
}

}  // namespace
}  // namespace diptych::test
