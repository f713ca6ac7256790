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
        folder.write(library, header + "newmtl other\nnewmtl m\n" + statements + "\n");
        const std::string obj =
            fmt::format("{}mtllib {}\nusemtl m\n{}usemtl other\nf 1 2 3\n", objHeader, library, square);
        model = openDocument(folder.write("a.obj", obj)).scene.objects.front().model;
        return model->materials.front();
    }

    /// After the other reading of the first guess that has these words.
    Material reversed(const std::string& words = "") const {
        Material material = model->materials.front();
        const auto hasWords = [&](const Guess& guess) { return guess.what.find(words) != std::string::npos; };
        model->guesses.at(std::ranges::find_if(model->guesses, hasWords) - model->guesses.begin()).reverse(material);
        return material;
    }

    std::string notes() const {
        std::string all;
        for (const Note& note : model->report.notes()) all += note.text() + "\n";
        return all;
    }

    bool hasFaults() const { return std::ranges::count(model->report.notes(), false, &Note::isGuess) > 0; }

    std::string header;
    std::string objHeader;
    std::string square{squareObj};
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

TEST_F(Mtl, ColoursOfProgramsThatWriteSrgbAreMadeLinear) {
    // IEC 61966-2-1 gives 0.2140 for a half.
    for (const char* comment :
         {"# Color definition for Tinkercad Obj File 2015\n", "# WaveFront *.mtl file (generated by Autodesk ATF)\n"}) {
        header = comment;
        EXPECT_CLOSE(read("Kd 0.5 1 0").diffuse, vec3(0.2140, 1, 0), 1e-4);
        EXPECT_EQ(reversed().diffuse, vec3(0.5, 1, 0));
    }
    header = "# Blender MTL File: 'from tinkercad.blend'\n";
    EXPECT_EQ(read("Kd 0.5 1 0").diffuse, vec3(0.5, 1, 0));

    const auto redOf = [](const std::string& name) {
        return modelFrom(fmt::format("usemtl {}\n{}", name, squareObj), "newmtl " + name + "\nKd 0.2 0 1\n")
            ->materials[0]
            .diffuse.r;
    };
    EXPECT_NEAR(redOf("color_3342591"), 0.0331, 1e-4);
    EXPECT_NEAR(redOf("Opaque(51,0,255)"), 0.0331, 1e-4);
    EXPECT_EQ(redOf("color_7"), 0.2F);
}

TEST_F(Mtl, BlendersRoughnessComesBack) {
    EXPECT_FALSE(read("Ns 250").roughness);
    EXPECT_TRUE(read("map_Ns white.png").has(MapSlot::Shininess));
    header = "# Blender MTL File: 'None'\n";
    EXPECT_EQ(read("Ns 250").roughness, 0.5F);
    EXPECT_EQ(reversed(), (Material{.name = "m", .shininess = 250}));
    const Material mapped = read("Ns 250\nmap_Ns white.png");
    EXPECT_TRUE(mapped.has(MapSlot::Roughness) && !mapped.has(MapSlot::Shininess));
    EXPECT_EQ(mapped.roughness, 1);
    EXPECT_TRUE(reversed().has(MapSlot::Shininess) && !reversed().has(MapSlot::Roughness));

    objHeader = "# Blender v2.83.0 OBJ File: ''\n";
    EXPECT_EQ(read("Ns 225").roughness, 0.5F);
    objHeader = "# Blender v2.79 (sub 0) OBJ File: ''\n";
    EXPECT_FALSE(read("Ns 96").roughness);
}

TEST_F(Mtl, BlendersMetalComesBack) {
    EXPECT_FALSE(read("refl -type sphere white.png").has(MapSlot::Metallic));
    EXPECT_FALSE(hasFaults());
    header = "# Blender 4.1.0 MTL File: 'None'\n";
    for (const std::string keyword : {"refl", "map_refl"}) {
        const Material metal = read("illum 3\nKs 0.5\n" + keyword + " white.png");
        EXPECT_TRUE(metal.has(MapSlot::Metallic));
        EXPECT_EQ(metal.metallic, 1);
        EXPECT_EQ(metal.reflection, vec3(0));
        EXPECT_EQ(reversed().metallic, 0);
    }
    EXPECT_EQ(read("illum 3\nKa 0.75\nKs 0.5"), (Material{.name = "m", .specular = vec3(0.5), .metallic = 0.75}));
    EXPECT_EQ(reversed(), (Material{.name = "m", .specular = vec3(0.5), .reflection = vec3(0.5)}));
    EXPECT_EQ(read("illum 2\nKa 1").metallic, 0);
    EXPECT_FALSE(read("illum 5\nKs 1\nNs 250").roughness);
}

