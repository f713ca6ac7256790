// Drives the real window, on a display of its own, with real mouse and key events. Coordinates are those of the
// window as it opens, at 1280 by 720.
#include <gmock/gmock.h>

#include <csignal>

#include "app/zip_file.hpp"
#include "diptych/core/strings.hpp"
#include "diptych/io/image/image_file.hpp"
#include "diptych/scene/camera.hpp"
#include "diptych/scene/stager.hpp"
#include "support/process.hpp"

namespace diptych::test {
namespace {

using testing::HasSubstr;

constexpr ivec2 canvasSize{928, 648};
constexpr ivec2 leftMiddle{231, 360};
constexpr ivec2 rightMiddle{696, 360};
constexpr ivec2 matchedStep{975, 118};
constexpr ivec2 partsTab{1007, 58};
constexpr ivec2 materialTab{1063, 58};
constexpr ivec2 lightsTab{1122, 58};
constexpr ivec2 inspectTab{1179, 58};

class Window : public testing::Test {
protected:
    void startDisplay() {
        server.emplace(Words{"Xvfb", "-displayfd", "1", "-screen", "0", "1280x720x24", "-nolisten", "tcp", "-noreset"});
        ASSERT_TRUE(eventually([&] { return server->output().ends_with('\n') || !server->isRunning(); }));
        ASSERT_TRUE(server->isRunning()) << "these tests need Xvfb: " << server->errors();
        // GLFW 3.4 looks for Wayland first, in the runtime folder.
        environment = {fmt::format("DISPLAY=:{}", trimmed(server->output())), "WAYLAND_DISPLAY",
                       "XDG_RUNTIME_DIR=" + folder.path().string(), "XDG_STATE_HOME=" + (folder / "state").string()};
    }

    void SetUp() override {
        startDisplay();
        folder.write("a.mtl", "newmtl red\nKd 0.8 0.1 0.1\nnewmtl 100%s##blue\nKd 0.1 0.1 0.8\n");
        folder.write("a.obj",
                     "mtllib a.mtl\nv -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\nv 0 0 -1\ng front\nusemtl red\nf 1 2 3 "
                     "4\ng %n##back\nusemtl 100%s##blue\nf 2 1 5\nf 3 2 5\nf 4 3 5\nf 1 4 5\n");
        folder.write("b.obj", "v 0 0 0\nf 1 1 2\n");
        folder.write("c.obj", squareObj);
    }

    void open(Words words, const char* program = "diptych") {
        words.insert(words.begin(), fs::path(DIPTYCH_PROGRAM).replace_filename(program).string());
        viewer = std::make_unique<Process>(words, environment, folder.path());
        ASSERT_TRUE(eventually([&] {
            return !(window = trimmed(xdotool({"search", "--name", " - Diptych"}))).empty() || !viewer->isRunning();
        }));
        ASSERT_TRUE(viewer->isRunning()) << viewer->errors();
        xdotool({"windowmove", window, "0", "0", "windowfocus", window});
    }

    std::string xdotool(Words words) {
        words.insert(words.begin(), "xdotool");
        return run(words, environment).output;
    }
    void press(const std::string& keys) { xdotool({"key", keys}); }
    void enter(const std::string& text) {
        xdotool({"type", text});
        press("Return");
    }
    void click(ivec2 at, int times = 1) {
        xdotool({"mousemove", std::to_string(at.x), std::to_string(at.y), "click", "--repeat", std::to_string(times),
                 "--delay", "20", "1"});
    }
    void drag(ivec2 from, ivec2 by, const std::string& button = "1") {
        xdotool({"mousemove", std::to_string(from.x), std::to_string(from.y), "mousedown", button, "mousemove_relative",
                 "--", std::to_string(by.x), std::to_string(by.y), "mouseup", button});
    }
    bool titleBecomes(const std::string& name) {
        return eventually([&] { return xdotool({"getwindowname", window}) == name + " - Diptych\n"; });
    }

