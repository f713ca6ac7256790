#include <cmath>

#include "support/gpu.hpp"

namespace diptych::test {
namespace {

const Material red{.diffuse = {1, 0, 0}};
const Material green{.diffuse = {0, 1, 0}};

Settings passOf(Pass pass, RendererKind kind, int pixels = 64) {
    Settings settings = frontView(pixels);
    settings.pass = pass;
    settings.renderer = kind;
    return settings;
}

double coverage(const Image& image) {
    return shareDiffering(image, Image(image.size()), 1e-6);
}

TEST(Pipeline, NearFarAndTheSectionPlaneCut) {
    Scene scene;
    // Its depth is 10 + x.
    addSquare(scene, red, {.rotation = {0, 45, 0}, .scale = {std::sqrt(2), 1, 1}});
    for (const RendererKind kind : directRenderers) {
        Settings settings = passOf(Pass::Depth, kind);
        settings.nearPlane = 9.5;
        settings.farPlane = 10.25;
        settings.section = SectionAxis::Y;
        settings.sectionPosition = 0.75;
        const Image depth = render(scene, settings);
        for (int i = 0; i < 64 * 64; ++i) {
            const dvec2 point = centerOf(depth, i % 64, i / 64);
            ASSERT_NEAR(depth.pixels()[i].x, point.x > -0.5 && point.x < 0.25 && point.y < 0.5 ? 10 + point.x : 0, 1e-4)
                << point;
        }
        settings.sectionFlip = true;
        EXPECT_DOUBLE_EQ(coverage(render(scene, settings)), 0.375 * 0.25);
    }
}

TEST(Pipeline, CullsByWindingEvenWhenMirrored) {
    for (const RendererKind kind : directRenderers) {
        for (const dvec3& scale : {dvec3(1), dvec3(-1, 1, 1), dvec3(1, 1, -1)}) {
            Scene scene;
            addSquare(scene, red, {.scale = scale});
            Settings settings = passOf(Pass::Depth, kind, 4);
            settings.cull = Cull::Back;
            EXPECT_EQ(coverage(render(scene, settings)), scale.z > 0 ? 1 : 0);
            settings.cull = Cull::Front;
            EXPECT_EQ(coverage(render(scene, settings)), scale.z > 0 ? 0 : 1);
        }
    }
}

TEST(Pipeline, WithoutTheDepthTestTheLastDrawnWins) {
    Scene scene;
    addSquare(scene, red, {.position = {0, 0, 1}});
    addSquare(scene, green);
    Settings settings = passOf(Pass::Albedo, RendererKind::Raster);
    EXPECT_EQ(meanOf(render(scene, settings)), dvec3(1, 0, 0));
    settings.depthTest = false;
    EXPECT_EQ(meanOf(render(scene, settings)), dvec3(0, 1, 0));
}

TEST(Pipeline, ThePassesHoldRawValues) {
    Scene scene;
    addSquare(scene, red, {.position = {500, 0, -1}});
    addSquare(scene, green, {.position = {500, 0, 0}});
    const std::vector<std::pair<Pass, dvec3>> expected{
        {Pass::Uv, {0.125, 0.875, 0}}, {Pass::Position, {499.25, 0.75, 0}}, {Pass::FaceNormal, {0, 0, 1}},
        {Pass::Object, dvec3(2)},      {Pass::Material, dvec3(2)},          {Pass::Triangle, {2, 0, 2}},
        {Pass::Overdraw, dvec3(2)}};
    for (const RendererKind kind : directRenderers) {
        for (const auto& [pass, value] : expected) {
            Settings settings = passOf(pass, kind, 4);
            settings.cameraPosition = dvec3(500, 0, 10);
            settings.cameraTarget = dvec3(500, 0, 0);
            EXPECT_CLOSE(render(scene, settings).at(0, 3), value, 1e-4);
        }
    }
    // A node of the top tree, and one of a mesh, at least.
    Settings settings = passOf(Pass::Cost, RendererKind::Raster, 4);
    settings.cameraTarget.reset();
    settings.cameraPosition.reset();
    const vec4 cost = render(scene, settings).at(1, 2);
    EXPECT_GE(cost.y, 2);
    EXPECT_EQ(cost.x, cost.y + cost.z);
}

TEST(Pipeline, NormalsStayRightUnderUnevenAndMirroringScales) {
    const dvec3 scale(-1, 0.5, 2);
    Scene scene;
    scene.add(Shape::Sphere, {}).placement.transform.scale = scale;
    for (const RendererKind kind : directRenderers) {
        Settings settings = passOf(Pass::Normal, kind);
        const Image normals = render(scene, settings);
        const dvec2 point = centerOf(normals, 44, 40);
        const dvec3 position(point, 2 * std::sqrt(1 - point.x * point.x - 4 * point.y * point.y));
        EXPECT_CLOSE(normals.at(44, 40), normalize(position / (scale * scale)), 0.005);
    }
    Settings settings = passOf(Pass::Normal, RendererKind::Raster);
    settings.detail = 2;
    settings.normals = Normals::Faceted;
    const Image faceted = render(scene, settings);
    settings.normals = Normals::Smooth;
    settings.creaseAngle = 0;
    EXPECT_LT(rootMeanSquare(faceted, render(scene, settings)), 1e-3);
    settings.creaseAngle = 180;
    EXPECT_GT(rootMeanSquare(faceted, render(scene, settings)), 0.03);
}

TEST(Pipeline, ALeftHandedModelIsMirroredAndKeepsItsFronts) {
    Scene scene;
    // In left-handed space this lies 2 away, and is clockwise to an eye that looks along +Z.
    scene.add(modelFrom("v -9 -9 2\nv 0 9 2\nv 9 -9 2\nf 1 2 3\n"));
    Settings settings = passOf(Pass::Depth, RendererKind::Raster, 4);
    settings.leftHanded = true;
    settings.cull = Cull::Back;
    EXPECT_CLOSE(meanOf(render(scene, settings)), dvec3(12), 1e-4);
}

TEST(Pipeline, AntialiasingMeasuresCoverage) {
    for (const RendererKind kind : directRenderers) {
        for (const auto& [mode, side, samples] : {std::tuple(Antialias::None, 2, 1),
                                                  {Antialias::Msaa, 2, 4},
                                                  {Antialias::Ssaa, 2, 2},
                                                  {Antialias::Ssaa, 3, 3},
                                                  {Antialias::Ssaa, 4, 4}}) {
            for (const double share : {0.2, 0.45, 0.7}) {
                Scene scene;
                addSquare(scene, red, {.position = {2 * share - 4, 0, 0}, .scale = dvec3(3)});
                Settings settings = passOf(Pass::Albedo, kind, 1);
                settings.antialias = mode;
                settings.supersampling = side;
                EXPECT_NEAR(render(scene, settings).at(0, 0).r, std::round(share * samples) / samples, 1e-5)
                    << samples << " " << share;
            }
        }
    }
}

TEST(Pipeline, DoesNotFightOverDepthFromAMillimetreToTenKilometres) {
    for (const RendererKind kind : directRenderers) {
        for (const double away : {0.01, 10.0, 10'000.0}) {
            Scene scene;
            // The red square lies behind by a ten-thousandth of the distance, and would win a tie.
            addSquare(scene, green, {.position = {0, 0, -away}, .rotation = {20, 30, 0}, .scale = dvec3(away)});
            addSquare(scene, red, {.position = {0, 0, -1.0002 * away}, .rotation = {20, 30, 0}, .scale = dvec3(away)});
            addSquare(scene, red, {.position = {0, -5000, -5000}, .rotation = {90, 0, 0}, .scale = dvec3(6000)});
            const Settings settings{.renderer = kind,
                                    .pass = Pass::Albedo,
                                    .antialias = Antialias::None,
                                    .cameraPosition = dvec3(0),
                                    .cameraTarget = dvec3(0, 0, -away),
                                    .fov = 10,
                                    .resolution = {64, 64}};
            EXPECT_EQ(meanOf(render(scene, settings)), dvec3(0, 1, 0)) << away;
        }
    }
}

TEST(Pipeline, OfCoincidentFacesTheLaterShowsInEveryRenderer) {
    const std::string mtl = "newmtl red\nKd 1 0 0\nnewmtl green\nKd 0 1 0\n";
    Scene scene;
    // A decal of other triangles than its wall's.
    scene
        .add(modelFrom("v -9 -9 0\nv 9 -9 0\nv 0 9 0\nv -3 -3 0\nv 3 -3 0\nv 3 3 0\nv -3 3 0\nusemtl red\nf 1 2 "
                       "3\nusemtl green\nf 7 6 5 4\n",
                       mtl))
        .placement.transform.rotation = {25, 35, 10};
    for (const RendererKind kind : allRenderers) {
        for (const Projection projection : {Projection::Perspective, Projection::Orthographic}) {
            Settings settings = passOf(Pass::Albedo, kind);
            settings.projection = projection;
            settings.fov = 10;
            EXPECT_EQ(meanOf(render(scene, settings)), dvec3(0, 1, 0));
        }
    }
}

TEST(Drawing, ShowsPolygonEdgesAndHidesThoseBehind) {
    Scene scene;
    addSquare(scene, green, {.scale = dvec3(0.8)});
    addSquare(scene, red, {.position = {0, 0, -1}, .scale = dvec3(0.4)});
    const auto drawn = [&](Draw draw, RendererKind kind) {
        Settings settings = passOf(Pass::Albedo, kind, 25);
        settings.draw = draw;
        settings.pointSize = 1;
        return render(scene, settings);
    };
    for (const RendererKind kind : directRenderers) {
        const Image wire = drawn(Draw::Wireframe, kind);
        EXPECT_EQ(at(wire, 0.8, 0), vec4(0, 1, 0, 1));
        EXPECT_EQ(at(wire, 0.4, 0), vec4(1, 0, 0, 1));
        EXPECT_EQ(at(wire, 0, 0), vec4(0)) << "the triangulation's diagonal is no edge";
        const Image hidden = drawn(Draw::HiddenLine, kind);
        EXPECT_EQ(at(hidden, 0.8, 0), vec4(0, 1, 0, 1));
        EXPECT_EQ(at(hidden, 0.4, 0), vec4(0));
        const Image edges = drawn(Draw::Edges, kind);
        EXPECT_LT(at(edges, 0, 0.8).g, 0.15);
        EXPECT_EQ(at(edges, 0.4, 0), vec4(0, 1, 0, 1));
        EXPECT_DOUBLE_EQ(coverage(drawn(Draw::Points, kind)), 8.0 / (25 * 25));
    }
}

TEST(Drawing, LinesAndPointsShowInTheirColoursInEveryRenderer) {
    Scene scene;
    scene.add(modelFrom("v -1 0 0 1 0 0\nv 1 0 0 1 0 0\nv -0.4 0.8 0 0 0 1\nl 1 2\np 3\n"));
    addSquare(scene, {.diffuse = vec3(0)}, {.position = {1, 0, 1}});
    for (const RendererKind kind : allRenderers) {
        const Image image = render(scene, passOf(Pass::Color, kind, 25));
        EXPECT_CLOSE(at(image, -0.5, 0), vec3(1, 0, 0), 1e-3);
        EXPECT_CLOSE(at(image, -0.4, 0.8), vec3(0, 0, 1), 1e-3);
        EXPECT_CLOSE(at(image, 0.5, 0), vec3(0), 1e-3);
    }
}

TEST(Drawing, GuidesLieWhereTheyBelong) {
    Scene scene;
    scene.add(Shape::Cube, {.diffuse = vec3(0)}).placement.transform.scale = dvec3(0.8);
    const auto with = [&](const Overrides& guide) {
        Settings settings = passOf(Pass::Color, RendererKind::Raster, 25);
        guide.applyTo(settings);
        return render(scene, settings);
    };
    const auto withOne = [&](std::string_view assignment) {
        Overrides guide;
        guide.add(assignment);
        return with(guide);
    };
    EXPECT_GT(at(withOne("axes=true"), 0.7, 0).r, 0.8);
    EXPECT_GT(at(withOne("axes=true"), 0, 0.7).g, 0.6);
    EXPECT_GT(at(withOne("grid=true"), 0.8, -0.4).g, 0.05);
    EXPECT_GT(at(withOne("show-bvh=0"), 0, 0.4).r, 0.5);
    EXPECT_EQ(at(withOne("show-bvh=5"), 0, 0.4).r, 0);
    scene.objects[0].placement.transform.scale = {0.8, 0.8, 20};
    EXPECT_GT(at(withOne("show-normals=true"), 0.56, 0.4).b, 0.5);
}

TEST(Drawing, AFrustumViewPaintsWhatIsClippedAndCulled) {
    Scene scene;
    scene.add(Shape::Sphere, green);
    Settings settings{.pass = Pass::Albedo,
                      .antialias = Antialias::None,
                      .cameraPosition = dvec3(0, 0, 3),
                      .cull = Cull::Back,
                      .frustumView = true,
                      .resolution = {96, 96}};
    const auto count = [&](const vec3& color) {
        return std::ranges::count_if(render(scene, settings).pixels(),
                                     [&](vec4 pixel) { return distance(vec3(pixel), color) < 1e-3F; });
    };
    const vec3 clipped(0.02F, 0.03F, 0.06F);
    const vec3 culled(0.8F, 0.05F, 0.05F);
    settings.fov = 50;
    EXPECT_EQ(count(clipped), 0);
    EXPECT_GT(count(culled), 30);
    EXPECT_GT(count(green.diffuse), 30);
    settings.farPlane = 2.5;
    EXPECT_GT(count(clipped), 30);
    EXPECT_EQ(count(culled), 0);
}

}  // namespace
}  // namespace diptych::test
