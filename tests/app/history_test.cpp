#include <malloc.h>

#include <numeric>

#include "app/open_files.hpp"
#include "viewer/document/recovery.hpp"

namespace diptych::test {
namespace {

using testing::HasSubstr;
using testing::IsEmpty;
using testing::SizeIs;

class History : public OpenFiles {
protected:
    /// Each part has a material of its own name.
    fs::path writeModel(const std::vector<int>& parts) const {
        std::string obj = "v 0 0 0\nv 1 0 0\nv 0 1 0\n";
        for (const int part : parts) obj += fmt::format("o n{0}\nusemtl n{0}\nf 1 2 3\n", part);
        return folder.write("a.obj", obj);
    }

    void openMixedScene() {
        writeModel({0, 1, 2, 3});
        open(folder.write("a.json", R"({"objects": [{"shape": "box", "material": "own"},
            {"model": "a.obj", "parts": {"n1": {"visible": true}}}, {"model": "a.obj"}, {"shape": "sphere"}],
            "materials": {"own": {"diffuse-map": "gone.png"}}, "lights": [{"type": "spot", "angle": 30}]})"));
    }

    void editAtRandom(Random& random) {
        const Scene& scene = workspace.scene();
        const Selection part{1 + random.below(2), random.below(scene.objects[1].model->mesh->parts.size())};
        Settings settings = workspace.pane(rasterPane);
        settings.exposure = random.between(-1, 1);
        switch (random.below(8)) {
            case 0: place(workspace, part, {{.position = random.point(-1, 1)}}); break;
            case 1: isolate(workspace, part); break;
            case 2: showEverything(workspace); break;
            case 3: changeLight(workspace, scene.lights.size(), {.position = random.point(-1, 1)}); break;
            case 4:
                if (!scene.lights.empty()) removeLight(workspace, random.below(scene.lights.size()));
                break;
            case 5: workspace.change(rasterPane, settings, true); break;
            case 6: removeMap(workspace, 0, MapSlot::Diffuse); break;
            default: setField<float>(random.below(scene.materials.size()), &Material::opacity, random.between(0, 1));
        }
        workspace.commit();
    }

    void reloadWith(const std::vector<int>& parts) {
        writeModel(parts);
        reload();
    }

