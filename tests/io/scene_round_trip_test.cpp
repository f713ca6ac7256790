// Saving keeps what a scene file says, whatever has become of the files that it names.
#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "diptych/io/document/scene_file.hpp"
#include "diptych/io/document/scene_reload.hpp"
#include "support/files.hpp"

namespace diptych::test {
namespace {

using nlohmann::json;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class SavedScene : public testing::Test {
protected:
    SavedScene() {
        folder.write("there.png", Image8({1, 1}, Rgba8(9)));
        folder.write("a.mtl", "newmtl red\nKd 1 0 0\nd 0.5\nmap_Kd gone.png\nnewmtl blue.001\nKd 0 0 1\n");
        writeModel("lid", "red");
    }

    void writeModel(std::string_view part, std::string_view material) const {
        folder.write("a.obj", fmt::format("mtllib a.mtl\no {}\nusemtl {}\n{}o box\nusemtl blue.001\nf 1 2 3\n", part,
                                          material, squareObj));
    }

    json save(const Document& document) const {
        saveDocument(document, path);
        return json::parse(contentsOf(path));
    }
    json resave(const json& written) const { return save(openDocument(folder.write("a.json", written.dump()))); }

    static Scene reloaded(const Scene& scene) {
        SceneFiles files;
        files.request(scene);
        Progress progress;
        files.load(progress);
        return withFiles(scene, files);
    }

    /// Those about the scene's own entries.
    static std::vector<std::string> warningsOf(const Scene& scene) {
        std::vector<std::string> warnings;
        for (const Note& note : documentNotes(scene)) {
            if (note.what.find("kept but not applied") != std::string::npos) warnings.push_back(note.text());
        }
        return warnings;
    }

    Folder folder;
    fs::path path = folder / "a.json";
};

/// Takes a random few of an object's keys, each with one of the values that are listed for it.
json pickFrom(const json& choices, Random& random) {
    json picked = json::object();
    for (const auto& [key, values] : choices.items()) {
        if (random.below(3) == 0) picked[key] = values[random.below(values.size())];
    }
    return picked;
}

/// Values are spelt as saving spells them. The first of each list is the default, or the MTL file's own.
json randomScene(Random& random) {
    static const json choices = json::parse(R"({
      "placement": {"position": [[0, 0, 0], [1, 2, 3]], "rotation": [[0, 0, 0], [0, 9, 0]],
                    "scale": [[1, 1, 1], [2, 2, 2]], "visible": [true, false]},
      "material": {"diffuse": [[1, 0, 0], [0.8, 0.8, 0.8], [0, 0, 1]], "opacity": [0.5, 1], "roughness": [null, 0.25],
                   "thin": [false, true], "diffuse-map": [null, "there.png", "gone.png", "pattern:checker"],
                   "bump-map": [null, "gone.png", {"file": "there.png", "as": "heights"},
                                {"file": "gone.png", "as": "normals"}]},
      "map": {"scale": [[1, 1], [2, 3]], "offset": [[0, 0]], "base": [0, 0.5], "gain": [1, 2], "clamp": [false, true],
              "sharp": [false, true], "channel": ["auto", "green"]},
      "light": {"position": [[0, 0, 0], [1, 1, 1]], "direction": [[0, -1, 0]], "intensity": [[1, 1, 1], [2, 2, 2]],
                "radius": [0, 1], "angle": [30], "softness": [0.2], "size": [[1, 1]], "across": [[1, 0, 0]]},
      "settings": {"shadows": [true, false], "exposure": [0, 1], "camera-position": [null, [1, 2, 3]],
                   "renderer": ["raster", "path"], "environment": ["none", "there.png"]},
      "root": {"lights": [[]], "materials": [{}], "panes": [{}, {"flat": {}}, {"traced": {"shadows": true}}]}})");
    const auto material = [&] {
        json picked = pickFrom(choices["material"], random);
        if (random.below(2) == 0) return picked;
        picked["opacity-map"] = pickFrom(choices["map"], random);
        picked["opacity-map"]["file"] = random.below(2) == 0 ? "there.png" : "gone.png";
        return picked;
    };
    json scene = pickFrom(choices["root"], random);
    scene.update({{"version", 1}, {"objects", json::array()}, {"settings", pickFrom(choices["settings"], random)}});
    for (std::size_t count = random.below(4); count > 0; --count) {
        json object = pickFrom(choices["placement"], random);
        if (random.below(4) == 0) {
            object.update(pickFrom({{"name", {"sphere", "ball"}}, {"radius", {1, 2}}}, random));
            object.update({{"shape", "sphere"}, {"material", "own"}});
            scene["materials"]["own"] = material();
        } else {
            object["model"] = "a.obj";
            object.update(pickFrom(json::parse(R"({"name": ["a"], "parts": [{}], "materials": [{}]})"), random));
            for (const char* name : {"lid", "box", "lost.1"}) {
                if (random.below(2) == 0) object["parts"][name] = pickFrom(choices["placement"], random);
            }
            for (const char* name : {"red", "blue.001", "lost"}) {
                if (random.below(2) == 0) object["materials"][name] = material();
            }
        }
        scene["objects"].push_back(object);
    }
    for (std::size_t count = random.below(3); count > 0; --count) {
        scene["lights"].push_back(pickFrom(choices["light"], random));
        scene["lights"].back()["type"] = "spot";
    }
    return scene;
}

TEST_F(SavedScene, IsWhatWasWrittenEvenAfterTheModelLosesItsNames) {
    Random random(1);
    for (int round = 0; round < 200 && !HasFailure(); ++round) {
        const json written = randomScene(random);
        writeModel("lid", "red");
        EXPECT_EQ(resave(written), written);
        Document document = openDocument(path);
        for (const auto& [part, material] : {std::pair("cap", "pink"), {"lost.1", "lost"}, {"lid", "red"}}) {
            writeModel(part, material);
            document.scene = reloaded(document.scene);
            EXPECT_EQ(save(document), written) << part;
        }
    }
}

TEST_F(SavedScene, AnOverrideThatEqualledTheMtlHoldsWhenThatChanges) {
    resave(json::parse(
        R"({"objects": [{"model": "a.obj", "materials": {"red": {"opacity": 0.5, "diffuse-map": null}}}]})"));
    folder.write("a.mtl", "newmtl red\nKd 0 1 0\nd 0.25\nmap_Kd there.png\n");
    const Material red = openDocument(path).scene.materials.at(0);
    EXPECT_EQ(red.opacity, 0.5F);
    EXPECT_FALSE(red.has(MapSlot::Diffuse));
    EXPECT_EQ(red.diffuse, vec3(0, 1, 0));
}

TEST_F(SavedScene, WhatIsLostIsWarnedOfAndAppliesOnceItIsBack) {
    writeModel("lids", "pink");
    folder.write("a.json", R"({"objects": [{"model": "a.obj", "parts": {"lid": {"visible": false}}, "materials": {
        "red": {"metallic": 1},
        "blue.001": {"opacity-map": {"file": "late.png", "gain": 2, "sharp": true, "channel": "green"}}}}]})");
    const Scene lacking = openDocument(path).scene;
    EXPECT_THAT(warningsOf(lacking), ElementsAre(HasSubstr("no part 'lid'"), HasSubstr("no material 'red'"),
                                                 HasSubstr("late.png: the opacity-map of 'blue.001'")));
    EXPECT_THAT(warningsOf(lacking).at(0), HasSubstr("the nearest is 'lids'"));
    EXPECT_THAT(lacking.objects[0].parts, IsEmpty());
    EXPECT_EQ(lacking.materials, lacking.objects[0].model->materials);

    writeModel("lid", "red");
    folder.write("late.png", Image8({1, 1}));
    const Scene whole = reloaded(lacking);
    EXPECT_THAT(warningsOf(whole), IsEmpty());
    EXPECT_FALSE(whole.objects[0].parts.at(0).visible);
    EXPECT_EQ(whole.materials[0].metallic, 1);
    const Map& map = whole.materials[1].map(MapSlot::Opacity);
    ASSERT_TRUE(map.texture);
    EXPECT_EQ(map, (Map{.texture = map.texture, .gain = 2, .sharp = true, .channel = Channel::Green}));
}

