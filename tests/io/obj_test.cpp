#include <gmock/gmock.h>

#include "diptych/core/limits.hpp"
#include "diptych/core/strings.hpp"
#include "diptych/io/wavefront/model_file.hpp"
#include "support/files.hpp"

namespace diptych::test {
namespace {

using namespace std::string_literals;
using testing::ElementsAre;
using testing::HasSubstr;

const std::string triangle = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n";

std::string replaced(std::string text, std::string_view from, std::string_view to) {
    replaceAll(text, from, to);
    return text;
}

/// For ASCII.
std::string asUtf16(std::string_view text, bool isBigEndian) {
    std::string bytes = isBigEndian ? "\xFE\xFF" : "\xFF\xFE";
    for (const char c : text) bytes += isBigEndian ? std::string{'\0', c} : std::string{c, '\0'};
    return bytes;
}

std::string describe(const Model& model) {
    std::string text;
    for (const uvec3& corners : model.mesh->triangles) {
        for (int i = 0; i < 3; ++i) {
            const Vertex& v = model.mesh->vertices[corners[i]];
            const Material& m = model.materials[v.material];
            text += fmt::format("{} {} {} {} {} {} {} {} {} {}\n", v.position.x, v.position.y, v.position.z, v.normal,
                                v.uv.x, v.uv.y, m.diffuse.r, m.diffuse.b, m.opacity, m.map(MapSlot::Diffuse).scale.y);
        }
    }
    return text;
}

TEST(Obj, ReadsTheSameHoweverItWasTypedOrSaved) {
    const std::string obj =
        "mtllib a.mtl\nv -0.5 0 0.25\nv 1.5 0 0\nv 1 1e1 0\nv 0 1 0\nvt 0.5 0.25\nvn 0 0.6 0.8\ng lid\nusemtl red\ns "
        "1\nf 1/1/1 2/1/1 3/1/1\nusemtl blue\nf 1 3 4\n";
    const std::string mtl = "newmtl red\nKd 0.75 0 0\nd 0.5\nnewmtl blue\nKd 0 0 1\nmap_Kd -s 1 2.5 1 t\n";
    const Folder folder;
    fs::rename(folder.write("t.png", Image8({1, 1}, Rgba8(255))), folder / "t");
    const auto read = [&](const std::function<std::string(std::string)>& retype) {
        folder.write("a.mtl", retype(mtl));
        Progress progress;
        return describe(*loadModel(folder.write("a.obj", retype(obj)), progress));
    };
    const std::string clean = read(std::identity());
    EXPECT_THAT(clean, testing::EndsWith(" 0 1 1 2.5\n"));
    for (const std::string& end : {"\0"s, "\n\0\n"s, "\0\r\n"s}) {
        EXPECT_EQ(read([&](const std::string& text) { return text + end; }), clean);
    }
    const std::vector<std::pair<std::string_view, std::string_view>> changes{{"\n", "\r\n"},
                                                                             {"\n", "\r"},
                                                                             {"\n", "\r\r\n"},
                                                                             {"\n", "  \n\n\t"},
                                                                             {" ", "\t"},
                                                                             {" ", "   "},
                                                                             {" ", " \\\n "},
                                                                             {" ", "\\\r\n"},
                                                                             {" ", "\xC2\xA0"},
                                                                             {"\n", " # a note\n"},
                                                                             {"\n", "\n# C:\\x\\\n"},
                                                                             {".5", ",5"},
                                                                             {"v 1 ", "v +1. "},
                                                                             {" 0.", " ."},
                                                                             {"\nv", "\nV"},
                                                                             {"\nf", "\nF"},
                                                                             {"Kd", "KD"},
                                                                             {"usemtl", "UseMtl"},
                                                                             {"red", "\"red\""},
                                                                             {"red",
                                                                              "r\xC3\xB8"
                                                                              "d #1"},
                                                                             {"-0",
                                                                              "\xE2\x88\x92"
                                                                              "0"}};
    for (const auto& change : changes) {
        EXPECT_EQ(read([&](const std::string& text) { return replaced(text, change.first, change.second); }), clean)
            << testing::PrintToString(change);
    }
    EXPECT_EQ(read([](const std::string& text) { return "\xEF\xBB\xBF" + text; }), clean);
    EXPECT_EQ(read([](const std::string& text) { return text.substr(0, text.size() - 1); }), clean);
    EXPECT_EQ(read([](const std::string& text) { return text + "\x1A"; }), clean);
    for (const bool isBigEndian : {false, true})
        EXPECT_EQ(read([&](const std::string& text) { return asUtf16(text, isBigEndian); }), clean);
}

/// Each triangle is at its own height, and is written with relative indices and a continued line.
std::string manyTriangles(int count) {
    std::string text;
    for (int i = 0; i < count; ++i) {
        text += fmt::format("{}v 0 {} 0\r\nv 1 {} 0\r\nv 0 {} 1\r\nf -3 \\\r\n -2 -1\r\n",
                            i % 10'000 == 0 ? fmt::format("g p{}\r\n", i) : "#\r\n", i, i, i);
    }
    return text;
}

TEST(Obj, IndicesStateAndLinesCarryAcrossBlocks) {
    constexpr int count = 60'000;
    const std::string text = manyTriangles(count);
    ASSERT_GT(text.size(), 3 * limits::mebibyte);
    const Mesh mesh = *modelFrom(text)->mesh;
    ASSERT_EQ(mesh.triangles.size(), std::size_t{count});
    for (int i = 0; i < count; ++i) ASSERT_EQ(mesh.triangleBounds(i), (Box{{0, i, 0}, {1, i, 1}}));
    ASSERT_EQ(mesh.sections.size(), 6U);
    EXPECT_EQ(mesh.sections[5].triangles, (Range{50'000, 10'000}));
    EXPECT_THAT(errorOf([&] { modelFrom(text + "f 1 2 999999\n"); }),
                HasSubstr("model.obj:360001: face uses vertex 999999, but there are 180000"));
}

TEST(Obj, RefusesWhatCannotBeShownWithLineAndCause) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"", "the file is empty"},
        {"# nothing\n", "no vertices"},
        {triangle + "f 1 2 0\n", ":5: face uses vertex 0"},
        {triangle + "l 1 -4\n", ":5: line counts back past"},
        {triangle + "f 1 2 x\n", ":5: 'x' is not a corner"},
        {triangle + "f 1 2 99999999999\n", ":5: '99999999999' is not a corner"},
        {"v 0 0 1.2.3\n", ":1: '1.2.3' is not a number"},
        {"v 1,234.5 0 0\n", ":1: '1,234.5' is not a number"},
        {"v1 0 0\n" + triangle, ":1: 'v1' needs a blank"},
        {triangle + "v 1 2", ":5: a vertex needs 3 numbers, but has 2; the file seems to be cut short"},
        {triangle + "f 1 2", ":5: the last element needs 3 corners"},
        {triangle + "vn 0 0 1\nf 1//1 2//1 3/", ":6: the last corner"},
        {triangle + "\0\0\0\0"s, ":5: there are NUL bytes"},
        {"ply\nformat ascii 1.0\n", "a PLY file"},
        {"solid cube\n", "an STL file"},
        {"<!DOCTYPE html>\n", "a web page"},
        {"v nan 0 0\nf 1 1 1\n", "no face, line or point has a position"},
        {triangle + "f" + replaced(std::string(limits::polygonCorners + 1, '.'), ".", " 1") + "\n",
         ":5: 1000001 corners are over the limit"},
    };
    for (const auto& entry : cases) EXPECT_THAT(errorOf([&] { modelFrom(entry.first); }), HasSubstr(entry.second));
    const Folder folder;
    EXPECT_THAT(errorOf([&] { openDocument(folder.path()); }), HasSubstr("a folder"));
    EXPECT_THAT(errorOf([&] { openDocument("/dev/zero"); }), HasSubstr("a device"));
    EXPECT_THAT(errorOf([&] { openDocument(folder / "absent.obj"); }), HasSubstr("absent.obj: No such file"));
    fs::resize_file(folder.write("huge.obj", triangle), limits::modelBytes + 1);
    EXPECT_THAT(errorOf([&] { openDocument(folder / "huge.obj"); }), HasSubstr("larger than the limit"));
}

