#include <gmock/gmock.h>

#include "support/files.hpp"

namespace diptych::test {
namespace {

using testing::HasSubstr;

class Mtl : public testing::Test {
protected:
    Mtl() { folder.write("white.png", Image8({4, 4}, Rgba8(255))); }

    /// The material of a square, beside another that is plain.
    Material read(const std::string& statements, const std::string& library = "a.mtl") {
        folder.write(library, "newmtl other\nnewmtl m\n" + statements + "\n");
        const std::string obj = fmt::format("mtllib {}\nusemtl m\n{}usemtl other\nf 1 2 3\n", library, squareObj);
        model = openDocument(folder.write("a.obj", obj)).scene.objects.front().model;
        return model->materials.front();
    }

    Material reversed() const {
        Material material = model->materials.front();
        model->guesses.at(0).reverse(material);
        return material;
    }

    std::string notes() const {
        std::string all;
        for (const Note& note : model->report.notes()) all += note.text() + "\n";
        return all;
    }

    Folder folder;
    std::shared_ptr<const Model> model;
};

TEST_F(Mtl, AnExporterThatAveragesManyMapsTintsNone) {
    folder.write("green.png", Image8({4, 4}, Rgba8(51, 153, 51, 255)));
    const auto grassAmong = [&](int averaged) {
        std::string mtl = "newmtl grass\nKd 0.5 0.9 0.3\nmap_Kd green.png\n";
        std::string obj = fmt::format("mtllib a.mtl\nusemtl grass\n{}", squareObj);
        for (int i = 0; i < averaged; ++i) {
            mtl += fmt::format("newmtl m{}\nKd 0.2 0.6 0.2\nmap_Kd green.png\n", i);
            obj += fmt::format("usemtl m{}\nf 1 2 3\n", i);
        }
        folder.write("a.mtl", mtl);
        return openDocument(folder.write("a.obj", obj)).scene.materials.front().diffuse;
    };
    EXPECT_EQ(grassAmong(1), vec3(0.5, 0.9, 0.3));
    EXPECT_EQ(grassAmong(3), vec3(1));
}

TEST_F(Mtl, TellsAbsentValuesFromZero) {
    EXPECT_EQ(read("Ka 1 1 1"), Material{.name = "m"});
    EXPECT_EQ(read("Kd 0\nNs 0\nPr 0"), (Material{.name = "m", .diffuse = vec3(0), .shininess = 0, .roughness = 0}));
}

TEST_F(Mtl, ReadsShortAndOtherFormsOfColours) {
    EXPECT_EQ(read("Kd 0.25").diffuse, vec3(0.25F));
    EXPECT_CLOSE(read("Kd xyz 0.9505 1 1.089").diffuse, vec3(1), 1e-3);
    EXPECT_EQ(read("Kd 255 0 51").diffuse, vec3(1, 0, 0.2F));
    EXPECT_EQ(read("Kd spectral a.rfl").diffuse, Material().diffuse);
    EXPECT_THAT(notes(), HasSubstr("a.mtl:3: 'spectral' is not a number"));
}

TEST_F(Mtl, ReadsMapOptionsShortAndOnEitherSide) {
    for (const char* line : {"-s 2 -o 0.5 0.25 -mm 0.125 3 -clamp on white.png",
                             "white.png -CLAMP ON -mm 0.125 3 -o 0.5 0.25 0 -s 2 1 1 # note",
                             "-s 2 1 -blendu off \"white.png\" -o 0,5 0,25 -clamp on -mm 0.125 3"}) {
        const Map map = read(fmt::format("map_Ke {}", line)).map(MapSlot::Emission);
        EXPECT_EQ(map, (Map{map.texture, {2, 1}, {0.5, 0.25}, 0.125, 3, true})) << line;
        EXPECT_TRUE(map.texture);
        EXPECT_EQ(model->materials.front().emission, vec3(1));
    }
}

TEST_F(Mtl, ReadsTransparencyAsExportersMeanIt) {
    EXPECT_EQ(read("Tr 0.25").opacity, 0.75F);
    EXPECT_EQ(read("d -halo 0.5\nTr 0.1").opacity, 0.5F);
    EXPECT_EQ(read("d 0").opacity, 0);
    EXPECT_EQ(read("Tr 1").opacity, 1);
    EXPECT_EQ(reversed().opacity, 0);
    EXPECT_FALSE(read("illum 2\nTf 0.5 0.5 0.5").isGlass());
    EXPECT_FALSE(read("illum 4\nTf 1 1 1").isGlass());
    EXPECT_TRUE(reversed().isGlass());
    EXPECT_EQ(read("illum 4\nTf 0 1 0"),
              (Material{.name = "m", .diffuse = vec3(0), .transmission = {0, 1, 0}, .thin = true}));
    EXPECT_EQ(read("illum 7\nTf 0.1 0.1 0.1\nNi 1.33"),
              (Material{.name = "m", .diffuse = vec3(0), .transmission = vec3(1), .ior = 1.33F}));
    EXPECT_EQ(reversed().transmission, vec3(0.1F));
}

TEST_F(Mtl, AMirrorIllumReflectsItsKs) {
    EXPECT_EQ(read("illum 5\nKs 0.5 0.25 1").reflection, vec3(0.5, 0.25, 1));
    EXPECT_EQ(read("illum 2\nKs 0.5 0.25 1").reflection, vec3(0));
    EXPECT_EQ(read("illum 3\nKs 0.5 0.5 0.5\nPm 1").reflection, vec3(0));
}

TEST_F(Mtl, KdTintsItsMapOnlyIfItIsAColourOfItsOwn) {
    folder.write("brown.png", Image8({4, 4}, Rgba8(153, 102, 51, 255)));
    EXPECT_EQ(read("Kd 0.6 0.4 0.2\nmap_Kd white.png").diffuse, vec3(0.6F, 0.4F, 0.2F));
    EXPECT_EQ(read("Kd 0.6 0.4 0.2\nmap_Kd brown.png").diffuse, vec3(1));
    EXPECT_EQ(read("Kd 0.5 0.5 0.5\nmap_Kd brown.png").diffuse, vec3(1));
    EXPECT_EQ(reversed().diffuse, vec3(0.5F));
    EXPECT_THAT(notes(), HasSubstr("a.mtl:2: a black or grey Kd"));
}

TEST_F(Mtl, AlphaCutsOutOnlyIfWhatItHidesIsBlank) {
    folder.write("leaf.png",
                 paint({32, 32}, [](int x, int y) { return x < 16 ? Rgba8(0) : Rgba8(x * y, 200, 0, 255); }));
    folder.write("gloss.png", paint({32, 32}, [](int x, int y) { return Rgba8(x * y, 200, 0, x < 16 ? 0 : 255); }));
    folder.write("pane.png", Image8({4, 4}, Rgba8(128, 128, 128, 255)));
    EXPECT_TRUE(read("map_Kd leaf.png").has(MapSlot::Opacity));
    EXPECT_FALSE(model->materials.front().isBlended());
    EXPECT_FALSE(read("map_Kd gloss.png").has(MapSlot::Opacity));
    EXPECT_TRUE(reversed().has(MapSlot::Opacity));
    EXPECT_TRUE(read("map_d pane.png").isBlended());
}

TEST_F(Mtl, ABumpMapIsJudgedByItsPixels) {
    folder.write("normals.png", Image8({4, 4}, Rgba8(150, 128, 250, 255)));
    EXPECT_EQ(read("bump -bm 0.001 normals.png").bump, 1);
    EXPECT_EQ(model->materials.front().map(MapSlot::Bump).texture->slopeScale, 0);
    EXPECT_GT(reversed().map(MapSlot::Bump).texture->slopeScale, 0);
    EXPECT_EQ(read("bump -bm 0.25 white.png").bump, 0.25F);
}

TEST_F(Mtl, FindsFilesWhereTheyReallyAre) {
    folder.write("Art/\xC3\x84pfel rot.png", Image8({1, 1}));
    folder.write("Textures/wood.png", Image8({1, 1}));
    const std::vector<std::pair<std::string, std::string>> cases{{R"(..\art\)"
                                                                  "A\xCC\x88PFEL ROT.PNG",
                                                                  "Art/\xC3\x84pfel rot.png"},
                                                                 {R"(C:\\Users\\me\\Art\\)"
                                                                  "\xC3\xA4pfel rot.png",
                                                                  "Art/\xC3\x84pfel rot.png"},
                                                                 {"/home/me/white.png", "white.png"},
                                                                 {"wood.png", "Textures/wood.png"}};
    for (const auto& [written, found] : cases) {
        ASSERT_TRUE(read("map_Kd " + written, "mats/a.mtl").has(MapSlot::Diffuse)) << written;
        EXPECT_TRUE(fs::equivalent(model->textures.at(0).found, folder / found));
    }
}

TEST_F(Mtl, WhatIsMissingOrBrokenNeverStopsTheModel) {
    folder.write("broken.png", "not an image");
    EXPECT_EQ(read("Kd 1 0 0\nmap_Kd gone.png\nmap_Ks broken.png\nmap_Ke /dev/zero").diffuse, vec3(1, 0, 0));
    EXPECT_THAT(notes(), HasSubstr("a.mtl:4: the texture 'gone.png' is missing; looked in '" + folder.path().string()));
    EXPECT_THAT(notes(), HasSubstr("broken.png: not a PNG"));
}

TEST_F(Mtl, ARenamedLibraryIsFoundByTheModelsName) {
    folder.write("b.mtl", "newmtl m\nKd 0 1 0\n");
    const Document document =
        openDocument(folder.write("b.obj", fmt::format("mtllib old.mtl\nusemtl M\n{}", squareObj)));
    EXPECT_EQ(document.scene.materials.at(0).diffuse, vec3(0, 1, 0));
}

}  // namespace
}  // namespace diptych::test
