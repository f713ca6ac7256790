#include <gmock/gmock.h>

#include "diptych/io/document/scene_file.hpp"
#include "diptych/io/files/resolver.hpp"
#include "diptych/io/image/texture_file.hpp"
#include "support/files.hpp"

namespace diptych::test {
namespace {

using testing::HasSubstr;

/// The one of `files` that `written` finds, or why it finds none.
std::string foundAmong(const std::vector<std::string>& files, std::string_view written) {
    const Folder folder;
    for (const std::string& file : files) folder.write("model/" + file, "");
    const std::array folders{folder / "model"};
    const fs::path found = Resolver().find(written, folders);
    return found.empty() ? Resolver::describeMiss(written, folders) : found.lexically_relative(folders[0]).string();
}

TEST(OldNames, FindTheOneFileThatFitsTheirAscii) {
    EXPECT_EQ(foundAmong({"Tür.png", "Tor.png", "Tür.jpg", "Türen.png"}, "T\xfcR.PNG"), "Tür.png");
    EXPECT_EQ(foundAmong({"Tu\u0308r.png"}, "T\xfcr.png"), "Tu\u0308r.png");
    EXPECT_EQ(foundAmong({"Straße.png"},
                         "Stra\xdf"
                         "e.png"),
              "Straße.png");
    EXPECT_EQ(foundAmong({"textures/地形1.png", "textures/地形2.png"},
                         "\xb5\xd8\xd0\xce"
                         "2.png"),
              "textures/地形2.png");
    EXPECT_EQ(foundAmong({"Wände/a.png", "Wünde/b.png"}, "C:\\W\xe4nde\\a.png"), "Wände/a.png");
    EXPECT_EQ(foundAmong({"Café/a.png"}, "Caf\xe9\\a.png"), "Café/a.png");
    // The file's own name may be the old one, or both may be, in two encodings.
    EXPECT_EQ(foundAmong({"T\x81r.png"}, "Tür.png"), "T\x81r.png");
    EXPECT_EQ(foundAmong({"T\x81r.png"}, "T\xfcr.png"), "T\x81r.png");
}

TEST(OldNames, MayHoldAsciiAsTheSecondByteOfACharacter) {
    EXPECT_EQ(foundAmong({"テクス.png", "eNX.png"},
                         "\x83"
                         "e\x83N\x83X.png"),
              "テクス.png");
    EXPECT_EQ(foundAmong({"tex/表a.png", "a.jpg"}, "tex\\\x95\\a.png"), "tex/表a.png");
}

TEST(OldNames, ThatFitSeveralFilesOrNoneSaySo) {
    EXPECT_THAT(foundAmong({"红.png", "绿色.png"}, "\xba\xec.png"),
                testing::AllOf(HasSubstr("2 files fit"), HasSubstr("红.png"), HasSubstr("绿色.png")));
    EXPECT_THAT(foundAmong({"Tor.png"}, "T\xfcr.png"), HasSubstr("is missing"));
    // Two names in UTF-8 that differ are different names.
    EXPECT_THAT(foundAmong({"绿.png"}, "红.png"), HasSubstr("is missing"));
}

constexpr Rgba8 red{255, 0, 0, 255};
constexpr Rgba8 green{0, 255, 0, 255};

TEST(Tiles, LieSideBySideAtTheSizeOfTheLargest) {
    for (const auto& [token, first, second] :
         {std::array{"<UDIM>", "1001", "1013"}, {"<udim>", "1001", "1013"}, {"<UVTILE>", "u1_v1", "u3_v2"}}) {
        const Folder folder;
        folder.write(fmt::format("skin.{}.png", first), Image8({2, 2}, red));
        folder.write(fmt::format("Skin.{}.PNG", second), Image8({4, 4}, green));
        for (const char* other : {"skin.1000.png", "skin.10021.png", "skin.1005.jpg", "skin.u0_v1.png", "skin..png"})
            folder.write(other, "");
        const std::string source = (folder / fmt::format("skin.{}.png", token)).string();
        const TexturePtr texture = loadTexture(source, TextureUse::Colors);
        EXPECT_EQ(texture->source, source);
        EXPECT_EQ(texture->tiles, ivec2(3, 2));
        ASSERT_EQ(texture->image.size(), ivec2(12, 8));
        EXPECT_EQ(texture->image.at(3, 3), red);
        EXPECT_EQ(texture->image.at(8, 4), green);
        EXPECT_FALSE(texture->hasAlpha);
        EXPECT_EQ(loadTexture(source, TextureUse::Heights)->tiles, ivec2(3, 2));
    }
}

TEST(Tiles, AreFoundLikeAFileAndSavedWithTheirToken) {
    const Folder folder;
    folder.write("textures/skin.1002.png", Image8({2, 2}, red));
    folder.write("a.mtl", "newmtl m\nmap_Kd C:\\work\\skin.<UDIM>.png\n");
    Document document = openDocument(folder.write("a.obj", "mtllib a.mtl\nusemtl m\n" + std::string(squareObj)));
    Material& material = document.scene.materials.back();
    ASSERT_TRUE(material.has(MapSlot::Diffuse));
    material.map(MapSlot::Emission) = material.map(MapSlot::Diffuse);
    const std::string saved = formatScene(document, folder.path());
    EXPECT_THAT(saved, HasSubstr("\"textures/skin.<UDIM>.png\""));
    EXPECT_EQ(openDocument(folder.write("a.json", saved)).scene.materials.back().map(MapSlot::Emission).texture->tiles,
              ivec2(2, 1));
    EXPECT_THAT(errorOf([&] {
                    checkOutput(folder / "textures/skin.1002.png", std::array{folder / "textures/skin.<UDIM>.png"});
                }),
                HasSubstr("will not be written over"));
    EXPECT_THAT(errorOf([&] { loadTexture((folder / "a.<UDIM>.png").string(), TextureUse::Plain); }),
                HasSubstr("no tile"));
}

}  // namespace
}  // namespace diptych::test