    /// Events are handled in order, so all before it have had their effect by the time the file is there.
    Image8 screenshot() {
        const auto shots = [&] {
            std::vector<fs::path> found;
            std::ranges::copy_if(fs::directory_iterator(folder.path()), std::back_inserter(found),
                                 [](const fs::path& path) { return path.string().ends_with("-001.png"); });
            return found;
        };
        press("F12");
        if (!eventually([&] { return !shots().empty() || !viewer->isRunning(); }) || shots().empty())
            throw Error("no screenshot: {}", viewer->errors());
        const fs::path path = shots().front();
        Image8 image = readImage8(path);
        fs::remove(path);
        return image;
    }

    /// Waits until the canvas's colour at a point of the window is mostly that channel.
    bool shows(ivec2 at, int channel) {
        return eventually([&] {
            const ivec3 color(screenshot().at(at.x, canvasSize.y + 35 - at.y));
            return color[channel] > 40 + color[(channel + 1) % 3] && color[channel] > 40 + color[(channel + 2) % 3];
        });
    }

    /// Saves the open scene file, after a screenshot has made sure that it has been written.
    Document saved(const std::string& name, const std::string& answer = "") {
        press("ctrl+s");
        if (!answer.empty()) press(answer);
        screenshot();
        return openDocument(folder / name);
    }

    void openAsScene() {
        open({"a.obj", "--step=matched", "--shading=blinn", "--antialias=none", "--azimuth=0", "--elevation=0"});
        press("ctrl+s");
        press("Return");
        ASSERT_TRUE(titleBecomes("a.json"));
    }

    void editIn(const char* program = "diptych") {
        open({"a.obj", "--renderer=raster", "--shadows=false", "--shading=blinn", "--antialias=none"}, program);
        press("u");
        ASSERT_TRUE(titleBecomes("*a.obj"));
        ASSERT_TRUE(eventually([&] { return keptEdits() == 1; }));
    }

    [[nodiscard]] std::ptrdiff_t keptEdits() const {
        const fs::path parent = folder / "state/diptych/recovery";
        return std::ranges::count_if(listFolder(parent),
                                     [&](const fs::path& name) { return isFile(parent / name / "scene.json"); });
    }

    void openAnother() {
        open({"c.obj", "--renderer=raster", "--shadows=false", "--shading=blinn", "--antialias=none"});
    }

    void expectRestored() {
        openAnother();
        press("Return");
        ASSERT_TRUE(titleBecomes("*a.obj"));
        press("ctrl+s");
        press("Return");
        ASSERT_TRUE(titleBecomes("a.json"));
        EXPECT_EQ(openDocument(folder / "a.json").settings.up, Up::Z);
        EXPECT_TRUE(eventually([&] { return keptEdits() == 0; }));
    }

