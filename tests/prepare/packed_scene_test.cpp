#include "diptych/prepare/packed_scene.hpp"

#include <gtest/gtest.h>

#include "diptych/bvh/triangles.hpp"
#include "diptych/core/background.hpp"
#include "support/files.hpp"

namespace diptych::test {
namespace {

TexturePtr plainTexture(int side, Rgba8 color) {
    return makeTexture("test", Image8(ivec2(side), color));
}

/// A ball and a square, each with a texture of the same size.
Scene twoThings() {
    Scene scene;
    scene.add(bumpyBall(18));
    scene.add(modelFrom(squareObj)).placement.transform.position = {5, 0, 0};
    for (Material& material : scene.materials) material.map(MapSlot::Diffuse).texture = plainTexture(256, Rgba8(90));
    return scene;
}

PackedScenePtr pack(const Scene& scene, const PackedScenePtr& previous = nullptr,
                    const Settings& settings = {.environment = "studio"}) {
    return packScene(scene, settings, {}, previous);
}

PackedScenePtr with(Extra extra, const PackedScenePtr& scene) {
    Progress progress;
    return withExtras(*scene, makeExtras(extra, scene->lacking(extra), true, progress));
}

const Mipmaps* mipmapsOf(const PackedScene& scene, std::size_t material) {
    const auto place = scene.textures.placeOf(scene.stage.materials[material].map(MapSlot::Diffuse), MapSlot::Diffuse);
    return scene.textures.arrays[place.array].layers[place.layer].get();
}

TEST(PackedScene, SharesAllThatAnEditLeftAlone) {
    Scene scene = twoThings();
    const PackedScenePtr first = with(Extra::Trees, pack(scene));
    EXPECT_EQ(pack(scene, first), first);

    scene.materials[1].map(MapSlot::Diffuse).texture = plainTexture(256, Rgba8(200));
    const PackedScenePtr second = pack(scene, first);
    EXPECT_EQ(mipmapsOf(*second, 0), mipmapsOf(*first, 0));
    EXPECT_NE(mipmapsOf(*second, 1), mipmapsOf(*first, 1));
    EXPECT_EQ(second->pieces.all, first->pieces.all);
    EXPECT_EQ(second->trees.value().slots, first->trees.value().slots);
    EXPECT_EQ(second->environment, first->environment);
    EXPECT_EQ(second->shapes, first->shapes);
    EXPECT_NE(second->look, first->look);
}

TEST(PackedScene, KeepsIdsAndLastTransformsAsThingsMove) {
    Scene scene = twoThings();
    const PackedScenePtr first = pack(scene);
    scene.objects[0].placement.visible = false;
    scene.objects[1].placement.transform.position = {7, 0, 0};
    const PackedScenePtr second = with(Extra::Trees, pack(scene, first));
    EXPECT_EQ(second->instances.at(0).id, first->instances[1].id);
    EXPECT_NE(first->instances[0].id, first->instances[1].id);
    EXPECT_EQ(second->pieceOf(0).mesh->id, first->pieceOf(1).mesh->id);
    EXPECT_EQ(second->instances[0].lastWorldFromMesh, first->stage.instances[1].worldFromMesh);
    EXPECT_NE(second->instances[0].lastWorldFromMesh, second->stage.instances[0].worldFromMesh);
}

TEST(PackedScene, KnowsWhichFacesMayCoincide) {
    Scene scene = twoThings();
    PackedScenePtr packed = pack(scene);
    EXPECT_EQ(*packed->instances[0].decalZones, packed->pieceOf(0).triangles) << "any, until they have been found";
    packed = with(Extra::Shortcuts, packed);
    EXPECT_TRUE(packed->instances[0].decalZones->empty());
    EXPECT_FALSE(packed->instances[1].touchesEarlier);
    scene.objects[1].placement.transform.position = {1, 0, 0};
    EXPECT_TRUE(pack(scene, packed)->instances[1].touchesEarlier);
}

TEST(PackedScene, IsMadeOnSeveralThreadsWhileAnotherIsRead) {
    Scene scene = twoThings();
    const PackedScenePtr first = pack(scene);
    Background<PackedScenePtr> trees([&](Progress&) { return with(Extra::Trees, first); });
    Background<PackedScenePtr> shortcuts([&](Progress&) { return with(Extra::Shortcuts, first); });
    Background<bool> rooms([&](Progress&) { return first->insideView(Up::Y).has_value(); });
    scene.materials[0].emission = vec3(1);
    const PackedScenePtr edited = pack(scene, first, {.normals = Normals::Smooth, .environment = "sky"});
    EXPECT_EQ(first->insideView(Up::Y).has_value(), rooms.take());
    EXPECT_TRUE(trees.take()->trees);
    EXPECT_FALSE(shortcuts.take()->slotOf(0).levels.empty());
    EXPECT_TRUE(edited->features.hasEmitters);
    EXPECT_FALSE(first->trees || first->features.hasEmitters);
}

TEST(PackedScene, CanBeCancelledWithinAMeshsTree) {
    const auto mesh = bumpyBall(30)->mesh;
    Progress progress;
    const CancellationScope scope(&progress);
    std::atomic<std::size_t> asked = 0;
    const auto triangleAt = [&](std::size_t i) {
        if (++asked == 100) progress.cancel();
        return TriangleCorners{mesh->corner(i, 0), mesh->corner(i, 1), mesh->corner(i, 2)};
    };
    EXPECT_THROW(buildTriangleTree(mesh->triangles.size(), triangleAt), Cancelled);
    EXPECT_LT(asked, mesh->triangles.size());
    EXPECT_THROW(pack({}), Cancelled);
}

TEST(Mipmaps, HoldNoneOfAnAtlassFillAtAnySize) {
    Random random(1);
    for (const ivec2 size : {ivec2(256, 256), ivec2(333, 217), ivec2(2100, 64)}) {
        const Rgba8 paint(90, 110, 130, 255);
        Image8 atlas(size, Rgba8(255, 0, 255, 255));
        std::string obj = "v 0 0 0\nv 1 0 0\nv 0 1 0\n";
        for (int island = 0; island < 6; ++island) {
            const ivec2 low = ivec2(dvec2(random.point(0, 1)) * dvec2(size - 40)) + 4;
            const ivec2 high = low + ivec2(random.point(8, 30));
            atlas.paste(Image8(high - low + 4, paint), {0, 0}, high - low + 4, low - 2);
            for (const ivec2 corner : {low, ivec2(high.x, low.y), high})
                obj += fmt::format("vt {} {}\n", 1.0 * corner.x / size.x, 1.0 * corner.y / size.y);
            obj += "f 1/-3 2/-2 3/-1\n";
        }
        const Mipmaps mipmaps({makeTexture("", atlas), {0, 0}, true, size, {{modelFrom(obj)->mesh, {{0, 6}}}}});
        for (std::size_t level = 2; level < mipmaps.count(); ++level) {
            for (const Rgba8 texel : mipmaps.level(level).pixels())
                ASSERT_LE(distance(vec4(texel), vec4(paint)), 1.5) << size << level;
        }
    }
}

TEST(Mipmaps, AverageAllOfATextureThatRepeats) {
    const auto stripes = makeTexture("", paint({64, 64}, [](int x, int) { return Rgba8(x < 32 ? 0 : 200); }));
    const TextureUser user{modelFrom(squareObj)->mesh, {{0, 2}}, {0.4F, 3}};
    EXPECT_EQ(Mipmaps({stripes, {0, 0}, false, {64, 64}, {user}}).level(6).at(0, 0), Rgba8(100));
}

}  // namespace
}  // namespace diptych::test
