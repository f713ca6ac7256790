// Each folder of tests/data/obj holds a file as an exporter really writes it, with the right answer and the reason.
#include <nlohmann/json.hpp>

#include "diptych/core/strings.hpp"
#include "support/gpu.hpp"

namespace diptych::test {
namespace {

using nlohmann::json;

/// The keys that each object of an expect.json may have, by the key that holds it. `Overrides` checks the settings.
const std::map<std::string, std::set<std::string>> knownKeys{
    {"",
     {"why", "file", "error", "warning", "triangles", "lines", "points", "area", "bounds", "opacity", "transmission",
      "albedo", "normal", "picture"}},
    {"albedo", {"at", "srgb"}},
    {"normal", {"at", "xyz"}},
    {"picture", {"settings", "covers", "tones", "brightest", "like"}},
    {"tones", {"at", "srgb"}},
    {"like", {"file", "settings"}}};

/// A misspelt key would otherwise pass by checking nothing.
void checkKeys(const json& value, const std::string& holder = "") {
    if (!knownKeys.contains(holder)) return;
    for (const auto& [key, inner] : value.items()) {
        if (value.is_object() && !knownKeys.at(holder).contains(key)) throw Error("the key '{}' is not known", key);
        checkKeys(inner, value.is_object() ? key : holder);
    }
}

dvec3 tripleOf(const json& list) {
    return {list.at(0).get<double>(), list.at(1).get<double>(), list.at(2).get<double>()};
}

/// `settings` with those that `holder` gives.
Settings withGiven(Settings settings, const json& holder) {
    const json given = holder.value("settings", json::object());
    Overrides overrides;
    for (const auto& [name, value] : given.items())
        overrides.add(name, value.is_string() ? value.get<std::string>() : value.dump());
    overrides.applyTo(settings);
    return settings;
}

/// Looks down -Z at the square from -1 to 1, with pixels' centres on hundredths.
Settings probeView(Settings settings) {
    copyScope(Scope::Camera, frontView(), settings);
    settings.up = Up::Y;
    settings.orthoHeight = 2.01;
    settings.resolution = ivec2(201);
    settings.antialias = Antialias::None;
    return settings;
}

template <class Pixel>
Pixel probed(const BasicImage<Pixel>& image, const json& probe) {
    const auto pixel = [&](int axis) {
        return static_cast<int>(std::lround(100 + 100 * probe.at("at").at(axis).get<double>()));
    };
    return image.at(pixel(0), pixel(1));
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
        Settings settings = probeView(frontView());
        settings.renderer = kind;
        settings.pass = pass;
        const Image image = render(scene, settings);
        for (const json& probe : expected[key]) {
            const vec4 got = probed(image, probe);
            if (pass == Pass::Normal) {
                EXPECT_CLOSE(got, tripleOf(probe.at("xyz")), 0.03);
            } else if (probe.at("srgb").is_null()) {
                EXPECT_EQ(got, vec4(0));
            } else {
                EXPECT_CLOSE(255.0F * srgbFromLinear(got), tripleOf(probe["srgb"]), 3);
            }
        }
    }
}

/// In bytes, over red, green and blue.
double meanDifference(const Image8& a, const Image8& b) {
    double sum = 0;
    for (std::size_t i = 0; i < a.pixels().size(); ++i)
        sum += dot(abs(dvec3(a.pixels()[i]) - dvec3(b.pixels()[i])), dvec3(1));
    return sum / 3 / a.pixels().size();
}

/// A finished picture, with the settings that a model opens with but for those that the case gives.
void expectPicture(const fs::path& file, const Document& document, const json& expected) {
    const auto settingsOf = [&](Settings settings) {
        settings.resolution = {160, 120};
        return withGiven(expected.contains("tones") ? probeView(settings) : settings, expected);
    };
    Settings settings = settingsOf(document.settings);
    if (expected.contains("covers")) {
        settings.pass = Pass::Depth;
        const Image depth = render(document.scene, settings);
        EXPECT_GE(std::ranges::count_if(depth.pixels(), [](const vec4& pixel) { return pixel.x > 0; }),
                  expected["covers"].get<double>() * depth.pixels().size());
        return;
    }
    const Image8 picture = renderer().render(document.scene, settings);
    for (const json& probe : expected.value("tones", json::array())) {
        const double texel = probe.at("srgb");
        EXPECT_NEAR(dot(dvec3(probed(picture, probe)), dvec3(1)) / 3, texel, 0.3 * texel);
    }
    const auto brightness = [](const Rgba8& pixel) { return maxComponent(ivec3(pixel)); };
    EXPECT_LE(brightness(std::ranges::max(picture.pixels(), {}, brightness)), expected.value("brightest", 255));
    if (expected.contains("like")) {
        const json& like = expected["like"];
        const Document other = openDocument(file.parent_path() / like.value("file", file.filename().string()));
        EXPECT_LT(meanDifference(picture, renderer().render(other.scene, withGiven(settingsOf(other.settings), like))),
                  0.3);
    }
}

std::vector<std::string> caseNames() {
    std::vector<std::string> names;
    for (const fs::directory_entry& folder : fs::directory_iterator(sourcePath("tests/data/obj")))
        names.push_back(folder.path().filename().string());
    std::ranges::sort(names);
    return names;
}

class ObjCase : public testing::TestWithParam<std::string> {};

TEST_P(ObjCase, IsRight) {
    const fs::path folder = sourcePath("tests/data/obj") / GetParam();
    const json expected = json::parse(contentsOf(folder / "expect.json"));
    checkKeys(expected);
    SCOPED_TRACE(expected.at("why").get<std::string>());
    const fs::path file = folder / expected.value("file", "model.obj");
    if (expected.contains("error")) {
        EXPECT_THAT(errorOf([&] { openDocument(file); }), testing::HasSubstr(expected["error"].get<std::string>()));
        return;
    }
    const Document document = openDocument(file);
    expectFacts(*document.scene.objects[0].model, expected);
    for (const RendererKind kind : directRenderers) expectPixels(document.scene, expected, kind);
    if (expected.contains("picture")) expectPicture(file, document, expected["picture"]);
}

INSTANTIATE_TEST_SUITE_P(, ObjCase, testing::ValuesIn(caseNames()), [](const auto& test) {
    std::string name = test.param;
    replaceAll(name, "-", "_");
    return name;
});

TEST(ObjCases, AMisspeltKeyFailsAtAnyDepth) {
    for (const char* text : {R"({"oops": 2})", R"({"albedo": [{"at": [0, 0], "oops": null}]})",
                             R"({"picture": {"like": {"oops": "a.obj"}}})"}) {
        EXPECT_EQ(errorOf([&] { checkKeys(json::parse(text)); }), "the key 'oops' is not known");
    }
    EXPECT_NE(errorOf([] { withGiven({}, json::parse(R"({"settings": {"oops": 1}})")); }), "");
}

}  // namespace
}  // namespace diptych::test