TEST_F(Mtl, InBlenderAMapReplacesItsValue) {
    header = "# Blender 4.1.0 MTL File: 'None'\n";
    folder.write("normals.png", Image8({4, 4}, Rgba8(150, 128, 250, 255)));
    const Material material =
        read("Kd 0.8 0.1 0\nKs 0.5\nmap_Kd white.png\nmap_Ks white.png\nmap_Bump -bm 0.25 normals.png");
    EXPECT_EQ(material.diffuse, vec3(1));
    EXPECT_EQ(material.specular, vec3(1));
    EXPECT_EQ(material.bump, 0.25F);
}

TEST_F(Mtl, TrRunsOneWayThroughALibrary) {
    EXPECT_EQ(read("Tr 0.25\nnewmtl wall\nTr 1").opacity, 0.25F);
    EXPECT_EQ(reversed().opacity, 0.75F);
    EXPECT_EQ(read("Tr 0.25\nnewmtl veil\nd 0.3\nTr 0.3").opacity, 0.25F);
    EXPECT_EQ(read("Tr 0.25\nnewmtl wall\nTr 0").opacity, 0.75F);
    EXPECT_EQ(read("Tr 1\nnewmtl wall\nTr 0\nnewmtl roof\nTr 0").opacity, 0);
    EXPECT_EQ(reversed().opacity, 1);
    EXPECT_EQ(read("d 1\nTr 1").opacity, 1);
    EXPECT_TRUE(model->guesses.empty());
}

TEST_F(Mtl, ALibrarysOnlyMaterialNeedsNoUsemtl) {
    model = modelFrom(squareObj, "newmtl skin\nKd 0 1 0\n");
    EXPECT_EQ(model->materials[0], (Material{.name = "default", .diffuse = {0, 1, 0}}));
    EXPECT_EQ(reversed(), Material{.name = "default"});
    EXPECT_EQ(modelFrom(squareObj, "newmtl a\nKd 0 1 0\nnewmtl b\n")->materials[0], Material{.name = "default"});
    EXPECT_EQ(modelFrom(square + "usemtl a\nf 1 2 3\n", "newmtl a\nKd 0 1 0\n")->materials[0],
              Material{.name = "default"});
    EXPECT_EQ(modelFrom("v 0 0 0 1 0 0\n", "newmtl a\nKd 0.4\n")->materials[0].diffuse, vec3(1));
}

TEST_F(Mtl, MapKaAloneIsTheColour) {
    EXPECT_TRUE(read("Kd 0\nmap_Ka white.png").has(MapSlot::Diffuse));
    EXPECT_EQ(model->materials[0].diffuse, vec3(1));
    EXPECT_EQ(reversed("map_Ka"), (Material{.name = "m", .diffuse = vec3(0)}));
    EXPECT_TRUE(read("map_Ka gone.png\nmap_Kd white.png").has(MapSlot::Diffuse));
    EXPECT_FALSE(hasFaults());
}

TEST_F(Mtl, VertexColoursCountOnceIfTheyRepeatTheTexture) {
    Random random(1);
    folder.write("clay.png",
                 paint({64, 64}, [&](int, int) { return Rgba8(dvec3(160, 120, 80) + random.point(-20, 20), 255); }));
    const auto readWith = [&](const char* color) {
        square = fmt::format("v 0 0 0 {0}\nv 1 0 0 {0}\nv 0 1 0 {0}\nvt 0 0\nvt 1 0\nvt 0 1\nf 1/1 2/2 3/3\n", color);
        return read("map_Kd clay.png");
    };
    EXPECT_FALSE(readWith("160 120 80").vertexColors);
    EXPECT_TRUE(reversed().vertexColors);
    EXPECT_TRUE(read("map_Kd gone.png").vertexColors);
    for (const char* tint : {"1 1 1", "0.5 0.5 0.5", "0.2 0.9 0.2"}) EXPECT_TRUE(readWith(tint).vertexColors) << tint;
}

TEST_F(Mtl, ImfchanPicksTheChannelOfAMapOfOneNumber) {
    folder.write("packed.png", paint({8, 8}, [](int x, int) { return Rgba8(128, 255, 30 * x, 255); }));
    EXPECT_EQ(read("map_Pr packed.png -imfchan B").map(MapSlot::Roughness).channel, Channel::Blue);
    EXPECT_EQ(read("map_d -imfchan m packed.png").map(MapSlot::Opacity).channel, Channel::Alpha);
    EXPECT_EQ(read("map_Kd -imfchan r packed.png").map(MapSlot::Diffuse).channel, Channel::Auto);
    EXPECT_TRUE(read("map_d -imfchan r packed.png").isBlended());
    EXPECT_FALSE(read("map_d -imfchan g packed.png").isBlended());
    // The steepest slope is across the seam, from 210 to 30 in two texels.
    EXPECT_NEAR(read("bump -imfchan b packed.png").map(MapSlot::Bump).texture->slopeScale, 90.0 / 255, 1e-6);
}

