#include <gmock/gmock.h>

#include <cmath>

#include "diptych/framing/navigation.hpp"
#include "support/files.hpp"

namespace diptych::test {
namespace {

const DBox bounds{{-1, 0, -2}, {3, 1, 2}};
constexpr std::array projections{Projection::Perspective, Projection::Orthographic, Projection::Isometric,
                                 Projection::Oblique};

dvec3 projected(const Camera& camera, const dvec3& point) {
    const dvec4 clip = camera.clipFromWorld() * dvec4(point, 1);
    return dvec3(clip) / clip.w;
}

/// A unit step as the picture shows it, in world units.
dvec2 foreshortened(const Camera& camera, const dvec3& step) {
    return dvec2(projected(camera, step) - projected(camera, dvec3(0))) * camera.halfSize;
}

TEST(Camera, RaysAndMatricesAgree) {
    Random random(1);
    for (const Projection projection : projections) {
        const Camera camera = makeCamera(
            {.projection = projection, .cameraPosition = 9.0 * random.direction(), .nearPlane = 2, .farPlane = 20},
            bounds, 1.5);
        const dvec2 point = random.point(-1, 1);
        const Camera::Ray ray = camera.rayAt(point);
        EXPECT_CLOSE(projected(camera, ray.origin + 2.0 * ray.direction), dvec3(point, 1), 1e-9);
        EXPECT_CLOSE(projected(camera, ray.origin + 20.0 * ray.direction), dvec3(point, 0), 1e-9);
    }
}

TEST(Camera, FramesAllOfTheSceneAndCutsNothing) {
    Random random(2);
    for (int round = 0; round < 200; ++round) {
        const Settings settings{.projection = projections.at(round % 4),
                                .azimuth = random.between(-180, 180),
                                .elevation = round < 8 ? 90 : random.between(-90, 90),
                                .fov = random.between(5, 120),
                                .up = round % 3 == 0 ? Up::Z : Up::Y};
        const Camera camera = makeCamera(settings, bounds, random.between(0.4, 3));
        for (int corner = 0; corner < 8; ++corner)
            EXPECT_EQ((DBox{{-1, -1, 0}, {1, 1, 1}}).distanceTo(projected(camera, bounds.corner(corner))), 0);
    }
}

TEST(Camera, IsometricShortensAllAxesAlike) {
    const Camera camera = makeCamera({.projection = Projection::Isometric}, bounds, 1);
    for (int axis = 0; axis < 3; ++axis)
        EXPECT_NEAR(length(foreshortened(camera, dmat3(1)[axis])), std::sqrt(2.0 / 3), 1e-9);
}

TEST(Camera, ObliqueKeepsTheFrontTrueAndSlantsDepth) {
    for (const auto& [kind, depth] : {std::pair(Oblique::Cavalier, 1.0), {Oblique::Cabinet, 0.5}}) {
        const Camera camera = makeCamera({.projection = Projection::Oblique, .oblique = kind}, bounds, 1);
        EXPECT_CLOSE(dvec3(foreshortened(camera, {1, 2, 0}), 0), dvec3(1, 2, 0), 1e-9);
        EXPECT_CLOSE(dvec3(foreshortened(camera, {0, 0, -1}), 0), depth * normalize(dvec3(1, 1, 0)), 1e-9);
    }
}

TEST(Camera, RefusesAViewThatIsNone) {
    EXPECT_NE(errorOf([] { makeCamera({.cameraPosition = dvec3(1), .cameraTarget = dvec3(1)}, bounds, 1); }), "");
    EXPECT_NE(errorOf([] { makeCamera({.nearPlane = 2, .farPlane = 1}, bounds, 1); }), "");
}

TEST(Navigation, OrbitsAboutTheUpAxisAndStopsAtThePole) {
    Settings settings{.cameraPosition = dvec3(0, -5, 0), .cameraTarget = dvec3(0), .up = Up::Z};
    orbit(settings, makeCamera(settings, bounds, 1), {90, 0});
    EXPECT_CLOSE(settings.cameraPosition.value(), dvec3(5, 0, 0), 1e-9);
    orbit(settings, makeCamera(settings, bounds, 1), {0, 170});
    EXPECT_CLOSE(settings.cameraPosition.value(), dvec3(0, 0, 5), 0.01);
    EXPECT_GT(settings.cameraPosition.value().x, 0);
}

}  // namespace
}  // namespace diptych::test