    Folder folder;
    std::optional<Process> server;
    Words environment;
    std::unique_ptr<Process> viewer;
    std::string window;
};

TEST_F(Window, OpensComparesTweaksUndoesSavesAndReopens) {
    open({"c.obj", "--renderer=whitted", "--shadows=false"});
    press("ctrl+o");
    enter("a.obj");
    ASSERT_TRUE(titleBecomes("a.obj"));
    press("F3");
    click(matchedStep);
    ASSERT_TRUE(shows(leftMiddle, 0) && shows(rightMiddle, 0));

    // A drag in one pane turns both.
    drag(rightMiddle, {-200, 0});
    drag(rightMiddle, {-200, 0});
    ASSERT_TRUE(shows(leftMiddle, 2) && shows(rightMiddle, 2));
    press("1");
    click(leftMiddle);
    press("Delete");
    ASSERT_TRUE(shows(leftMiddle, 2) && shows(rightMiddle, 2));
    press("ctrl+z");
    ASSERT_TRUE(shows(leftMiddle, 0));
    press("ctrl+shift+z");
    ASSERT_TRUE(shows(leftMiddle, 2) && titleBecomes("*a.obj"));

    press("F1");
    press("ctrl+s");
    enter("my scene");
    ASSERT_TRUE(titleBecomes("my scene.json"));
    ASSERT_EQ(
        run({DIPTYCH_PROGRAM, "render", "my scene.json", "-o", "saved.png", "--resolution=928x648"}, {}, folder.path())
            .status,
        0);
    // But for the captions, at the top and bottom.
    const auto middleOf = [](const Image8& image) {
        Image8 part({canvasSize.x, canvasSize.y - 100});
        part.paste(image, {0, 50}, part.size(), {0, 0});
        return part;
    };
    const Image8 rendered = middleOf(readImage8(folder / "saved.png"));
    EXPECT_TRUE(eventually([&] { return middleOf(screenshot()) == rendered; }));
    press("ctrl+q");
    EXPECT_EQ(viewer->wait(), 0);
    EXPECT_EQ(viewer->errors(), "");

    open({"my scene.json", "--renderer=raster"});
    EXPECT_TRUE(eventually([&] { return middleOf(screenshot()) == rendered; }));
}

TEST_F(Window, TheMouseAndKeysMoveTheCamera) {
    openAsScene();
    // A camera that frames the scene is saved as that, with no position.
    const auto savedCamera = [&] {
        const Document document = saved("a.json");
        return makeCamera(document.settings, Stager().stage(document.scene, {}).bounds, 463.0 / canvasSize.y);
    };
    const Camera start = savedCamera();
    xdotool({"mousemove", "231", "360", "click", "4"});
    EXPECT_NEAR(savedCamera().targetDistance() / start.targetDistance(), 0.86, 1e-9);
    drag(leftMiddle, {60, 0}, "2");
    EXPECT_LT(savedCamera().target.x, -0.2);
    click(leftMiddle + ivec2(60, 0), 2);
    EXPECT_CLOSE(savedCamera().target, dvec3(0), 0.06);
    press("Return");
    // Ctrl is let go before S is.
    xdotool({"keydown", "ctrl", "keydown", "s", "keyup", "ctrl", "keyup", "s"});
    EXPECT_CLOSE(savedCamera().eye, start.eye, 1e-9);
    press("w");
    EXPECT_LT(savedCamera().target.z, start.target.z);
    press("3");
    press("5");
    const Camera side = savedCamera();
    EXPECT_CLOSE(side.forward(), dvec3(-1, 0, 0), 1e-9);
    EXPECT_FALSE(side.perspective);
}

TEST_F(Window, ThePanelsEditMaterialsPartsAndLights) {
    openAsScene();
    click(leftMiddle);
    click(materialTab);
    click({1090, 123});
    EXPECT_EQ(saved("a.json").scene.materials[0].reflection, vec3(0.95F)) << "the mirror preset";
    click(partsTab);
    drag({1090, 540}, {40, 0});
    EXPECT_GT(saved("a.json").scene.objects[0].parts.at(0).transform.position.x, 0.1);
    click(lightsTab);
    click({975, 118});
    ASSERT_EQ(saved("a.json").scene.lights.size(), 1U);
    click(inspectTab);
    click(rightMiddle);
    press("ctrl+z");
    EXPECT_TRUE(saved("a.json").scene.lights.empty());
    EXPECT_EQ(viewer->errors(), "");
}

TEST_F(Window, ChoosesATextureThatCanBeUndone) {
    folder.write("green.png", Image8({1, 1}, Rgba8(0, 255, 0, 255)));
    openAsScene();
    click(materialTab);
    xdotool({"mousemove", "1000", "400", "click", "--repeat", "10", "5"});
    click({1150, 460});
    enter("green.png");
    ASSERT_TRUE(titleBecomes("*a.json"));
    EXPECT_TRUE(saved("a.json").scene.materials[0].has(MapSlot::Diffuse));
    press("ctrl+z");
    EXPECT_FALSE(saved("a.json").scene.materials[0].has(MapSlot::Diffuse));
}

TEST_F(Window, AsksBeforeLosingEditsAndSurvivesABrokenFile) {
    open({"a.obj", "--step=matched", "--shading=blinn", "--antialias=none"});
    press("Right");
    ASSERT_TRUE(eventually([&] { return !viewer->errors().empty(); }));
    EXPECT_THAT(viewer->errors(), HasSubstr("b.obj:2:"));
    EXPECT_TRUE(titleBecomes("a.obj") && shows(leftMiddle, 0));
    press("Right");
    ASSERT_TRUE(titleBecomes("c.obj"));
    press("u");
    press("ctrl+q");
    press("Escape");
    screenshot();
    EXPECT_TRUE(titleBecomes("*c.obj"));
    press("ctrl+q");
    click({640, 386});
    EXPECT_TRUE(eventually([&] { return !viewer->isRunning(); }));
    EXPECT_THAT(listFolder(folder / "state/diptych/recovery"), testing::IsEmpty()) << "they were discarded";
}

TEST_F(Window, SavingChangesOnlyWhatWasEditedAndAsksBeforeReplacingAnothersChanges) {
    const fs::path path = folder.write("a.json", R"({"objects": [{"model": "a.obj"}],
        "settings": {"renderer": "whitted", "shading": "blinn", "antialias": "none", "shadows": false}})");
    const Settings written = openDocument(path).settings;
    open({"a.json"});
    click(leftMiddle);
    EXPECT_EQ(saved("a.json").settings, written);

