// What a window relies on: nothing waits, no order of calls mixes scenes, and work stays in the background.
#define EGL_NO_X11
#include <EGL/egl.h>
#include <gmock/gmock.h>

#include <thread>

#include "diptych/gl/linux/card_rank.hpp"
#include "diptych/renderer/state.hpp"
#include "support/gpu.hpp"
#include "support/programs.hpp"

namespace diptych::test {
namespace {

/// Counts this thread's calls of one of the loader's functions, for as long as it lives.
template <auto* Function>
class Spy {
public:
    Spy() {
        real_ = *Function;
        calls_ = 0;
        *Function = [](auto... arguments) {
            ++calls_;
            return real_(arguments...);
        };
    }
    Spy(const Spy&) = delete;
    Spy& operator=(const Spy&) = delete;
    ~Spy() { *Function = real_; }

    [[nodiscard]] int calls() const { return calls_; }

private:
    using Pointer = std::remove_pointer_t<decltype(Function)>;
    static inline thread_local int calls_ = 0;
    static inline Pointer real_ = nullptr;
};

Document smallRoom() {
    Document document = openDocument(sourcePath("tests/data/reference/room-blocks.json"));
    document.settings.renderer = RendererKind::Path;
    document.settings.resolution = {48, 36};
    document.settings.samples = 3;
    return document;
}

void finish(View& view, double milliseconds) {
    while (!view.status().isFinished) {
        view.advance(milliseconds);
        std::this_thread::yield();
    }
}

TEST(LiveView, NeverWaitsForTheGpu) {
    Document room = smallRoom();
    room.scene.materials.back().opacity = 0.5F;
    room.settings.samples = 12;
    room.settings.noise = 1e-6;
    renderer().setScene(room.scene, room.settings);
    const Spy<&glFinish> finishes;
    const Spy<&glGetTextureSubImage> imageReads;
    const Spy<&glGetUniformLocation> lookUps;
    // A result may be read only once the driver has said that it is there.
    static int earlyReads = 0;
    static const auto realRead = glGetQueryObjectui64v;
    glGetQueryObjectui64v = [](GLuint query, GLenum name, GLuint64* value) {
        GLuint isAvailable = GL_FALSE;
        glGetQueryObjectuiv(query, GL_QUERY_RESULT_AVAILABLE, &isAvailable);
        earlyReads += isAvailable == GL_FALSE ? 1 : 0;
        realRead(query, name, value);
    };
    View view(renderer());
    for (const RendererKind kind : allRenderers) {
        room.settings.renderer = kind;
        for (const Pace pace : {Pace::Moving, Pace::Live}) {
            room.settings.fov += 1;
            view.set(room.settings, {room.settings.resolution}, pace);
            finish(view, 5);
        }
    }
    glGetQueryObjectui64v = realRead;
    EXPECT_EQ(view.status().samples, 12);
    EXPECT_EQ(finishes.calls() + imageReads.calls() + lookUps.calls(), 0);
    EXPECT_EQ(earlyReads, 0);

    view.requestDisplay();
    std::optional<Image8> picture;
    while (!picture) picture = view.collectDisplay();
    EXPECT_EQ(picture, view.readDisplay());
}

TEST(LiveView, DrawsAThousandObjectsInAsManyCallsAsTen) {
    const auto drawsFor = [](int count) {
        Scene scene;
        for (int i = 0; i < count; ++i) {
            scene.add(Shape::Cube, {.opacity = i % 2 == 0 ? 1 : 0.5F}).placement.transform = {
                .position = {i % 32, 0, std::floor(i / 32.0)}, .scale = {i % 3 == 0 ? -1 : 1, 1, 1}};
        }
        const Spy<&glMultiDrawElementsIndirect> indirect;
        const Spy<&glDrawArrays> direct;
        render(scene, {.tuning = Tuning::Gpu, .environment = "1", .resolution = {32, 32}});
        return indirect.calls() + direct.calls();
    };
    const int few = drawsFor(10);
    EXPECT_EQ(drawsFor(1000), few);
    EXPECT_THAT(few, testing::AllOf(testing::Gt(2), testing::Le(50)));
}

TEST(LiveView, FinishesOnNoBudgetAtAllWhileDenoising) {
    const Document room = smallRoom();
    const Image whole = render(room.scene, room.settings);
    View view(renderer());
    view.set(room.settings, {room.settings.resolution});
    finish(view, 0);
    EXPECT_EQ(view.readLinear(), whole);
    View live(renderer());
    live.set(room.settings, {room.settings.resolution}, Pace::Live);
    finish(live, 0);
    EXPECT_EQ(live.status().samples, 3);
}

TEST(LiveView, DrawsOneWholeSceneInAnyOrderOfCalls) {
    const Document room = smallRoom();
    Settings settings = room.settings;
    settings.denoise = false;
    Scene other;
    other.add(bumpyBall(6));
    other.materials[0].emission = vec3(1);
    const Image expected = render(other, settings);
    for (const int stepsBefore : {0, 1, 1000}) {
        renderer().setScene(room.scene, settings);
        View view(renderer());
        view.set(settings, {settings.resolution});
        for (int step = 0; step < stepsBefore && !view.status().isFinished; ++step) view.advance(0);
        renderer().setScene(other, settings);
        view.advance();
        EXPECT_EQ(view.readLinear(), expected) << stepsBefore;
    }
}

TEST(Leaks, MovingAPartAndOpeningAnotherModelLeavesNoMeshBehind) {
    Renderer own;
    View view(own);
    const Settings settings{.renderer = RendererKind::Whitted, .pass = Pass::Depth, .resolution = {4, 4}};
    std::vector<std::weak_ptr<const Mesh>> meshes;
    for (int round = 0; round < 4; ++round) {
        Scene scene;
        scene.add(modelFrom("v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\ng a\nf 1 2 3\ng b\nf 1 2 4\n"));
        meshes.push_back(scene.objects[0].model->mesh);
        for (const double height : {0, 1}) {
            scene.objects[0].parts[1].transform.position.y = height;
            own.setScene(scene, settings);
            view.set(settings, {settings.resolution});
            view.advance();
        }
    }
    EXPECT_EQ(std::ranges::count(meshes, false, &std::weak_ptr<const Mesh>::expired), 1);
}

TEST(Workers, CompileAndUploadWhileTheLastPictureStays) {
    const std::unique_ptr<Renderer> own = rendererWithWorkers();
    Document document = everyFeature();
    Settings& settings = document.settings;
    settings.samples = 2;
    const Spy<&glLinkProgram> links;
    const Spy<&glTextureSubImage3D> uploads;
    own->requestScene(document.scene, settings);
    while (!own->updateScene(100)) continue;

    View view(*own);
    for (const RendererKind kind : {RendererKind::Raster, RendererKind::Path}) {
        settings.renderer = kind;
        const unsigned before = view.status().serial;
        view.set(settings, {settings.resolution}, Pace::Live);
        view.advance(5);
        EXPECT_TRUE(view.status().isPreparing);
        EXPECT_EQ(view.status().serial, before);
        finish(view, 5);
    }
    EXPECT_EQ(links.calls(), 0);
    EXPECT_EQ(uploads.calls(), 0);

    settings.renderer = RendererKind::Raster;
    view.set(settings, {settings.resolution}, Pace::Live);
    finish(view, 5);
    EXPECT_EQ(view.readLinear(), render(document.scene, settings));
}

TEST(Workers, ShowTheLastRequestAndKeepTheSceneWhenOneFails) {
    const std::unique_ptr<Renderer> own = rendererWithWorkers();
    const auto catchUp = [&] {
        while (!own->updateScene(100)) continue;
    };
    Scene scene;
    for (int count = 0; count < 5; ++count) {
        scene.add(bumpyBall(10));
        own->requestScene(scene, {});
    }
    catchUp();
    EXPECT_EQ(own->stage().instances.size(), 5U);
    own->requestScene({}, {.environment = "absent.hdr"});
    EXPECT_THAT(errorOf(catchUp), testing::HasSubstr("absent.hdr"));
    EXPECT_TRUE(own->updateScene());
    EXPECT_EQ(own->stage().instances.size(), 5U);
}

TEST(Cards, ADiscreteOneRanksAboveAnIntegratedOne) {
    const Folder folder;
    const auto rank = [&](const std::string& address, const std::map<std::string, std::string>& files) {
        for (const auto& [name, text] : files) folder.write(fs::path(address) / name, text);
        return rankCard(folder / address);
    };
    const CardRank intel = rank("0000:00:02.0", {{"vendor", "0x8086\n"}});
    const CardRank apu = rank("0000:c4:00.0", {{"vendor", "0x1002\n"}, {"mem_info_vram_total", "17179869184\n"}});
    const CardRank arc = rank("0000:03:00.0", {{"vendor", "0x8086\n"}});
    const CardRank radeon =
        rank("0000:04:00.0",
             {{"vendor", "0x1002\n"}, {"mem_info_vram_total", "8589934592\n"}, {"mem_info_vram_vendor", "samsung\n"}});
    EXPECT_GT(std::min(arc, radeon), std::max(intel, apu));
    EXPECT_GT(std::min(intel, apu), CardRank{CardKind::Software});
}

TEST(Resets, OneThatOnlyTheStatusTellsOfSpoilsNoPictureSilently) {
    const auto real = std::exchange(glGetGraphicsResetStatus, []() -> GLenum { return GL_INNOCENT_CONTEXT_RESET; });
    EXPECT_THAT(errorOf([] { renderer().render({}, {.resolution = {1, 1}}); }), testing::HasSubstr("reset"));
    glGetGraphicsResetStatus = real;
    EXPECT_TRUE(contextIsLost()) << "though the driver says so only once";
    useCurrentContext(eglGetProcAddress);
}

}  // namespace
}  // namespace diptych::test
