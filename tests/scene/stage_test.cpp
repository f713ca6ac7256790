#include <gmock/gmock.h>

#include <cmath>

#include "diptych/framing/enclosure.hpp"
#include "diptych/scene/emitters.hpp"
#include "diptych/scene/environment.hpp"
#include "diptych/scene/stager.hpp"
#include "support/files.hpp"

namespace diptych::test {
namespace {

Stage stageOf(const Scene& scene) {
    return Stager().stage(scene, {});
}

TEST(Transform, ScalesThenTurnsAboutXThenYThenZThenMoves) {
    const Transform transform{.position = {10, 0, 0}, .rotation = {90, 90, 90}, .scale = {1, 2, 1}};
    // Y goes to Z, then to X, then to Y.
    EXPECT_CLOSE(transformPoint(transform.matrix(), {0, 1, 0}), dvec3(10, 2, 0), 1e-12);
}

TEST(Stage, HidesAPartAndTurnsAnotherAboutItsOwnCentre) {
    Scene scene;
    Object& object = scene.add(modelFrom(
        "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 10 0 0\nv 14 0 0\nv 10 2 0\ng a\nf 1 2 3\ng b\nf 4 5 6\ng c\nf 3 2 1\n"));
    object.parts[1].transform.rotation = {0, 0, 90};
    object.parts[2].visible = false;
    const Stage stage = stageOf(scene);
    ASSERT_EQ(stage.instances.size(), 2U);
    EXPECT_THAT(stage.instances[0].triangles(), testing::ElementsAre(Range{0, 1}));
    EXPECT_CLOSE(stage.instances[1].bounds.low, dvec3(11, -1, 0), 1e-9);
    EXPECT_CLOSE(stage.instances[1].bounds.high, dvec3(13, 3, 0), 1e-9);
}

TEST(Stage, SharesAShapesMeshAndFollowsTheDetail) {
    Scene scene;
    scene.add(Shape::Teapot, {});
    scene.add(Shape::Teapot, {});
    Stager stager;
    const Stage first = stager.stage(scene, {.detail = 4});
    EXPECT_EQ(first.instances[0].mesh, first.instances[1].mesh);
    EXPECT_EQ(stager.stage(scene, {.detail = 4}), first);
    // Each of 32 patches has 8 by 8 quads, less the triangles at two poles.
    EXPECT_EQ(stager.stage(scene, {.detail = 8}).instances[0].mesh->triangles.size(), 32U * 128 - 2 * 32);
}

TEST(DerivedLights, ARectangleBecomesItselfAndABallAGlow) {
    Scene scene;
    scene.add(Shape::Plane, {.emission = vec3(5)}).placement.transform = {.position = {0, 2, 0}, .scale = {3, 1, 1}};
    Stage stage = stageOf(scene);
    std::vector<Light> lights = deriveLights(stage, findEmitters(stage));
    ASSERT_EQ(lights.size(), 1U);
    EXPECT_EQ(lights[0].type, LightType::Panel);
    EXPECT_CLOSE(dvec3(lights[0].size, std::abs(lights[0].widthAxis().x)), dvec3(3, 1, 1), 1e-6);
    EXPECT_CLOSE(lights[0].intensity, dvec3(5), 1e-5);

    scene = {};
    scene.add(Shape::Sphere, {.emission = vec3(5)}).radius = 2;
    stage = stageOf(scene);
    lights = deriveLights(stage, findEmitters(stage));
    ASSERT_EQ(lights.size(), 1U);
    EXPECT_CLOSE(lights[0].intensity, dvec3(5 * 2 * 2), 0.05);
}

TEST(DerivedLights, ManyEmittersBecomeAFewOfTheSamePower) {
    Random random(1);
    Scene scene;
    for (int i = 0; i < 50; ++i)
        scene.add(Shape::Plane, {.emission = vec3(2)}).placement.transform.position =
            random.point(-20, 20) * dvec3(1, 0, 1);
    const Stage stage = stageOf(scene);
    const std::vector<Light> lights = deriveLights(stage, findEmitters(stage));
    EXPECT_EQ(lights.size(), mostDerivedLights);
    double flux = 0;
    for (const Light& light : lights) flux += light.intensity.g * light.size.x * light.size.y;
    EXPECT_NEAR(flux, 100, 1e-3);
}

TEST(Enclosure, FindsTheRoomOfAHallAndNoneInASheet) {
    Scene scene;
    scene.add(Shape::Cube, {}).placement.transform.scale = {10, 3, 4};
    scene.add(Shape::Plane, {}).placement.transform = {.position = {0, -1.5, 0}, .scale = dvec3(20)};
    const Enclosure hall(stageOf(scene));
    EXPECT_TRUE(hall.surrounds({3, 0, 0}));
    EXPECT_FALSE(hall.surrounds({8, 0, 0}));
    const Enclosure::Viewpoint view = hall.insideView(Up::Y).value();
    EXPECT_TRUE(hall.surrounds(view.eye));
    EXPECT_CLOSE(normalize(view.target - view.eye), dvec3(1, 0, 0), 1e-9);

    scene.objects.erase(scene.objects.begin());
    EXPECT_FALSE(Enclosure(stageOf(scene)).insideView(Up::Y));
}

TEST(Rig, LetsAnOpenRoomLightItself) {
    const Settings room = openDocument(sourcePath("tests/data/reference/room.obj")).settings;
    EXPECT_EQ(room.keyLight, 0);
    EXPECT_EQ(room.azimuth, 0);
    const Settings cube = openDocument(sourcePath("tests/data/reference/cube.obj")).settings;
    EXPECT_GT(cube.keyLight, 0);
    EXPECT_TRUE(cube.ground);
}

TEST(Environment, CubeFacesLandWhereTheyBelongAndReadRightly) {
    std::array<Image, 6> faces;
    for (float number = 0; Image & face : faces) {
        face = Image({8, 8});
        for (int i = 0; i < 64; ++i) face.at(i % 8, i / 8) = vec4(number, i % 8, ivec2(i).y / 8, 1);
        ++number;
    }
    const Image panorama = panoramaFromCube(faces);
    const auto look = [&](double u, double v) { return panorama.at(u * panorama.width(), v * panorama.height()); };
    EXPECT_THAT((std::array{look(0.75, 0.5).x, look(0.25, 0.5).x, look(0.5, 0.99).x, look(0.5, 0).x, look(0.5, 0.5).x,
                            look(0, 0.5).x}),
                testing::ElementsAre(0, 1, 2, 3, 4, 5));
    for (const double u : {0.25, 0.5, 0.75}) {
        EXPECT_LT(look(u - 0.08, 0.5).y, look(u + 0.08, 0.5).y);
        EXPECT_LT(look(u, 0.4).z, look(u, 0.6).z);
    }
}

TEST(Material, ShininessAndRoughnessGiveEachOther) {
    EXPECT_FLOAT_EQ(std::pow(Material{.shininess = 198}.effectiveRoughness(), 2.0F), 0.1F);
    EXPECT_FLOAT_EQ(Material{.roughness = 0.5F}.effectiveShininess(), 30);
    EXPECT_EQ(Material().effectiveShininess(), 32);
}

}  // namespace
}  // namespace diptych::test
