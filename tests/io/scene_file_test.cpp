#include "diptych/io/document/scene_file.hpp"

#include <gmock/gmock.h>

#include "support/files.hpp"

namespace diptych::test {
namespace {

using testing::HasSubstr;

/// Loading again makes new meshes and textures, which compare by address.
Document withSharedData(Document document, const Document& other) {
    for (std::size_t i = 0; i < document.scene.objects.size(); ++i) {
        Object& object = document.scene.objects[i];
        const Object& twin = other.scene.objects.at(i);
        EXPECT_TRUE(!object.model || fs::equivalent(object.model->path, twin.model->path));
        object.model = twin.model;
    }
    for (std::size_t i = 0; i < document.scene.materials.size(); ++i) {
        for (std::size_t slot = 0; slot < mapNames.size(); ++slot) {
            TexturePtr& texture = document.scene.materials[i].maps.at(slot).texture;
            const TexturePtr& twin = other.scene.materials.at(i).maps.at(slot).texture;
            if (texture && twin && texture->image == twin->image) texture = twin;
        }
    }
    return document;
}

TEST(SceneFile, VersionOneOpensWhole) {
    const Document document = openDocument(sourcePath("tests/data/scenes/version-1.json"));
    const Scene& scene = document.scene;
    ASSERT_EQ(scene.objects.size(), 4U);
    EXPECT_EQ(scene.objects[0].model, scene.objects[1].model);
    EXPECT_EQ(scene.objects[0].parts.at(1), (Placement{{.position = {0, 1, 0}}, false}));
    EXPECT_EQ(scene.materials[scene.objects[0].firstMaterial + 1].opacity, 0.5F);
    EXPECT_EQ(scene.materials[scene.objects[0].firstMaterial + 1].diffuse, vec3(0, 0, 1));
    EXPECT_EQ(scene.objects[1].placement.transform, (Transform{{1, 2, 3}, {0, 20, 0}, {1, -2, 1}}));
    EXPECT_EQ(scene.objects[2].radius, 0.4);
    EXPECT_EQ(scene.materials[scene.objects[2].firstMaterial].ior, 2.417F);
    EXPECT_EQ(scene.objects[3].name, "the \"pot\"");
    const Material& full = scene.materials[scene.objects[1].firstMaterial];
    EXPECT_EQ(full.map(MapSlot::Diffuse),
              (Map{full.map(MapSlot::Diffuse).texture, {2, 3}, {0.5, 0.5}, 0.1F, 0.9F, true}));
    EXPECT_GT(full.map(MapSlot::Bump).texture->slopeScale, 0);
    EXPECT_EQ(scene.lights.at(1), (Light{.type = LightType::Spot,
                                         .position = {0, 3, 0},
                                         .intensity = vec3(9),
                                         .radius = 0.1,
                                         .angle = 20,
                                         .softness = 0.5}));
    EXPECT_EQ(scene.lights.at(2).size, dvec2(2, 1));
    EXPECT_EQ(document.settings, (Settings{.renderer = RendererKind::Path,
                                           .cameraPosition = dvec3(0, 1, 4),
                                           .fov = 40,
                                           .environment = "0.1,0.2,0.3",
                                           .resolution = {64, 48}}));
}

TEST(SceneFile, VersionOnesPanesOpenWhole) {
    const Document document = openDocument(sourcePath("tests/data/scenes/version-1-panes.json"));
    EXPECT_EQ(document.scene.annotations.panes.size(), 6U);
    Settings traced = document.settings;
    document.scene.annotations.panes.at("traced").applyTo(traced);
    EXPECT_EQ(traced, (Settings{.renderer = RendererKind::Whitted, .bounces = 3}));
}

TEST(SceneFile, SavingLosesNothingAndUsesRelativePaths) {
    const Folder folder;
    fs::copy(sourcePath("tests/data"), folder / "data", fs::copy_options::recursive);
    Document document = openDocument(folder / "data/scenes/version-1.json");
    document.settings.environment = folder.write("sky.png", Image8({2, 1})).string();
    document.settings.cameraTarget = dvec3(612345.123456789, 1.0 / 3, 0);
    fs::create_directory(folder / "saved");
    saveDocument(document, folder / "saved/a.json");
    EXPECT_THAT(contentsOf(folder / "saved/a.json"), testing::Not(HasSubstr(folder.path().string())));
    Document reopened = openDocument(folder / "saved/a.json");
    EXPECT_TRUE(fs::equivalent(std::exchange(reopened.settings.environment, document.settings.environment),
                               folder / "sky.png"));
    EXPECT_EQ(withSharedData(reopened, document), document);
}

TEST(SceneFile, SavingKeepsCommentsWhereTheyStood) {
    const Folder folder;
    const fs::path path = folder.write("a.json", R"(// Lesson 1
{
  "objects": [
    {"shape": "box", "name": "not a // comment, \" /* nor this */"},  // the table
    /* the ball,
       on two lines */
    {"shape": "sphere"}
  ],
  "materials": {
    "Material": {},
    "Material.001": {}  // the second
  },
  "settings": {
    "shadows": true,  // a default
    // wide
    "fov": 60
  }
})");
    saveDocument(openDocument(path), path);
    const std::string saved = contentsOf(path);
    EXPECT_THAT(saved, testing::StartsWith("// Lesson 1\n{"));
    EXPECT_THAT(saved, HasSubstr("// the table\n    {\n      \"shape\": \"box\""));
    EXPECT_THAT(saved, HasSubstr("/* the ball,\n       on two lines */\n    {\n      \"shape\": \"sphere\""));
    EXPECT_THAT(saved, HasSubstr("// a default\n    \"shadows\": true,\n    // wide\n    \"fov\""));
    saveDocument(openDocument(path), path);
    EXPECT_EQ(contentsOf(path), saved);
    EXPECT_EQ(openDocument(path).scene.annotations.comments.size(), 6U);
    EXPECT_THAT(saved, HasSubstr("// the second\n    \"Material.001\""));
}

TEST(SceneFile, EditsFindPartsAndMaterialsWhoseNamesAreNotUtf8) {
    const Folder folder;
    folder.write("a.mtl", "newmtl Gr\xFCn\nmap_Kd Gr\xFCn.png\nnewmtl Gr\xF6n\n");
    Document document = openDocument(folder.write(
        "a.obj",
        fmt::format("mtllib a.mtl\no T\xFCr\nusemtl Gr\xFCn\n{}o T\xF6r\nusemtl Gr\xF6n\nf 1 2 3\n", squareObj)));
    const auto saysSo = [](const Note& note) { return note.what.find("not UTF-8") != std::string::npos; };
    EXPECT_EQ(std::ranges::count_if(documentNotes(document), saysSo), 2) << "of the names, and of the texture";
    document.scene.objects[0].parts[1].visible = false;
    document.scene.materials[1].opacity = 0.5F;
    saveDocument(document, folder / "a.json");
    EXPECT_EQ(withSharedData(openDocument(folder / "a.json"), document), document);
}

TEST(SceneFile, WhatIsSavedOpensHoweverFarADragWent) {
    Document document{.settings = {.cameraPosition = dvec3(2e15, 0, 0), .orthoHeight = 1e-30}};
    document.scene.lights.push_back({.position = dvec3(-1e20), .intensity = vec3(1e30F)});
    const Folder folder;
    saveDocument(document, folder / "a.json");
    EXPECT_EQ(errorOf([&] { openDocument(folder / "a.json"); }), "");
}

TEST(SceneFile, MaterialsOfOneNameStayApart) {
    Document document;
    document.scene.add(Shape::Cube, {.name = "paint", .diffuse = vec3(0.1F)});
    document.scene.add(Shape::Cube, {.name = "paint", .diffuse = vec3(0.2F)});
    const Folder folder;
    saveDocument(document, folder / "a.json");
    const Scene scene = openDocument(folder / "a.json").scene;
    EXPECT_EQ(scene.materials[scene.objects[1].firstMaterial].diffuse, vec3(0.2F));
}

TEST(SceneFile, GetsOnlyWhatItListsAndReadsAsPeopleTypeIt) {
    const Folder folder;
    folder.write("models/a.obj", squareObj);
    const Document document = openDocument(folder.write(
        "a.JSON",
        "\xEF\xBB\xBF{\r\n// a note\r\n\"objects\": [{\"model\": \"models\\\\a.obj\", \"material\": \"gold\"}]}"));
    EXPECT_EQ(document.settings, Settings());
    EXPECT_TRUE(document.scene.lights.empty());
    EXPECT_EQ(document.scene.materials.at(0).metallic, 1);
}

TEST(SceneFile, ErrorsNameFileLineAndCause) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"{\n\"objcts\": []}", "a.json:2: objcts: unknown key 'objcts'; the nearest is 'objects'"},
        {"{\"objects\": [\n{\"shape\": \"box\"},\n{\"shape\": \"box\", \"positon\": [0, 0, 0]}]}",
         "a.json:3: objects[1].positon: unknown key 'positon'; the nearest is 'position'"},
        {"{\"settings\": {\n\n\"fvo\": 4}}", "a.json:3: settings.fvo: unknown setting 'fvo'; the nearest is 'fov'"},
        {"{\n\"version\": 1,\n}", "a.json:3: not valid JSON: there must be no comma before '}'"},
        {"{\u201Cversion\u201D: 1}", "straight double quotes"},
        {"{\"objects\": [{\"name\": \"T\xFCr\"}]}", "save the file as UTF-8"},
        {R"({"objects": [{"model": "C:\models\a.obj"}]})", "in a path, / will do"},
        {R"({"panes": {"tracer": {}}})", "the nearest is 'traced'"},
        {R"({"panes": {"traced": {"fov": 20}}})", "belongs under settings"},
        {"{\"version\": 1,\n\"objects\": [", "a.json:2: not valid JSON"},
        {"", "not valid JSON"},
        {"[]", "must be an object"},
        {R"({"version": 2, "future": 1})", "needs a newer one"},
        {R"({"lights": [], "lights": []})", "given twice"},
        {R"({"version": 1e999})", "not valid JSON"},
        {std::string(100'000, '['), "nested deeper than the limit"},
        {R"({"objects": [{"shape": "box", "scale": [1, 0, 1]}]})", "a scale cannot be zero"},
        {R"({"objects": [{"shape": "box", "position": [1, 2]}]})", "a list of 3 numbers"},
        {R"({"objects": [{"shape": "cone"}]})", "sphere, box, plane, teapot"},
        {R"({"objects": [{"shape": "box", "material": "glas"}]})", "the nearest is 'glass'"},
        {R"({"objects": [{"model": "gone.obj"}]})", "gone.obj: No such file"},
        {R"({"objects": [{}]})", "either a model or a shape"},
        {R"({"materials": {"a": {"opacity": 2}}})", "2 is not between 0 and 1"},
        {R"({"materials": {"a": {"diffuse-map": "pattern:chequer"}}})", "materials.a.diffuse-map: "},
        {R"({"materials": {"a": {"opacity-map": {"file": "a.png", "channel": "pink"}}}})", "red, green, blue"},
        {R"({"lights": [{"type": "spot", "direction": [0, 0, 0]}]})", "cannot be zero"},
        {R"({"settings": {"environment": "gone.hdr"}})", "gone.hdr: no such file"},
    };
    const Folder folder;
    for (const auto& entry : cases)
        EXPECT_THAT(errorOf([&] { openDocument(folder.write("a.json", entry.first)); }), HasSubstr(entry.second));
}

TEST(SceneFile, EveryDemoOpensByName) {
    EXPECT_EQ(demoNames().size(), 8U);
    for (const std::string_view name : demoNames()) EXPECT_FALSE(openDocument(name).scene.objects.empty()) << name;
}

}  // namespace
}  // namespace diptych::test
