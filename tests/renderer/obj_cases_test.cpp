// Each folder of tests/data/obj holds a file as an exporter really writes it, with the right answer and the reason.
#include <nlohmann/json.hpp>

#include "support/gpu.hpp"

namespace diptych::test {
namespace {

using nlohmann::json;

dvec3 tripleOf(const json& list) {
    return {list[0].get<double>(), list[1].get<double>(), list[2].get<double>()};
}

void expectFacts(const Model& model, const json& expected) {
    const Mesh& mesh = *model.mesh;
    const std::map<std::string, double> facts{{"triangles", mesh.triangles.size()},
                                              {"lines", mesh.lines.size()},
                                              {"points", mesh.points.size()},
                                              {"area", surfaceArea(mesh)},
                                              {"opacity", model.materials[0].opacity}};
    for (const auto& [name, value] : facts) EXPECT_NEAR(value, expected.value(name, value), 1e-4) << name;
    if (expected.contains("bounds")) {
        EXPECT_CLOSE(mesh.bounds.low, tripleOf(expected["bounds"][0]), 1e-6);
        EXPECT_CLOSE(mesh.bounds.high, tripleOf(expected["bounds"][1]), 1e-6);
    }
    if (expected.contains("transmission")) {
        EXPECT_CLOSE(model.materials[0].transmission, tripleOf(expected["transmission"]), 1e-6);
    }
    if (expected.contains("warning")) {
        EXPECT_THAT(
            model.report.notes(),
            testing::Contains(testing::Field(&Note::what, testing::HasSubstr(expected["warning"].get<std::string>()))));
    }
}

void expectPixels(const Scene& scene, const json& expected, RendererKind kind) {
    for (const auto& [key, pass] : {std::pair("albedo", Pass::Albedo), {"normal", Pass::Normal}}) {
        if (!expected.contains(key)) continue;
        // Pixels' centres fall on hundredths.
        Settings settings = frontView(201);
        settings.orthoHeight = 2.01;
        settings.renderer = kind;
        settings.pass = pass;
        const Image image = render(scene, settings);
        for (const json& probe : expected[key]) {
            const vec4 got = at(image, probe["at"][0].get<double>() / 1.005, probe["at"][1].get<double>() / 1.005);
            if (pass == Pass::Normal) {
                EXPECT_CLOSE(got, tripleOf(probe["xyz"]), 0.03);
            } else if (probe["srgb"].is_null()) {
                EXPECT_EQ(got, vec4(0));
            } else {
                EXPECT_CLOSE(255.0F * srgbFromLinear(got), tripleOf(probe["srgb"]), 3);
            }
        }
    }
}

TEST(ObjCases, AllAreRight) {
    int count = 0;
    for (const fs::directory_entry& folder : fs::directory_iterator(sourcePath("tests/data/obj"))) {
        const json expected = json::parse(contentsOf(folder.path() / "expect.json"));
        SCOPED_TRACE(folder.path().filename().string() + ": " + expected["why"].get<std::string>());
        ++count;
        if (expected.contains("error")) {
            EXPECT_THAT(errorOf([&] { openDocument(folder.path() / "model.obj"); }),
                        testing::HasSubstr(expected["error"].get<std::string>()));
            continue;
        }
        const Scene scene = openDocument(folder.path() / "model.obj").scene;
        expectFacts(*scene.objects[0].model, expected);
        for (const RendererKind kind : directRenderers) expectPixels(scene, expected, kind);
    }
    EXPECT_EQ(count, 44);
}

}  // namespace
}  // namespace diptych::test
