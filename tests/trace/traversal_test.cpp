#include <cmath>

#include "support/gpu.hpp"

namespace diptych::test {
namespace {

/// Each ray is two inputs. Returns its distance, instance and triangle, and whether an any-hit query finds something.
const std::string castSource = R"(
    #include "trace/traverse.glsl"
    vec4 run(uint index) {
        Ray ray = Ray(inputs[2U * index].xyz, inputs[2U * index + 1U].xyz, 0.0, huge, noRank);
        Hit hit = intersectScene(ray, CullNone, false);
        return vec4(isFound(hit) ? hit.distance : -1.0, hit.instance, hit.triangle, isFound(intersectScene(ray, CullNone, true)));
    }
)";

/// Tests every triangle, by solving for its barycentrics in double precision.
double bruteForce(const Stage& stage, const dvec3& origin, const dvec3& direction) {
    double nearest = 1e30;
    for (const Instance& instance : stage.instances) {
        const dvec3 o = transformPoint(inverse(instance.worldFromMesh), origin);
        const dvec3 d = inverse(dmat3(instance.worldFromMesh)) * direction;
        const double root = std::sqrt(std::pow(dot(o, d), 2) - dot(d, d) * (dot(o, o) - 1));
        for (const double t : {(-dot(o, d) - root) / dot(d, d), (-dot(o, d) + root) / dot(d, d)})
            nearest = instance.isSphere && t > 0 ? std::min(nearest, t) : nearest;
        for (std::size_t i = 0; !instance.isSphere && i < instance.mesh->triangles.size(); ++i) {
            const dvec3 a(instance.mesh->corner(i, 0));
            const dvec3 found =
                inverse(dmat3(dvec3(instance.mesh->corner(i, 1)) - a, dvec3(instance.mesh->corner(i, 2)) - a, -d)) *
                (o - a);
            if (minComponent(found) >= 0 && found.x + found.y <= 1) nearest = std::min(nearest, found.z);
        }
    }
    return nearest < 1e30 ? nearest : -1;
}

TEST(Traversal, FindsWhatBruteForceFinds) {
    Random random(1);
    std::string soup;
    for (int i = 0; i < 300; ++i) {
        const dvec3 center = random.point(-1, 1);
        const double size = std::pow(10, random.between(-2, 0));
        for (int corner = 0; corner < 3; ++corner) {
            const dvec3 p = center + size * random.direction();
            soup += fmt::format("v {} {} {}\n", p.x, p.y, p.z);
        }
        soup += "f -1 -2 -3\n";
    }
    const auto model = modelFrom(soup);
    Scene scene;
    for (int i = 0; i < 30; ++i) {
        Object& object = i % 3 == 0 ? scene.add(model) : scene.add(i % 3 == 1 ? Shape::Sphere : Shape::Cube, {});
        object.placement.transform = {random.point(-4, 4), random.point(0, 360),
                                      random.point(0.3, 1.5) * dvec3(i % 2 == 0 ? 1 : -1, 1, 1)};
    }
    std::vector<vec4> rays;
    for (int i = 0; i < 1500; ++i) {
        rays.emplace_back(random.point(-4, 4), 0);
        rays.emplace_back(i % 5 == 0 ? dmat3(i % 2 == 0 ? 1 : -1)[i % 3] : random.direction(), 0);
    }
    const std::vector<vec4> hits =
        runGlsl(scene, {.renderer = RendererKind::Whitted}, castSource, rays.size() / 2, rays);
    int found = 0;
    for (std::size_t i = 0; i < hits.size(); ++i) {
        const double expected = bruteForce(renderer().stage(), rays[2 * i], rays[2 * i + 1]);
        ASSERT_NEAR(hits[i].x, expected, 2e-4) << "ray " << i;
        ASSERT_EQ(hits[i].w, expected > 0 ? 1 : 0);
        found += expected > 0 ? 1 : 0;
    }
    EXPECT_GT(found, 300);
}

TEST(Traversal, NoRayLeaksThroughAClosedMeshAtItsCornersOrEdges) {
    Random random(2);
    Scene scene;
    scene.add(bumpyBall(12)).placement.transform = {.rotation = {10, 20, 30}, .scale = {1, 2, 0.7}};
    renderer().setScene(scene, {});
    const Instance instance = renderer().stage().instances[0];
    std::vector<vec4> rays;
    for (std::size_t i = 0; i < 12 * instance.mesh->triangles.size(); ++i) {
        const auto [a, b, c] = instance.worldTriangle(i / 12);
        const vec3 origin = random.point(-0.3, 0.3);
        rays.emplace_back(origin, 0);
        rays.emplace_back(normalize(mix(a, i % 2 == 0 ? b : c, i % 3 == 0 ? 0 : random.between(0, 1)) - dvec3(origin)),
                          0);
    }
    const std::vector<vec4> hits =
        runGlsl(scene, {.renderer = RendererKind::Whitted}, castSource, rays.size() / 2, rays);
    EXPECT_EQ(std::ranges::count_if(hits, [](vec4 hit) { return hit.x < 0 || hit.w == 0; }), 0);
}

TEST(Traversal, NoLightLeaksIntoAClosedBox) {
    for (const double size : {1e-3, 1e4}) {
        Scene scene{.lights = {{.type = LightType::Directional, .direction = {1, -2, 0.5}, .intensity = vec3(100)}}};
        scene.add(Shape::Cube, {.diffuse = vec3(1)}).placement.transform = {.rotation = {10, 20, 30},
                                                                            .scale = dvec3(size)};
        const Settings settings{.renderer = RendererKind::Path,
                                .samples = 16,
                                .bounces = 32,
                                .denoise = false,
                                .cameraPosition = dvec3(0.1 * size),
                                .fov = 100,
                                .environment = "100",
                                .resolution = {64, 64}};
        EXPECT_EQ(meanOf(render(scene, settings)), dvec3(0));
    }
}

TraceWork workOf(const Scene& scene, const Settings& settings) {
    renderer().setScene(scene, settings);
    View view(renderer());
    view.set(settings, {settings.resolution});
    return view.countWork();
}

/// A thicket of long, crossing slats around a dense ball, in a closed white room.
Scene thicket() {
    Random random(3);
    std::string obj;
    for (int i = 0; i < 1500; ++i) {
        const dvec3 a = random.point(-3, 3);
        for (const dvec3& p : {a, a + 3.0 * random.direction(), a + 0.1 * random.direction()})
            obj += fmt::format("v {} {} {}\n", p.x, p.y, p.z);
        obj += "f -1 -2 -3\n";
    }
    Scene scene{.lights = {{.position = {0, 2, 0}}, {.position = {2, 0, 0}}}};
    scene.add(modelFrom(obj));
    scene.add(bumpyBall(32));
    scene.add(Shape::Cube, {}).placement.transform.scale = dvec3(8);
    for (Material& material : scene.materials) material.diffuse = vec3(1);
    return scene;
}

TEST(Traversal, CostsNoMoreThanItDoesNowAndNoneIsCutShortAtThirtyTwoBounces) {
    const Settings settings{.renderer = RendererKind::Path,
                            .bounces = 32,
                            .denoise = false,
                            .cameraPosition = dvec3(0, 0, 3.5),
                            .resolution = {64, 64}};
    const TraceWork work = workOf(thicket(), settings);
    EXPECT_EQ(work.unfinished, 0U);
    EXPECT_GT(work.rays, 40U * 64 * 64);
    EXPECT_LT(static_cast<double>(work.nodes) / work.rays, 31.5);
    EXPECT_LT(static_cast<double>(work.triangles) / work.rays, 46.5);
}

}  // namespace
}  // namespace diptych::test
