#include <gmock/gmock.h>

#include <csignal>
#include <nlohmann/json.hpp>

#include "app/zip_file.hpp"
#include "diptych/io/image/image_file.hpp"
#include "support/process.hpp"
#include "viewer/document/editing.hpp"

namespace diptych::test {
namespace {

using nlohmann::json;
using testing::HasSubstr;

class Commands : public testing::Test {
protected:
    Commands() {
        folder.write("a.mtl", "newmtl \"50% \u00FF##\\\"\nKd 1 0 0\nmap_Ks gloss.png\n");
        folder.write("gloss.png", Image8({1, 1}, Rgba8(9)));
        folder.write("a.obj", fmt::format("mtllib a.mtl\nusemtl \"50% \u00FF##\\\"\n{}", squareObj));
    }

    /// Always with no display.
    Outcome diptych(Words words, Words environment = {}) const {
        words.insert(words.begin(), DIPTYCH_PROGRAM);
        environment.insert(environment.end(), {"DISPLAY", "WAYLAND_DISPLAY"});
        return run(words, environment, folder.path());
    }

    void expectOneLine(const Words& words, int status, const std::string& part, const Words& environment = {}) const {
        const Outcome outcome = diptych(words, environment);
        EXPECT_EQ(outcome.status, status) << testing::PrintToString(words);
        EXPECT_THAT(outcome.errors, HasSubstr(part));
        EXPECT_EQ(std::ranges::count(outcome.errors, '\n'), 1) << outcome.errors;
        EXPECT_EQ(outcome.output, "");
    }