TEST(Obj, ReportsEachKindOfRepairOnceWithItsCountAndFirstLine) {
    const auto model = modelFrom(
        "v 0 0 0\nv 1 0 0\nv 0 1 0\nvn 1.#QNAN 0 0\ncurv 0 1 1 2\nf 1//1 2//1 3//1\nsurf 0 1\nf 1/7 2/7 3/7\nf 1 2\n");
    std::vector<std::string> notes;
    for (Note note : model->report.notes()) {
        note.file.clear();
        notes.push_back(note.text());
    }
    EXPECT_THAT(notes, testing::UnorderedElementsAre(":5: free-form curves and surfaces are not drawn (2 times)",
                                                     testing::MatchesRegex(":6: .*zero or NaN.*3 times."),
                                                     testing::MatchesRegex(":8: .*texture coordinate.*3 times."),
                                                     testing::StartsWith(":9: a face or line with too few"),
                                                     HasSubstr("smoothed up to 40 degrees")));
    EXPECT_EQ(model->mesh->triangles.size(), 2U);
}

TEST(Obj, KeepsObjectsAndGroupsAsNamedParts) {
    const auto model = modelFrom(
        triangle +
        "o car\ng left door # the driver's\nf 1 2 3\ng \xE8\xBB\x8A #2\nf 1 2 3\ng left door\nf 1 2 3\no empty\n");
    EXPECT_THAT(model->mesh->parts, ElementsAre("default", "car/left door", "car/\xE8\xBB\x8A #2"));
    EXPECT_EQ(model->mesh->sections.back().part, 1U);
}