TEST_F(SavedScene, NamesEveryPathThatOpens) {
    const std::array pieces{"\xFC", "\xC3", "\u00FC", " ", "%FC", "\\", "\"", "\n", "pattern:", "escaped:", "a", "1"};
    Random random(1);
    for (int round = 0; round < 100 && !HasFailure(); ++round) {
        std::string name;
        for (std::size_t count = 1 + random.below(3); count > 0; --count) name += pieces[random.below(pieces.size())];
        if (random.below(2) == 0) name = fmt::format("{}{}/{}", name, round, name);
        const fs::path model = folder.write(name + ".obj", squareObj);
        const fs::path image = folder.write(name + (round % 2 == 0 ? "." : ". "), contentsOf(folder / "there.png"));
        Document document = openDocument(model);
        document.settings.environment = image.string();
        document.scene.materials[0].map(MapSlot::Diffuse).texture = loadTexture(image.string(), TextureUse::Plain);
        save(document);
        const Document reopened = openDocument(path);
        EXPECT_EQ(reopened.scene.objects[0].model->path.lexically_normal(), model);
        EXPECT_EQ(reopened.scene.objects[0].name, document.scene.objects[0].name);
        EXPECT_EQ(fs::path(reopened.settings.environment).lexically_normal(), image);
        const TexturePtr texture = reopened.scene.materials[0].map(MapSlot::Diffuse).texture;
        EXPECT_TRUE(texture && fs::equivalent(texture->source, image)) << contentsOf(path);
    }
}

}  // namespace
}  // namespace diptych::test
