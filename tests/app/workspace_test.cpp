#include "viewer/document/workspace.hpp"

#include <gmock/gmock.h>

#include "app/open_files.hpp"
#include "app/zip_file.hpp"
#include "common/comparison.hpp"
#include "common/flags.hpp"
#include "viewer/canvas/layout.hpp"
#include "viewer/document/folders.hpp"
#include "viewer/ui/color_control.hpp"

namespace diptych::test {
namespace {

template <class Edit>
void change(Workspace& workspace, std::size_t pane, bool linked, const Edit& edit) {
    Settings settings = workspace.pane(pane);
    edit(settings);
    workspace.change(pane, settings, linked);
    workspace.commit();
}

TEST(Workspace, PanesShareTheCameraAndFollowEachOtherWhileLinked) {
    Workspace workspace;
    change(workspace, rasterPane, false, [](Settings& s) { s = {.shadows = false, .fov = 50, .exposure = 1}; });
    EXPECT_EQ(workspace.pane(tracedPane), (Settings{.renderer = RendererKind::Path, .fov = 50, .exposure = 1}));
    change(workspace, rasterPane, true, [](Settings& s) { s.shading = Shading::Gouraud; });
    EXPECT_EQ(captionOf(workspace.pane(tracedPane)), "Whitted, Gouraud");
    EXPECT_EQ(workspace.pane(firstShadingPane).shading, Shading::Flat);
}

TEST(Workspace, UndoesEachEditButNoCameraMove) {
    Workspace workspace(openDocument("cornell"));
    const Scene opened = workspace.scene();
    change(workspace, rasterPane, true, [](Settings& s) { s.cameraPosition = dvec3(5); });
    EXPECT_FALSE(workspace.canUndo() || workspace.hasUnsavedEdits());
    isolate(workspace, {2});
    workspace.commit();
    change(workspace, rasterPane, true, [](Settings& s) { s.exposure = 2; });
    change(workspace, rasterPane, true, [](Settings& s) { s.cameraPosition = dvec3(7); });
    workspace.undo();
    EXPECT_EQ(workspace.pane(tracedPane).exposure, 0);
    EXPECT_EQ(std::ranges::count_if(workspace.scene().objects, [](const Object& o) { return o.placement.visible; }), 1);
    workspace.undo();
    EXPECT_EQ(workspace.scene(), opened);
    EXPECT_FALSE(workspace.hasUnsavedEdits());
    EXPECT_EQ(workspace.pane(tracedPane).cameraPosition, dvec3(7));
    workspace.redo();
    workspace.redo();
    EXPECT_EQ(workspace.pane(tracedPane).exposure, 2);
    EXPECT_TRUE(workspace.hasUnsavedEdits() && !workspace.canRedo());
}

TEST(Comparison, EachStepIsRecognised) {
    Settings raster;
    Settings traced;
    EXPECT_FALSE(stepOf(raster, traced));
    for (int index = 0; index < 5; ++index) {
        applyStep(static_cast<ComparisonStep>(index), raster, traced);
        EXPECT_EQ(stepOf(raster, traced), static_cast<ComparisonStep>(index));
    }
}

TEST(Layouts, GiveComparedPicturesOneSize) {
    const Rect area{{0, 30}, {901, 700}};
    for (const Layout layout : {Layout::SideBySide, Layout::Wipe, Layout::Flicker, Layout::Error, Layout::Shadings}) {
        const std::vector<Place> places = arrange(layout, area, 0.3F);
        EXPECT_EQ(places.front().picture.size(), places.back().picture.size());
        EXPECT_LE(places.front().shown.high.x, places[1].shown.low.x);
    }
}

TEST(Colours, HslIsAsDefined) {
    EXPECT_CLOSE(ui::hslFromRgb({0.75, 0.25, 0.25}), dvec3(0, 0.5, 0.5), 1e-6);
    EXPECT_CLOSE(ui::rgbFromHsl({1.0 / 3, 1, 0.75}), dvec3(0.5, 1, 0.5), 1e-6);
}

std::size_t triangleCount(const Workspace& workspace) {
    return workspace.scene().objects.at(0).model->mesh->triangles.size();
}

TEST_F(OpenFiles, AFailedOrCancelledLoadLeavesAllAsItWas) {
    documents.open({folder.write("a.obj", squareObj)}, workspace);
    finishLoading();
    documents.open({folder.write("b.obj", "f 1 2 3\n")}, workspace);
    EXPECT_THAT(errorOf([&] { finishLoading(); }), testing::HasSubstr("b.obj"));
    documents.open({"teapot"}, workspace);
    documents.cancel();
    EXPECT_EQ(documents.collect(workspace, [](const Edits&) {}), Documents::Outcome::Nothing);
    EXPECT_EQ(triangleCount(workspace), 2U);
    EXPECT_THAT(recentFiles(), testing::ElementsAre(folder / "a.obj"));
    EXPECT_EQ(neighborOf(folder / "a.obj", -1), folder / "b.obj");
}

TEST_F(OpenFiles, AChangedModelReloadsWithTheCameraAndEditsKept) {
    documents.open({folder.write("a.obj", squareObj)}, workspace);
    finishLoading();
    setField(0, &Material::diffuse, {0, 1, 0});
    change(workspace, rasterPane, true, [](Settings& s) { s.cameraPosition = dvec3(5); });
    folder.write("a.obj", fmt::format("{}f 1 2 4\n", squareObj));
    EXPECT_EQ(finishLoading(), Documents::Outcome::Reloaded);
    EXPECT_EQ(triangleCount(workspace), 3U);
    EXPECT_EQ(workspace.scene().materials[0].diffuse, vec3(0, 1, 0));
    EXPECT_EQ(workspace.pane(rasterPane).cameraPosition, dvec3(5));
    EXPECT_TRUE(workspace.hasUnsavedEdits());
}

TEST_F(OpenFiles, UndoAndResetReachBackPastAReload) {
    documents.open({folder.write("a.obj", squareObj)}, workspace);
    finishLoading();
    for (const float red : {0.1F, 0.2F}) setField(0, &Material::diffuse, vec3(red));
    workspace.undo();
    folder.write("a.obj", fmt::format("{}f 1 2 4\n", squareObj));
    finishLoading();
    EXPECT_EQ(workspace.original().scene.materials[0].diffuse.r, 0.8F);
    workspace.redo();
    EXPECT_EQ(workspace.scene().materials[0].diffuse.r, 0.2F);
    workspace.undo();
    workspace.undo();
    EXPECT_EQ(workspace.scene().materials[0].diffuse.r, 0.8F);
    EXPECT_EQ(triangleCount(workspace), 3U);
    EXPECT_FALSE(workspace.hasUnsavedEdits());
}

TEST_F(OpenFiles, EditsThatNoLongerFitTheModelAreKept) {
    documents.open({folder.write("a.obj", fmt::format("usemtl old\n{}", squareObj))}, workspace);
    finishLoading();
    setField(0, &Material::opacity, 0.5F);
    folder.write("a.obj", fmt::format("usemtl renamed\n{}", squareObj));
    finishLoading();
    EXPECT_EQ(workspace.scene().materials[0].opacity, 1);
    documents.save(workspace, std::nullopt, folder / "a.json");
    open(folder / "a.json");
    folder.write("a.obj", fmt::format("usemtl old\n{}", squareObj));
    finishLoading();
    EXPECT_EQ(workspace.scene().materials[0].opacity, 0.5F);
}

TEST_F(OpenFiles, EveryPaneComesBackAsItWasSaved) {
    const std::vector<std::pair<std::string_view, std::string_view>> changes{
        {"renderer", "raster"}, {"renderer", "whitted"}, {"renderer", "path"},
        {"shading", "pbr"},     {"shading", "phong"},    {"shadows", "false"},
        {"shadows", "true"},    {"samples", "7"},        {"samples", "auto"},
        {"fov", "20"}};
    Random random(1);
    for (int round = 0; round < 60; ++round) {
        const auto& assignment = changes[random.below(changes.size())];
        change(workspace, random.below(paneCount), random.below(2) == 0,
               [&](Settings& s) { parseSetting(findSetting(assignment.first), assignment.second, s); });
        const std::size_t pane = random.below(2);
        documents.save(workspace, pane, folder / "a.json");
        const Document saved = openDocument(folder / "a.json");
        EXPECT_EQ(saved.settings, workspace.pane(pane));
        Workspace reopened(saved);
        EXPECT_EQ(reopened.edits(), workspace.edits()) << contentsOf(folder / "a.json");
        EXPECT_EQ(reopened.documentToSave(std::nullopt), saved);
    }
}

TEST_F(OpenFiles, ASaveKeepsKeysAtTheirDefaultsWithTheirPanesAndLights) {
    open(folder.write("a.json", R"({"panes": {"traced": {"shadows": true}},
        "lights": [{"type": "point", "radius": 0}, {"type": "spot", "angle": 30}]})"));
    removeLight(workspace, 0);
    documents.save(workspace, std::nullopt, folder / "a.json");
    EXPECT_THAT(contentsOf(folder / "a.json"),
                testing::AllOf(testing::HasSubstr("\"shadows\": true"), testing::HasSubstr("\"angle\": 30"),
                               testing::Not(testing::HasSubstr("radius"))));
}

TEST_F(OpenFiles, AModelInAnArchiveReloadsIsRememberedAndIsSavedBesideIt) {
    const fs::path archive = writeZip(folder, {{"in/a.obj", std::string(squareObj)}, {"b.obj", "f 1 2 3"}});
    const fs::path model = archive / "in/a.obj";
    open(model);
    writeZip(folder, {{"in/a.obj", fmt::format("{}f 1 2 4\n", squareObj)}, {"b.obj", "f 1 2 3"}});
    EXPECT_EQ(finishLoading(), Documents::Outcome::Reloaded);
    EXPECT_EQ(triangleCount(workspace), 3U);
    EXPECT_THAT(recentFiles(), testing::ElementsAre(model));
    EXPECT_EQ(neighborOf(model, 1), archive / "b.obj");
    EXPECT_THAT(renderCommand(std::array{fs::relative(model)}, {}, {}), testing::HasSubstr(" /"));
    EXPECT_EQ(nameBeside(model, ".json"), folder / "a.json");
    EXPECT_EQ(nameBeside(folder / "a.obj.gz", ".json"), folder / "a.json");
    documents.save(workspace, std::nullopt, folder / "a.json");
    EXPECT_EQ(openDocument(folder / "a.json").scene.objects[0].model->path, model);
}

TEST_F(OpenFiles, AReloadKeepsTheCameraUnlessTheFileMovesIt) {
    documents.open({folder.write("a.json", "{}")}, workspace);
    finishLoading();
    change(workspace, rasterPane, true, [](Settings& s) { s.cameraPosition = dvec3(5); });
    folder.write("a.json", R"({"settings": {"exposure": 1}})");
    finishLoading();
    EXPECT_EQ(workspace.pane(rasterPane), (Settings{.cameraPosition = dvec3(5), .exposure = 1}));
    folder.write("a.json", R"({"settings": {"azimuth": -60}})");
    finishLoading();
    EXPECT_EQ(workspace.pane(rasterPane), Settings{.azimuth = -60});
}

TEST_F(OpenFiles, APlainSaveKeepsTheFilesSettingsAndItsLightsComments) {
    const fs::path path =
        folder.write("a.json", R"({"settings": {"renderer": "path"}, "panes": {"traced": {"renderer": "whitted"}},
        "lights": [
          {"type": "point"},  // key
          {"type": "spot"}    // fill
        ]})");
    documents.open({path}, workspace);
    finishLoading();
    change(workspace, tracedPane, true, [](Settings& s) { s.bounces = 2; });
    removeLight(workspace, 0);
    documents.save(workspace, std::nullopt, path);
    EXPECT_EQ(openDocument(path).settings, (Settings{.renderer = RendererKind::Path, .bounces = 2}));
    EXPECT_THAT(contentsOf(path), testing::HasSubstr("// key\n  \"lights\": [\n    // fill\n"));
}

TEST_F(OpenFiles, EditsStayUnsavedWhenTheSavedSceneNoLongerFitsItsModel) {
    folder.write("a.obj", fmt::format("o old\n{}", squareObj));
    documents.open(
        {folder.write("a.json", R"({"objects": [{"model": "a.obj", "parts": {"old": {"visible": false}}}]})")},
        workspace);
    finishLoading();
    showEverything(workspace);
    folder.write("a.obj", fmt::format("o renamed\n{}", squareObj));
    finishLoading();
    EXPECT_TRUE(workspace.hasUnsavedEdits());
}

TEST_F(OpenFiles, WorkDuringALoadIsNeitherLostNorMisnamed) {
    documents.open({folder.write("a.json", "{}")}, workspace);
    finishLoading();
    documents.open({folder.write("b.json", "{}")}, workspace);
    changeLight(workspace, 0, {});
    EXPECT_THAT(errorOf([&] { finishLoading(); }), testing::HasSubstr("b.json was not opened"));
    EXPECT_EQ(workspace.scene().lights.size(), 1U);

    documents.open({folder / "b.json"}, workspace);
    documents.save(workspace, std::nullopt, folder / "a.json");
    finishLoading();
    EXPECT_EQ(documents.sceneFile(), folder / "b.json");
    EXPECT_EQ(openDocument(folder / "a.json").scene.lights.size(), 1U);
}

TEST_F(OpenFiles, APanoramaThatHasGoneDoesNotStopASave) {
    change(workspace, rasterPane, true, [&](Settings& s) { s.environment = (folder / "gone.hdr").string(); });
    documents.save(workspace, std::nullopt, folder / "a.json");
    EXPECT_THAT(contentsOf(folder / "a.json"), testing::HasSubstr("gone.hdr"));
}

TEST(FileWatch, AChangeIsToldEvenIfItCameJustBeforeTheListDid) {
    const Folder folder;
    const std::array paths{folder.write("a", "1"), folder.write("b", "1")};
    FileWatch watch;
    watch.follow(std::span(paths).first(1));
    folder.write("a", "22");
    watch.follow(paths);
    EXPECT_THAT(watch.poll(), testing::IsEmpty()) << "it may still be being written";
    EXPECT_THAT(watch.poll(), testing::ElementsAre(paths[0]));
    EXPECT_THAT(watch.poll(), testing::IsEmpty());
}

TEST(Flags, BeatAFilesPanesAndCamera) {
    Document document{.settings = {.cameraPosition = dvec3(1, 3, 4), .cameraTarget = dvec3(1, 0, 0)}};
    document.scene.annotations.panes["traced"].add("bounces=2");
    Overrides flags;
    flags.add("bounces=5");
    flags.add("azimuth=90");
    applyFlags(flags, document);
    EXPECT_EQ(Workspace(document).pane(tracedPane).bounces, 5);
    EXPECT_CLOSE(document.settings.cameraPosition.value(), dvec3(5, 3, 0), 1e-12);

    Document untargeted{.settings = {.cameraPosition = dvec3(1, 3, 4)}};
    untargeted.scene.add(Shape::Cube, {}).placement.transform.position = {1, 0, 0};
    applyFlags(flags, untargeted);
    EXPECT_CLOSE(untargeted.settings.cameraPosition.value(), dvec3(5, 3, 0), 1e-12);
}

TEST_F(OpenFiles, AChangedSceneFileNeverReplacesUnsavedEdits) {
    documents.open({folder.write("a.json", "{}")}, workspace);
    finishLoading();
    folder.write("a.json", R"({"settings": {"fov": 20}})");
    finishLoading();
    EXPECT_EQ(workspace.pane(rasterPane).fov, 20);
    change(workspace, rasterPane, true, [](Settings& s) { s.exposure = 1; });
    EXPECT_FALSE(documents.sceneFileHasChanged());
    folder.write("a.json", "{ }");
    EXPECT_TRUE(documents.sceneFileHasChanged());
    EXPECT_THAT(errorOf([&] { finishLoading(); }), testing::HasSubstr("unsaved edits"));
    EXPECT_EQ(workspace.pane(rasterPane).exposure, 1);
}

TEST(Workspace, AnEditThatFailsLaterLeavesNoStep) {
    Workspace workspace(openDocument("teapot"));
    const auto edit = [&](std::string_view assignment) {
        Overrides overrides;
        overrides.add(assignment);
        Settings settings = workspace.pane(rasterPane);
        overrides.applyTo(settings);
        workspace.change(rasterPane, settings, true);
        workspace.commit();
    };
    edit("exposure=2");
    workspace.markDrawn();
    edit("environment=absent.hdr");
    EXPECT_TRUE(workspace.takeBackUndrawn());
    workspace.commit();
    EXPECT_EQ(workspace.pane(rasterPane).exposure, 2);
    workspace.undo();
    EXPECT_EQ(workspace.pane(rasterPane), workspace.original().panes[rasterPane]);
    EXPECT_FALSE(workspace.canUndo());
}

}  // namespace
}  // namespace diptych::test
