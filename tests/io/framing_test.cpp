// What loading finds out about how a model should be framed: its strays, and which way is up.
#include <gmock/gmock.h>

#include "support/files.hpp"

namespace diptych::test {
namespace {

using testing::HasSubstr;
using Surface = std::function<dvec3(double, double)>;

std::string vertex(const dvec3& p) {
    return fmt::format("v {} {} {}\n", p.x, p.y, p.z);
}

std::string triangle(const dvec3& a, const dvec3& b, const dvec3& c) {
    return vertex(a) + vertex(b) + vertex(c) + "f -3 -2 -1\n";
}

std::string speck(const dvec3& at) {
    return triangle(at, at + dvec3(1, 0, 0), at + dvec3(0, 1, 0));
}

/// `side` by `side` quads over the unit square of parameters.
std::string grid(const Surface& surface, int side = 16) {
    std::string obj;
    for (int i = 0; i < side * side; ++i) {
        for (const ivec2 corner : {ivec2(0, 0), {1, 0}, {1, 1}, {0, 1}}) {
            const dvec2 place = dvec2(ivec2(i % side, i / side) + corner) / dvec2(side);
            obj += vertex(surface(place.x, place.y));
        }
        obj += "f -4 -3 -2 -1\n";
    }
    return obj;
}

std::string ball(const dvec3& center = dvec3(0), int side = 16) {
    return grid(
        [&](double u, double v) {
            return center + dvec3(sin(pi * v) * cos(2 * pi * u), sin(pi * v) * sin(2 * pi * u), -cos(pi * v));
        },
        side);
}

std::string box(const dvec3& low, const dvec3& high, int side = 1) {
    std::string obj;
    for (int face = 0; face < 6; ++face) {
        const auto place = [&](double u, double v) {
            dvec3 share;
            share[face / 2] = face % 2;
            share[(face / 2 + 1) % 3] = face % 2 == 1 ? u : v;
            share[(face / 2 + 2) % 3] = face % 2 == 1 ? v : u;
            return mix(low, high, share);
        };
        obj += grid(place, side);
    }
    return obj;
}

std::optional<DBox> bulkOf(const std::string& obj) {
    return modelFrom(obj)->mesh->bulk;
}

Note firstFault(const std::string& obj) {
    const std::vector<Note> notes = modelFrom(obj)->report.notes();
    return notes.at(std::ranges::find(notes, false, &Note::isGuess) - notes.begin());
}

TEST(Strays, AnyFewFarElementsLeaveTheBulkAsItWas) {
    Random random(3);
    for (int round = 0; round < 30; ++round) {
        const dvec3 center = random.point(-5, 5);
        const std::string body = round % 2 == 0 ? ball(center) : box(center - 1.0, center + 1.0);
        std::string obj = body;
        const std::size_t count = 1 + random.below(4);
        for (std::size_t i = 0; i < count; ++i) {
            const dvec3 far = center + random.direction() * std::pow(10, random.between(1.5, 12));
            const std::array strays{speck(far), vertex(far) + vertex(far + 1.0) + "l -1 -2\n", vertex(far) + "p -1\n"};
            obj += strays.at(random.below(3));
        }
        EXPECT_EQ(bulkOf(obj), modelFrom(body)->mesh->bounds) << round;
        EXPECT_EQ(firstFault(obj).count, count) << round;
    }
}

TEST(Strays, AreReportedByTheirLine) {
    const Note face = firstFault(box(dvec3(0), dvec3(1)) + speck(dvec3(1e4)) + box(dvec3(1), dvec3(2)));
    EXPECT_THAT(face.text(), HasSubstr("model.obj:34: a stray"));

    // Long enough to be read in several blocks.
    Random random(4);
    std::string cloud;
    for (int i = 0; i < 40'000; ++i) cloud += vertex(random.point(0, 1)) + (i % 100 == 0 ? "# a scan line\n" : "");
    EXPECT_EQ(firstFault(cloud + "v 0 900 0\nv 0 0 0\n").line, 40'401U);
}

TEST(Strays, ACornerFlungOutOfSightIsOne) {
    EXPECT_EQ(bulkOf(ball() + triangle({0, 0, 1}, {0, 0.1, 1}, {1e5, 0, 0})), modelFrom(ball())->mesh->bounds);
}

TEST(Strays, OneAtTheOriginCostsASurveyNoPrecision) {
    const dvec3 place(612345.001, 5432100.001, 9);
    const auto model = modelFrom(box(place, place + 0.01) + speck(dvec3(0)));
    EXPECT_CLOSE(model->mesh->origin + dvec3(model->mesh->corner(0, 0)), place, 1e-8);
    EXPECT_EQ(model->up, Up::Z);
}

TEST(Strays, HonestGeometryIsNone) {
    const std::map<std::string, std::string> others{
        {"a wide floor", grid([](double u, double v) { return dvec3(2e4 * u - 1e4, -1, 2e4 * v - 1e4); }, 1)},
        {"a floor far below", grid([](double u, double v) { return dvec3(2e3 * u - 1e3, -50, 2e3 * v - 1e3); }, 1)},
        {"a thin mast", box({0, 0, 0}, {0.01, 1000, 0.01})},
        {"a lamp on a mast", box({0, 0, 0}, {0.01, 100, 0.01}) + speck({0, 100, 0})},
        {"a room", box(dvec3(-30), dvec3(30), 2)},
        {"a twin", ball({1e4, 0, 0}, 40)},
        {"a crate", box({50, 0, 0}, {52, 2, 2})},
        {"a near speck", speck({5, 0, 0})}};
    for (const auto& [name, other] : others) EXPECT_FALSE(bulkOf(ball(dvec3(0), 40) + other)) << name;
    EXPECT_FALSE(bulkOf(speck(dvec3(0)) + speck(dvec3(1e4))));
    EXPECT_FALSE(bulkOf("v 1 1 1\n"));
}

Up upOf(const std::string& obj) {
    const Folder folder;
    return openDocument(folder.write("a.obj", obj)).settings.up;
}

/// Rolling, and a twentieth as high as it is wide.
Surface hills(const dvec3& corner, double width) {
    return [=](double u, double v) { return corner + width * dvec3(u, v, 0.025 * (1 + sin(7 * u) * cos(5 * v))); };
}

/// A cone on a base of radius 1, along Z.
std::string cone(const dvec3& base, double height, const dmat3& turn = dmat3(1)) {
    const auto around = [&](double u, double radius, double rise) {
        return turn * (base + dvec3(radius * cos(2 * pi * u), radius * sin(2 * pi * u), rise));
    };
    return grid([&](double u, double v) { return around(u, 1 - v, height * v); }) +
           grid([&](double u, double v) { return around(u, v, 0); });
}

const dmat3 yFromZ({1, 0, 0}, {0, 0, -1}, {0, 1, 0});

TEST(UpAxis, TerrainAndThingsThatStandOnZAreTurned) {
    EXPECT_EQ(upOf(grid(hills({431'000, 5'270'000, 310}, 200))), Up::Z);
    EXPECT_EQ(upOf(grid(hills({-30, -30, 310}, 60))), Up::Z);
    EXPECT_EQ(upOf(grid(hills({0, 0, -5}, 500))), Up::Z);
    EXPECT_EQ(upOf(cone({0, 0, 0}, 2)), Up::Z);
    EXPECT_EQ(upOf(cone({7, 3, -2}, 4)), Up::Z);
    EXPECT_EQ(upOf(box({-2, -1, 0}, {2, 1, 6})), Up::Z);
    EXPECT_THAT(modelFrom(cone({0, 0, 0}, 2))->report.notes().back().what,
                HasSubstr("Z seems to be up, since it stands"));
}

TEST(UpAxis, WhatMayBeRightIsLeft) {
    const std::map<std::string, std::string> models{
        {"a card", std::string(squareObj)},
        {"a poster", grid([](double u, double v) { return dvec3(600 * u, 900 * v, 5); })},
        {"a relief", grid(hills({-1, -1, 0}, 2))},
        {"a relief in millimetres", grid(hills({-100, 0, 0}, 200))},
        {"a medal's face", grid([](double u, double v) {
             return dvec3(200 * u, 200 * v, std::max(0.0, 9 - 40 * hypot(u - 0.5, v - 0.5)));
         })},
        {"a boss on a wall", cone({0, 0, 0}, 0.4)},
        {"an extrusion", box({-1, -1, 0}, {1, 1, 2})},
        {"a rod", box({-1, -1, 0}, {1, 1, 50})},
        {"a sofa against z = 0", box({-1, 0, 0}, {1, 1, 0.2}) + box({-1, 0, 0}, {1, 0.4, 1})},
        {"a lorry", box({-1, -1, -4}, {1, 1, 2}) + box({-0.4, -1, 2}, {0.4, 0, 4}) + ball({0, -1, 0})},
        {"terrain", grid([](double u, double v) { return yFromZ * hills({431'000, 5'270'000, 310}, 200)(u, v); })},
        {"a cone", cone({0, 0, 0}, 2, yFromZ)},
        {"a ball", ball()}};
    for (const auto& [name, obj] : models) EXPECT_EQ(upOf(obj), Up::Y) << name;
}

TEST(UpAxis, TheExporterDecidesUnlessTheShapeContradictsIt) {
    for (const std::string header :
         {"# Rhino\n", "# Object Export From Tinkercad Server 2015\n", "mtllib odm_textured_model_geo.mtl\n"}) {
        EXPECT_EQ(upOf(header + ball()), Up::Z) << header;
        EXPECT_EQ(upOf(header + box({0, 0, 0}, {4, 2, 1})), Up::Z) << header;
        EXPECT_EQ(upOf(header + cone({0, 0, 0}, 2, yFromZ)), Up::Y) << header;
    }
    const std::string metashape = "# Generated with Agisoft Metashape\n";
    EXPECT_EQ(upOf(metashape + ball()), Up::Y);
    EXPECT_EQ(upOf(metashape + grid(hills({-1, -1, 0}, 2))), Up::Y);
    EXPECT_EQ(upOf(metashape + grid(hills({-20, -20, -9}, 40))), Up::Z);
    EXPECT_EQ(upOf("# Blender 4.1.0\n" + cone({0, 0, 0}, 2)), Up::Y);
    EXPECT_EQ(upOf("# Rhino, a statue of one\n" + ball()), Up::Y);
}

TEST(UpAxis, ASceneFileKeepsItsOwnAndTheLargestModelDecidesForSeveral) {
    const Folder folder;
    const std::array paths{folder.write("ball.obj", ball()), folder.write("tower.obj", cone({0, 0, 0}, 9))};
    Progress progress;
    EXPECT_EQ(openDocument(paths, progress).settings.up, Up::Z);
    EXPECT_EQ(openDocument(folder.write("a.json", R"({"objects": [{"model": "tower.obj"}]})")).settings.up, Up::Y);
}

}  // namespace
}  // namespace diptych::test