TEST(Obj, ReadsVertexColoursInEachForm) {
    const auto colorsOf = [](const std::string& obj) {
        std::vector<Rgba8> colors;
        for (const auto model = modelFrom(obj); const Vertex& vertex : model->mesh->vertices)
            colors.push_back(vertex.color);
        return colors;
    };
    const auto expected = ElementsAre(Rgba8(255, 0, 51, 255), Rgba8(0, 0, 0, 255));
    EXPECT_THAT(colorsOf("v 0 0 0 1 0 0.2\nv 1 0 0 0 0 0\n"), expected);
    EXPECT_THAT(colorsOf("v 0 0 0 255 0 51\nv 1 0 0 0 0 0 255\n"), expected);
    EXPECT_THAT(colorsOf("v 0 0 0\nv 1 0 0\n#MRGB ffff0033ff000000\n"), expected);
    EXPECT_THAT(colorsOf("v 0 0 0 0.5\nv 1 0 0 0 0 0\n"), ElementsAre(Rgba8(255), Rgba8(0, 0, 0, 255)));
}

TEST(Obj, KeepsSurveyCoordinatesBesideAStrayVertex) {
    const Mesh mesh =
        *modelFrom("v 0 0 0\nv 612345.001 5432100 9\nv 612345.002 5432100 9\nv 612345.001 5432100.001 9\nf 2 3 4\n")
             ->mesh;
    EXPECT_NEAR(surfaceArea(mesh), 0.5e-6, 1e-11);
    EXPECT_CLOSE(mesh.origin + dvec3(mesh.corner(0, 1)), dvec3(612345.002, 5432100, 9), 1e-8);
}

TEST(Obj, StopsWhenCancelled) {
    const Folder folder;
    Progress progress;
    progress.cancel();
    EXPECT_THROW(loadModel(folder.write("a.obj", triangle), progress), Cancelled);
}

TEST(Obj, ACoordinatePastTheLimitIsRefusedAsThat) {
    EXPECT_THAT(errorOf([] { modelFrom("v 0 0 0\nv 2e15 0 0\nv 0 1 0\nf 1 2 3\n"); }),
                testing::HasSubstr(":4: vertex 2 has a coordinate of 2e+15, past the limit of 1e+15"));
}

}  // namespace
}  // namespace diptych::test