    Folder folder;
};

TEST_F(Commands, RenderWritesEachFormatAndFlagsBeatTheFile) {
    folder.write(
        "a.json",
        R"({"settings": {"environment": [0, 0.5, 2], "resolution": "9x9", "tonemap": "none", "exposure": 3}})");
    for (const char* name : {"a.png", "a.JPG", "a.exr", "a.hdr", "a.pfm"})
        EXPECT_EQ(
            diptych({"render", "a.json", "-o", name, "--resolution", "4x2", "--exposure=-1", "--transparent", "false"})
                .status,
            0);
    EXPECT_EQ(readImage8(folder / "a.png"), Image8({4, 2}, Rgba8(0, 137, 255, 255)));
    EXPECT_CLOSE(readImage8(folder / "a.JPG").at(0, 0), ivec3(0, 137, 255), 3);
    EXPECT_EQ(readImage(folder / "a.exr"), Image({4, 2}, vec4(0, 0.5, 2, 1)));
    EXPECT_EQ(readImage(folder / "a.hdr"), readImage(folder / "a.exr"));
    EXPECT_THAT(contentsOf(folder / "a.pfm"), testing::StartsWith("PF\n4 2\n"));
    EXPECT_EQ(diptych({"render", "--transparent", "a.json", "-o", "a.png"}).status, 0);
    EXPECT_EQ(readImage8(folder / "a.png").at(0, 0).a, 0);
}

TEST_F(Commands, BadUsageIsStatusTwo) {
    expectOneLine({"rendr", "a.obj"}, 2, "'render'");
    expectOneLine({"render", "a.obj"}, 2, "an output is needed");
    expectOneLine({"render", "-o", "a.png"}, 2, "a FILE is needed");
    expectOneLine({"render", "a.obj", "-o", "a.gif"}, 2, ".png, .jpg");
    expectOneLine({"render", "a.obj", "-o", "a.png", "--shadng=flat"}, 2, "'--shading'");
    expectOneLine({"render", "a.obj", "-o", "a.png", "--fov=wide"}, 2, "fov cannot be 'wide'");
    expectOneLine({"render", "a.obj", "-o", "a.png", "--shadows=perhaps"}, 2, "true, false");
    expectOneLine({"render", "a.obj", "-o", "a.png", "--resolution=99999x9"}, 2, "32768");
    expectOneLine({"render", "a.obj", "-o", "a.png", "--turntable=4", "--frame=4"}, 2, "--frame");
    expectOneLine({"compare", "a.obj", "-o", "a.png", "--left", "gouraud"}, 2, "setting=value");
    EXPECT_THAT(diptych({"render", "--help"}).output, HasSubstr("--camera-position"));
    EXPECT_THAT(diptych({"help", "render"}).output, HasSubstr("--turntable"));
}

TEST_F(Commands, BadInputOrFailureIsStatusOneAndWritesNothing) {
    folder.write("bad.obj", "v 0 0 0\nf 1 1 9\n");
    const std::string texture = contentsOf(folder / "gloss.png");
    expectOneLine({"render", "bad.obj", "-o", "a.png"}, 1, "bad.obj:2: face uses vertex 9, but there are 1");
    expectOneLine({"info", "gone.obj"}, 1, "gone.obj: No such file");
    expectOneLine({"render", "a.obj", "-o", "gone/a.png"}, 1, "gone/a.png: cannot write");
    expectOneLine({"render", "a.obj", "-o", "./gloss.png"}, 1, "will not be written over");
    folder.write("lit.json", R"({"settings": {"environment": "gloss.png"}})");
    expectOneLine({"render", "lit.json", "-o", "gloss.png", "--environment=sky"}, 1, "will not be written over");
    expectOneLine({"render", "teapto", "-o", "a.png"}, 1, "the nearest demo is 'teapot'");
    expectOneLine({"render", "a.obj", "-o", "a.png", "--environment=gone.hdr"}, 1, "gone.hdr");
    expectOneLine({"render", "a.obj", "-o", "a.png", "--gpu=99"}, 1, "there is no GPU 99");
    expectOneLine({"render", "a.obj", "-o", "a.png"}, 1, "OpenGL 4.5", {"__EGL_VENDOR_LIBRARY_FILENAMES=none"});
    expectOneLine({"a.obj"}, 1, "'diptych render' needs no display", {"XDG_RUNTIME_DIR=" + folder.path().string()});
    EXPECT_FALSE(fs::exists(folder / "a.png"));
    EXPECT_EQ(contentsOf(folder / "gloss.png"), texture);
}

TEST_F(Commands, InfoNeedsNoOpenGlAndKeepsNamesAsText) {
    folder.write("a.json",
                 R"({"objects": [{"model": "a.obj", "scale": 2, "rotation": [0, 0, 45]}, {"model": "a.obj"}]})");
    const json info =
        json::parse(diptych({"info", "a.json", "--json"}, {"__EGL_VENDOR_LIBRARY_FILENAMES=none"}).output);
    EXPECT_EQ(info["triangles"], 4);
    EXPECT_EQ(info["open_edges"], 8);
    EXPECT_NEAR(info["area"].get<double>(), 20, 1e-9);
    EXPECT_NEAR(info["bounds"][1][0].get<double>(), std::sqrt(8), 1e-9);
    EXPECT_EQ(info["materials"][0]["name"], "50% \u00FF##\\");
    EXPECT_EQ(info["materials"][0]["shininess"], 32);
    EXPECT_EQ(info["textures"][0]["path"], "gloss.png");
    EXPECT_THAT(diptych({"info", "a.obj"}).output, testing::ContainsRegex("Triangles +2\n"));
}

TEST_F(Commands, TakeAnArchivesOneModelAndListSeveral) {
    const std::string square(squareObj);
    writeZip(folder, {{"in/a.obj", square}});
    folder.write("a.json", R"({"objects": [{"model": "scan.zip"}, {"model": "scan.zip/in/a.obj"}]})");
    EXPECT_EQ(json::parse(diptych({"info", "scan.zip", "--json"}).output)["triangles"], 2);
    EXPECT_EQ(json::parse(diptych({"info", "a.json", "--json"}).output)["triangles"], 4);

    writeZip(folder, {{"in/a.obj", square}, {"b.obj", square}});
    for (const char* file : {"scan.zip", "a.json"})
        expectOneLine({"info", file}, 1, "'b.obj', 'in/a.obj'; name one after it, as in 'scan.zip/b.obj'");
    EXPECT_EQ(diptych({"render", "scan.zip/b.obj", "-o", "b.png", "--resolution=4x4"}).status, 0);
    writeZip(folder, {{"notes.txt", ""}});
    expectOneLine({"info", "scan.zip"}, 1, "no OBJ model");
}

TEST_F(Commands, WarnOfAPartThatTheModelHasLost) {
    folder.write("a.json", R"({"objects": [{"model": "a.obj", "parts": {"lid": {"visible": false}}}]})");
    expectOneLine({"render", "a.json", "-o", "a.png", "--resolution=4x4"}, 0, "no part 'lid'");
    folder.write("a.json", R"({"materials": {"a": {"diffuse-map": "\u001b[31m.png"}}})");
    const std::string warning = diptych({"render", "a.json", "-o", "a.png", "--resolution=4x4"}).errors;
    EXPECT_THAT(warning, testing::AllOf(HasSubstr("[31m.png"), testing::Not(HasSubstr("\x1B"))));
}

TEST_F(Commands, BenchHasItsFigures) {
    const json traced = json::parse(
        diptych({"bench", "a.obj", "--frames=2", "--resolution=32x32", "--renderer=whitted", "--pass=depth"}).output);
    for (const char* key : {"load_ms", "first_frame_ms", "frame_ms", "peak_rss_mb", "bvh_ms", "rays_per_second",
                            "nodes_per_ray", "triangles_per_ray"}) {
        EXPECT_GT(traced.at(key).get<double>(), 0) << key;
    }
    const json raster =
        json::parse(diptych({"bench", "a.obj", "--frames=2", "--resolution=32x32", "--pass=depth", "--orbit"}).output);
    EXPECT_TRUE(raster["gl_renderer"].is_string() && raster.contains("full_detail_frame_ms") &&
                !raster.contains("bvh_ms"));
}

TEST_F(Commands, CompareWritesASheetAndFailsPastTheLimit) {
    Words words{"compare",
                "teapot",
                "-o",
                "sheet.png",
                "--resolution=96x64",
                "--detail=3",
                "--antialias=none",
                "--step=matched",
                "--shading=phong",
                "--max-error=0.002"};
    EXPECT_EQ(diptych(words).status, 0);
    words.insert(words.end(), {"--left", "shading=flat"});
    const Outcome outcome = diptych(words);
    EXPECT_EQ(outcome.status, 3);
    const json figures = json::parse(outcome.output);
    EXPECT_GT(figures["flip"].get<double>(), 0.002);
    EXPECT_NEAR(figures["psnr"].get<double>(), -20 * std::log10(figures["rmse"].get<double>()), 1e-9);
    EXPECT_EQ(figures["left"]["shading"], "flat");
    EXPECT_EQ(figures["right"]["renderer"], "whitted");
    EXPECT_GT(readImage8(folder / "sheet.png").width(), 3 * 96);
}

TEST_F(Commands, OneFrameOfATurntableIsThatFrameOfTheWhole) {
    const Words words{"render",      "a.obj",         "--resolution=16x16", "--pass=normal",
                      "--azimuth=0", "--elevation=0", "--turntable=8",      "-o"};
    const auto with = [&](const Words& more) {
        Words all = words;
        all.insert(all.end(), more.begin(), more.end());
        return diptych(all).status;
    };
    ASSERT_EQ(with({"all.exr"}) + with({"one.exr", "--frame=3"}), 0);
    EXPECT_EQ(contentsOf(folder / "all-0003.exr"), contentsOf(folder / "one-0003.exr"));
    EXPECT_CLOSE(readImage(folder / "all-0000.exr").at(8, 8), dvec3(0, 0, 1), 1e-3);
    EXPECT_NE(readImage(folder / "all-0001.exr"), readImage(folder / "all-0000.exr"));
    EXPECT_TRUE(fs::exists(folder / "all-0007.exr") && !fs::exists(folder / "all-0008.exr") &&
                !fs::exists(folder / "one-0000.exr"));
}

TEST_F(Commands, CtrlCWritesWhatThereIs) {
    Process process({DIPTYCH_PROGRAM, "render", "a.obj", "-o", "a.exr", "--renderer=path", "--pass=albedo",
                     "--samples=1000000", "--resolution=256x256"},
                    {}, folder.path());
    // The kernel lists the signals that a process catches.
    ASSERT_TRUE(eventually([&] {
        std::ifstream status(fmt::format("/proc/{}/status", process.id()));
        std::string word;
        while (status >> word && word != "SigCgt:") word.clear();
        return status >> word && (std::stoull(word, nullptr, 16) >> (SIGINT - 1) & 1) != 0;
    }));
    process.signal(SIGINT);
    EXPECT_EQ(process.wait(), 0);
    EXPECT_THAT(process.errors(), HasSubstr("interrupted"));
    EXPECT_CLOSE(readImage(folder / "a.exr").at(128, 128), dvec3(1, 0, 0), 1e-5);
}

TEST_F(Commands, AnInterruptedTurntableFails) {
    Process process(
        {DIPTYCH_PROGRAM, "render", "a.obj", "-o", "a.png", "--turntable=100000", "--pass=depth", "--resolution=8x8"},
        {}, folder.path());
    ASSERT_TRUE(eventually([&] { return fs::exists(folder / "a-0000.png"); }));
    process.signal(SIGINT);
    EXPECT_EQ(process.wait(), 1);
    EXPECT_THAT(process.errors(), HasSubstr("of 100000 frames"));
}

TEST_F(Commands, ACopiedCommandLineSurvivesTheShell) {
    const fs::path model = folder.write("it's $(a) \"b\" `c`;.obj", squareObj);
    const Document document = openDocument(model);
    Settings settings = document.settings;
    settings.environment = folder.write("$HOME *.png", Image8({2, 1}, Rgba8(0, 255, 0, 255))).string();
    settings.cameraPosition = dvec3(-1, 2, 30);
    settings.resolution = {8, 8};
    settings.tonemap = Tonemap::None;
    settings.shadows = false;
    const std::string command = renderCommand(std::array{model}, document.settings, settings);
    const std::string path = "PATH=" + fs::path(DIPTYCH_PROGRAM).parent_path().string();
    EXPECT_EQ(run({"/bin/sh", "-c", command}, {path}, folder.path()).errors, "");
    EXPECT_EQ(readImage8(folder / "picture.png").at(0, 7), Rgba8(0, 255, 0, 255));
}

TEST_F(Commands, DoctorPassesItsSelfTest) {
    const Outcome outcome = diptych({"doctor"});
    EXPECT_EQ(outcome.status, 0) << outcome.output;
    EXPECT_THAT(outcome.output, testing::ContainsRegex("ok +many textures +100.0% of 300"));
}

TEST_F(Commands, TheSettingsPageIsCurrent) {
    EXPECT_EQ(diptych({"settings"}).output, contentsOf(sourcePath("docs/settings.md")))
        << "run: build/diptych settings > docs/settings.md";
}

TEST_F(Commands, TheLibraryExampleRendersBothWays) {
    const fs::path example = fs::path(DIPTYCH_PROGRAM).replace_filename("render_both_ways");
    ASSERT_EQ(run({example.string(), "a.obj"}, {}, folder.path()).status, 0);
    for (const char* name : {"raster.png", "traced.png"}) {
        const Rgba8 middle = readImage8(folder / name).at(160, 120);
        EXPECT_GT(middle.r, 150 + middle.g);
    }
}

}  // namespace
}  // namespace diptych::test
