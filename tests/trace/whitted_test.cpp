#include <cmath>

#include "support/gpu.hpp"

namespace diptych::test {
namespace {

const Material glass{.diffuse = vec3(0), .transmission = vec3(1)};
const Material mirror{.diffuse = vec3(0), .reflection = vec3(0.5F)};
const Material white{.diffuse = vec3(1)};

Settings whitted(int pixels) {
    Settings settings = frontView(pixels);
    settings.renderer = RendererKind::Whitted;
    settings.ambient = vec3(1);
    return settings;
}

std::vector<TracedRay> raysOf(const Scene& scene, const Settings& settings, ivec2 pixel = {0, 0}) {
    renderer().setScene(scene, settings);
    return Probe(renderer()).rays(settings, settings.resolution, pixel);
}

dvec3 directionOf(const TracedRay& ray) {
    return normalize(ray.end - ray.start);
}

TEST(Whitted, RefractsBySnellsLawAndFollowsBothBranches) {
    for (const NamedIor& medium : std::span(namedIors).subspan(1)) {
        Scene scene;
        scene.add(Shape::Cube, glass).placement.transform = {.rotation = {0, 50, 0}, .scale = {9, 9, 1}};
        scene.materials[0].ior = medium.ior;
        const std::vector<TracedRay> rays = raysOf(scene, whitted(1));
        const dvec3 normal(std::sin(glm::radians(50.0)), 0, std::cos(glm::radians(50.0)));
        ASSERT_GE(rays.size(), 4U);
        EXPECT_EQ(rays[1].kind, RayKind::Refracted);
        EXPECT_NEAR(length(cross(directionOf(rays[1]), normal)), normal.x / medium.ior, 1e-4);
        EXPECT_CLOSE(directionOf(rays[2]), dvec3(0, 0, -1), 1e-4);
        EXPECT_CLOSE(directionOf(rays.back()), reflect(dvec3(0, 0, -1), normal), 1e-4);
    }
}

TEST(Whitted, APrismReflectsTotally) {
    Scene scene;
    // Light enters the face at z = 0, meets the slanted one at 45 degrees, and leaves along +X.
    scene.add(modelFrom(
        "v -1 -1 0\nv 1 -1 0\nv 1 -1 -2\nv -1 1 0\nv 1 1 0\nv 1 1 -2\ns off\nf 1 2 5 4\nf 2 3 6 5\nf 3 1 4 6\n"));
    scene.materials[0] = glass;
    addSquare(scene, white, {.position = {3, 0, -1}, .rotation = {0, 90, 0}});
    Settings settings = whitted(1);
    settings.threshold = 0;
    settings.bounces = 16;
    EXPECT_NEAR(render(scene, settings).at(0, 0).g, 0.96 / 1.04, 1e-3);
    settings.refraction = settings.reflections = false;
    EXPECT_EQ(render(scene, settings).at(0, 0).g, 0);
}

TEST(Whitted, StopsAtTheBounceLimitOrTheThreshold) {
    Scene scene;
    addSquare(scene, {.diffuse = vec3(1), .reflection = vec3(0.5F)});
    addSquare(scene, {.diffuse = vec3(1), .reflection = vec3(0.5F)}, {.position = {0, 0, 20}});
    const auto shown = [&](int bounces, double threshold, bool reflects = true) {
        Settings settings = whitted(1);
        settings.nearPlane = 0;
        settings.bounces = bounces;
        settings.threshold = threshold;
        settings.reflections = reflects;
        return render(scene, settings).at(0, 0).g;
    };
    EXPECT_FLOAT_EQ(shown(0, 0), 1);
    EXPECT_FLOAT_EQ(shown(3, 0), 1.875);
    EXPECT_FLOAT_EQ(shown(64, 0), 2);
    EXPECT_FLOAT_EQ(shown(64, 0.2), 1.75);
    EXPECT_FLOAT_EQ(shown(64, 0, false), 1);
}

TEST(Whitted, ShadowRaysPassThroughGlassTinted) {
    Scene scene{.lights = {frontLight()}};
    addSquare(scene, white);
    for (const double z : {20, 21})
        addSquare(scene, {.diffuse = vec3(0), .transmission = {1, 0.5F, 0}},
                  {.position = {0, 0, z}, .scale = dvec3(2)});
    Settings settings = whitted(2);
    settings.ambient = vec3(0);
    settings.nearPlane = 0;
    settings.shadows = true;
    EXPECT_CLOSE(meanOf(render(scene, settings)), dvec3(1, 0.25, 0), 1e-5);
}

TEST(Whitted, SpheresAreExactAtAnyDetail) {
    Scene scene;
    scene.add(Shape::Sphere, white).radius = 0.9;
    Settings settings = whitted(32);
    settings.detail = 1;
    settings.pass = Pass::Depth;
    const Image depth = render(scene, settings);
    for (int i = 0; i < 32 * 32; ++i) {
        const double height = 0.81 - std::pow(length(centerOf(depth, i % 32, i / 32)), 2);
        ASSERT_NEAR(depth.pixels()[i].x, height > 0 ? 10 - std::sqrt(height) : 0, 1e-4);
    }
}

/// The width over which an edge at x = 0 goes from black to white, as that of an even ramp with the same area under it.
double blurWidth(const Image& image) {
    double sum = 0;
    for (const vec4& pixel : image.pixels()) sum += std::min(pixel.g, image.at(image.width() - 1, 0).g - pixel.g);
    return 4 * sum / image.height() / image.at(image.width() - 1, 0).g;
}

TEST(Distributed, TheLensBlursByItsCircleOfConfusion) {
    Scene scene;
    addSquare(scene, {.diffuse = vec3(0), .emission = vec3(1)}, {.position = {5, 0, 0}, .scale = dvec3(5)});
    for (const RendererKind kind : {RendererKind::Whitted, RendererKind::Path}) {
        // A pixel is 0.025 wide at the square.
        Settings settings{.renderer = kind,
                          .samples = 256,
                          .denoise = false,
                          .cameraPosition = dvec3(0, 0, 10),
                          .cameraTarget = dvec3(0),
                          .fov = 2 * glm::degrees(std::atan(0.005)),
                          .aperture = 0.5,
                          .resolution = {64, 4}};
        EXPECT_LT(blurWidth(render(scene, settings)), 0.1);
        // Focused halfway, the circle is as wide as the lens. A disc's ramp is 8 / (3 pi) of its width.
        settings.focusDistance = 5;
        EXPECT_NEAR(blurWidth(render(scene, settings)), 20 * 8 / (3 * pi), 0.5);
    }
}

TEST(Distributed, RoughnessBlursMirrorsAndGlassOnlyWithMoreSamples) {
    for (Material material : {mirror, glass}) {
        material.roughness = 0.25F;
        Scene scene;
        addSquare(scene, material, {.scale = dvec3(2)});
        addSquare(scene, white, {.position = {50, 0, material.isGlass() ? -4 : 2}, .scale = dvec3(50)});
        Settings settings = whitted(32);
        settings.cameraPosition = dvec3(0, 0, 1);
        settings.nearPlane = 0;
        EXPECT_LT(blurWidth(render(scene, settings)), 0.1);
        settings.samples = 32;
        EXPECT_GT(blurWidth(render(scene, settings)), 4);
    }
}

}  // namespace
}  // namespace diptych::test