TEST_F(Mtl, IllumZeroAndOneAreLitAndShineOnlyIfAHighlightIsDescribed) {
    EXPECT_EQ(read("illum 0.0\nKd 0 1 0"), (Material{.name = "m", .diffuse = {0, 1, 0}}));
    EXPECT_EQ(reversed(), (Material{.name = "m", .diffuse = vec3(0), .emission = {0, 1, 0}}));
    EXPECT_EQ(read("illum 1\nKs 1\nNs 0").specular, vec3(0));
    EXPECT_EQ(reversed().specular, vec3(1));
    EXPECT_EQ(read("illum 1\nKs 0.25\nNs 100").specular, vec3(0.25));
    EXPECT_EQ(reversed().specular, vec3(0));
}

TEST_F(Mtl, AnUnknownLineIsAFaultOnlyIfItLosesData) {
    header = "Wavefront OBJ material file\n";
    objHeader = "// exported today\n";
    read("Km 0.5\ndisp white.png");
    EXPECT_THAT(notes(), HasSubstr("a.mtl:1: the unknown statement 'wavefront'"));
    EXPECT_FALSE(hasFaults());
    for (const char* line : {"Kd0.5 0 0", "0.5 0 0", "map_Kdwhite.png", "newmtlb"}) {
        read(line);
        EXPECT_TRUE(hasFaults()) << line;
    }
}

TEST_F(Mtl, PixelArtAndPalettesAreSharpAndGradientsAreNot) {
    Random random(2);
    const auto isSharp = [&](ivec2 size, const std::function<dvec3(int, int)>& colorAt) {
        folder.write("t.png", paint(size, [&](int x, int y) { return Rgba8(colorAt(x, y), 255); }));
        return read("map_Kd t.png").map(MapSlot::Diffuse).sharp;
    };
    const auto noise = [&](int, int) { return random.point(0, 255); };
    const auto blocks = [](int x, int y) { return dvec3(60 * (x / 4 % 4), 100 * (y / 8 % 3), 0); };
    EXPECT_TRUE(isSharp({16, 16}, noise));
    EXPECT_FALSE(reversed().map(MapSlot::Diffuse).sharp);
    EXPECT_TRUE(isSharp({256, 1}, noise));
    EXPECT_TRUE(isSharp({64, 64}, blocks));
    EXPECT_FALSE(isSharp({64, 64}, noise));
    EXPECT_FALSE(isSharp({256, 256}, blocks));
    EXPECT_FALSE(isSharp({2, 2}, noise));
    for (const int side : {4, 8, 16, 64}) {
        EXPECT_FALSE(isSharp(ivec2(side), [&](int x, int y) { return dvec3(x, y, 0) * 255.0 / (side - 1.0); })) << side;
        EXPECT_FALSE(isSharp(ivec2(side), [&](int x, int) { return dvec3(100 + 6.0 * x / side); })) << side;
        EXPECT_FALSE(isSharp(ivec2(2 * side), [&](int x, int y) {
            return dvec3(127 + 120 * sin(pi * x / side) * cos(pi * y / side));
        })) << side;
    }

    ASSERT_TRUE(isSharp({16, 16}, blocks));
    const Material material = read("map_Kd t.png\nmap_d t.png\nnorm t.png\nmap_Ks white.png");
    EXPECT_TRUE(material.map(MapSlot::Opacity).sharp);
    EXPECT_FALSE(material.map(MapSlot::Bump).sharp || material.map(MapSlot::Specular).sharp);
    EXPECT_FALSE(read("map_Kd t.png\ninterpolateMode TRILINEAR_MIPMAP").map(MapSlot::Diffuse).sharp);
}

TEST_F(Mtl, TexelsAreSharpWhereTheLibraryOrItsExporterSaysSo) {
    EXPECT_TRUE(read("interpolateMode NEAREST_MAGNIFICATION_TRILINEAR_MIPMAP_MINIFICATION\nmap_Kd white.png")
                    .map(MapSlot::Diffuse)
                    .sharp);
    EXPECT_TRUE(model->guesses.empty());
    for (const char* comment :
         {"# Made in Blockbench 4.8.3\n", "# MagicaVoxel @ Ephtracy\n", "# Wavefront OBJ file made by Mineways\n"}) {
        objHeader = comment;
        EXPECT_TRUE(read("map_Kd white.png").map(MapSlot::Diffuse).sharp) << comment;
    }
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