    [[nodiscard]] std::string text() const { return formatScene(workspace.documentToSave(std::nullopt), {}); }
};

TEST_F(History, LeadsThroughEveryStateEvenWhileTheModelLacksItsNames) {
    Random random(1);
    for (int round = 0; round < 10 && !HasFailure(); ++round) {
        openMixedScene();
        std::vector<std::string> states{text()};
        while (states.size() < 20) {
            editAtRandom(random);
            if (text() != states.back()) states.push_back(text());
        }
        const auto expectState = [&](const auto& step, const std::string& state) {
            reloadWith(random.below(2) == 0 ? std::vector{9, 2, 8} : std::vector{3, 2, 1, 0, 4});
            step();
            reloadWith({0, 1, 2, 3});
            EXPECT_EQ(text(), state);
        };
        for (std::size_t state = states.size() - 1; state-- > 0;) expectState([&] { workspace.undo(); }, states[state]);
        EXPECT_FALSE(workspace.canUndo() || workspace.hasUnsavedEdits());
        for (std::size_t state = 1; state < states.size(); ++state)
            expectState([&] { workspace.redo(); }, states[state]);
    }
}

TEST_F(History, StepsCostWhatTheyChanged) {
    std::vector<int> parts(10'000);
    std::iota(parts.begin(), parts.end(), 0);
    open(writeModel(parts));
    const auto bytesInUse = [] { return static_cast<double>(mallinfo2().uordblks + mallinfo2().hblkhd); };
    isolate(workspace, {0, 0});
    workspace.commit();
    reload();
    // The first edits build the tables of names.
    place(workspace, {0, 101}, {});
    setField(0, &Material::opacity, 0.5F);
    const double before = bytesInUse();
    for (uint step = 1; step <= 100; ++step) {
        place(workspace, {0, step}, {});
        workspace.commit();
        setField(step, &Material::opacity, 0.5F);
    }
    EXPECT_LT(bytesInUse() - before, 200 * 8000) << "a copy of the scene is 6 MB";
    const std::weak_ptr<const Model> old = workspace.scene().objects[0].model;
    reload();
    EXPECT_TRUE(old.expired());
    EXPECT_LT(bytesInUse() - before, 3e6);
}

TEST_F(History, AnEditThatTheMtlComesToEqualIsStillAnEdit) {
    folder.write("a.mtl", "newmtl m\nd 1\n");
    open(folder.write("a.obj", fmt::format("mtllib a.mtl\nusemtl m\n{}", squareObj)));
    setField(0, &Material::opacity, 0.5F);
    for (const char* opacity : {"0.5", "0.25"}) {
        folder.write("a.mtl", fmt::format("newmtl m\nd {}\n", opacity));
        reload();
        EXPECT_EQ(workspace.scene().materials[0].opacity, 0.5F);
    }
    workspace.undo();
    EXPECT_EQ(workspace.scene().materials[0].opacity, 0.25F);
}

TEST_F(History, AnEditThatCannotBeDrawnIsTakenBack) {
    openMixedScene();
    setField(0, &Material::opacity, 0.5F);
    workspace.markDrawn();
    const std::string drawn = text();
    isolate(workspace, {1, 0});
    workspace.panes()[rasterPane].exposure = 1;
    EXPECT_TRUE(workspace.takeBackUndrawn());
    EXPECT_EQ(text(), drawn);
    EXPECT_FALSE(workspace.takeBackUndrawn());
}

class Recovering : public History {
protected:
    void follow() { recovery->follow(workspace, documents.origin()); }
    void editAndStop() {
        setField(0, &Material::opacity, 0.5F);
        follow();
        recovery.emplace();
    }

    std::optional<Recovery> recovery{std::in_place};
};

TEST_F(Recovering, TheFileFollowsEveryEditUndoAndReload) {
    openMixedScene();
    Random random(2);
    for (int round = 0; round < 120 && !HasFailure(); ++round) {
        if (random.below(4) == 0) {
            workspace.undo();
        } else if (random.below(12) == 0) {
            reloadWith(random.below(2) == 0 ? std::vector{9, 2} : std::vector{0, 1, 2, 3});
        } else if (random.below(12) == 0) {
            documents.save(workspace, std::nullopt, folder / "a.json");
        } else {
            editAtRandom(random);
        }
        follow();
        if (random.below(4) != 0) continue;
        const fs::path file = recovery->flush();
        EXPECT_EQ(file.empty() ? "" : contentsOf(file), workspace.hasUnsavedEdits() ? text() : "");
    }
}

TEST_F(Recovering, AnEditIsWrittenPrivatelyWithNoMoreHelpFromTheWindowsThread) {
    openMixedScene();
    for (const float opacity : {0.25F, 0.125F}) {
        setField(0, &Material::opacity, opacity);
        follow();
    }
    const fs::path parent = folder / "diptych/recovery";
    ASSERT_TRUE(eventually([&] {
        const std::vector<fs::path> names = listFolder(parent);
        return !names.empty() && isFile(parent / names[0] / "scene.json") &&
               contentsOf(parent / names[0] / "scene.json") == text();
    }));
    EXPECT_EQ(fs::status(recovery->flush().parent_path()).permissions(), fs::perms::owner_all);
}

TEST_F(Recovering, OnlyAbandonedEditsAreOfferedAndToOneViewer) {
    openMixedScene();
    editAndStop();
    const std::string abandoned = text();
    setField(1, &Material::opacity, 0.5F);
    follow();
    recovery->flush();
    auto offered = RecoveryFolder::claimAbandoned();
    ASSERT_THAT(offered, SizeIs(1));
    EXPECT_EQ(contentsOf(offered[0]->sceneFile()), abandoned);
    EXPECT_THAT(RecoveryFolder::claimAbandoned(), IsEmpty());
    offered.clear();
    recovery->discard();
    recovery.emplace();
    EXPECT_THAT(RecoveryFolder::claimAbandoned(), SizeIs(1)) << "those that were put off";
}

TEST_F(Recovering, RestoredEditsAreUnsavedOnesToTheirOwnFile) {
    openMixedScene();
    editAndStop();
    const std::string edited = text();
    for (const bool isChangedSince : {false, true}) {
        if (isChangedSince) folder.write("a.json", "{}");
        open("teapot");
        recovery.emplace();
        documents.restore(RecoveryFolder::claimAbandoned().at(0), workspace);
        EXPECT_EQ(finishLoading(), Documents::Outcome::Restored);
        recovery->adopt(documents.takeRestored());
        follow();
        EXPECT_EQ(text(), edited);
        EXPECT_TRUE(workspace.hasUnsavedEdits());
        EXPECT_EQ(documents.sceneFile(), folder / "a.json");
        EXPECT_EQ(documents.sceneFileHasChanged(), isChangedSince);
    }
    documents.save(workspace, std::nullopt, folder / "b.json");
    follow();
    recovery->flush();
    EXPECT_THAT(listFolder(folder / "diptych/recovery"), IsEmpty());
}

TEST_F(Recovering, EditsThatCannotBeRestoredYetStay) {
    openMixedScene();
    editAndStop();
    fs::remove(folder / "a.obj");
    documents.restore(RecoveryFolder::claimAbandoned().at(0), workspace);
    EXPECT_THAT(errorOf([&] { finishLoading(); }), HasSubstr("a.obj"));
    EXPECT_THAT(RecoveryFolder::claimAbandoned(), SizeIs(1));
}

TEST_F(Recovering, AFailureToWriteIsToldOnce) {
    folder.write("diptych/recovery", "a file is in the way");
    changeLight(workspace, 0, {});
    follow();
    EXPECT_EQ(recovery->flush(), fs::path());
    EXPECT_THAT(recovery->takeProblem(), HasSubstr("recovery"));
    EXPECT_EQ(recovery->takeProblem(), "");
}

}  // namespace
}  // namespace diptych::test