    press("u");
    ASSERT_TRUE(titleBecomes("*a.json"));
    folder.write("a.json", R"({"settings": {"fov": 20}})");
    EXPECT_EQ(saved("a.json", "Escape").settings.fov, 20);
    EXPECT_EQ(saved("a.json", "Return").settings.up, Up::Z);
}

TEST_F(Window, OffersEditsAfterAKillUntilTheyAreRestored) {
    editIn();
    viewer->signal(SIGKILL);
    viewer->wait();
    openAnother();
    press("Escape");
    press("ctrl+q");
    EXPECT_EQ(viewer->wait(), 0);
    expectRestored();
}

TEST_F(Window, OffersEditsAfterItsDisplayHasDied) {
    editIn();
    server->signal(SIGKILL);
    viewer->wait();
    startDisplay();
    expectRestored();
}

TEST_F(Window, KeepsEditsThroughADriverResetUntilTheyAreDiscarded) {
    editIn("diptych_with_resets");
    viewer->signal(SIGUSR1);
    // An idle viewer learns of a reset with its next frame.
    press("g");
    EXPECT_EQ(viewer->wait(), 1);
    EXPECT_THAT(viewer->errors(), testing::AllOf(HasSubstr("driver was reset"), HasSubstr("scene.json")));
    openAnother();
    click({560, 396});
    EXPECT_TRUE(eventually([&] { return keptEdits() == 0; }));
    EXPECT_TRUE(titleBecomes("c.obj"));
}

TEST_F(Window, AsksWhichModelOfAnArchiveToOpen) {
    const fs::path archive =
        writeZip(folder, {{"part1.obj", std::string(squareObj)}, {"part2.obj", std::string(squareObj)}});
    open({"c.obj", "--renderer=raster", "--shadows=false", "--shading=blinn", "--antialias=none"});
    press("ctrl+o");
    enter(archive.filename().string());
    // Keys that come before the question do nothing, so either model may be the one.
    EXPECT_TRUE(eventually([&] {
        xdotool({"key", "Down", "Return"});
        return xdotool({"getwindowname", window}).starts_with("part");
    }));
    EXPECT_EQ(viewer->errors(), "");
}

TEST_F(Window, RunsOnTheGpuThatIsAskedFor) {
    // An Xvfb has only the software driver, which comes last.
    const std::string listed = run({DIPTYCH_PROGRAM, "--gpu=99"}, environment).errors;
    ASSERT_THAT(listed, HasSubstr("there is no GPU 99"));
    const double count = parseNumber(split(listed, " \n").back()).value();
    open({"a.obj", "--renderer=raster", "--shadows=false", "--shading=blinn", "--antialias=none",
          fmt::format("--gpu={}", count - 1)});
    EXPECT_TRUE(shows({464, 360}, 0));
}

TEST_F(Window, ExportsATransparentPictureAndReloadsFilesAndShaders) {
    folder.write("shaders/post/tonemap.glsl", contentsOf(sourcePath("shaders/post/tonemap.glsl")));
    open({"a.obj", "--step=matched", "--shading=blinn", "--antialias=none", "--transparent", "--resolution=300x200",
          "--shader-dir=shaders"});
    press("ctrl+e");
    press("Return");
    enter("out");
    ASSERT_TRUE(eventually([&] { return fs::exists(folder / "out.png"); }));
    const Image8 exported = readImage8(folder / "out.png");
    EXPECT_EQ(ivec4(exported.size(), exported.at(0, 0).a, exported.at(150, 100).a), ivec4(300, 200, 0, 255));

    folder.write("a.mtl", "newmtl red\nKd 0 1 0\nnewmtl 100%s##blue\n");
    EXPECT_TRUE(shows(leftMiddle, 1));
    folder.write("shaders/post/tonemap.glsl",
                 "#include \"common/math.glsl\"\nvec3 tonemap(vec3 c) { return c.brg; }\n");
    EXPECT_TRUE(shows(leftMiddle, 2));
    folder.write("shaders/post/tonemap.glsl", "\nbroken broken broken\n");
    EXPECT_TRUE(eventually([&] { return viewer->errors().starts_with("post/tonemap.glsl:2:"); }));
    EXPECT_TRUE(shows(leftMiddle, 2));
}

TEST_F(Window, RandomInputCausesNoCrashOrGlError) {
    // It cannot save or open anything, since no event makes Ctrl, Enter or a click in the File menu.
    open({"a.obj", "--step=matched", "--shading=blinn", "--antialias=none"});
    const Words keys = {"space", "F3",     "F4",     "F5",     "F6",    "F7",      "1",      "3",     "5",
                        "7",     "g",      "x",      "n",      "m",     "z",       "u",      "i",     "w",
                        "h",     "Escape", "Escape", "Delete", "alt+h", "shift+h", "ctrl+z", "ctrl+y"};
    Random random(1);
    for (int round = 0; round < 160; ++round) {
        const ivec2 at(round % 2 == 0 ? random.between(935, 1275) : random.between(0, 1279),
                       round % 10 == 0 ? 58 : random.between(45, 680));
        const std::size_t kind = round % 10 == 0 ? 0 : random.below(4);
        if (kind == 0) click(at);
        if (kind == 1) drag(at, ivec2(random.point(-40, 40)), std::to_string(1 + random.below(3)));
        if (kind == 2) press(keys[random.below(keys.size())]);
        if (kind == 3)
            xdotool({"mousemove", std::to_string(at.x), std::to_string(at.y), "click",
                     std::to_string(4 + random.below(2))});
    }
    // Closes whatever is open over the canvas.
    click({800, 18});
    press("Escape");
    EXPECT_EQ(screenshot().size(), canvasSize);
    EXPECT_THAT(viewer->errors(), testing::Not(HasSubstr("OpenGL")));
}

TEST_F(Window, TheExampleDrawsIntoItsOwnContext) {
    const Outcome outcome = run({fs::path(DIPTYCH_PROGRAM).replace_filename("own_context").string(), "a.obj", "2"},
                                environment, folder.path());
    const std::vector<std::string_view> color = split(outcome.output, " \n");
    ASSERT_EQ(color.size(), 3U) << outcome.errors;
    EXPECT_GT(parseNumber(color[0]), parseNumber(color[2]).value() + 60);
}

}  // namespace
}  // namespace diptych::test
