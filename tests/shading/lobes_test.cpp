// Furnace and chi-square tests of the GLSL that ships.
#include <cmath>

#include "diptych/core/strings.hpp"
#include "diptych/io/image/image_file.hpp"
#include "support/gpu.hpp"

namespace diptych::test {
namespace {

constexpr ivec2 bins{16, 12};
constexpr int finePerBin = 24;
constexpr int sampleCount = 200'000;

/// inputs[0].x picks the job. 0: a sampled direction, with its weight in w. 1: the density at the points of a grid
/// over the sphere, in x.
const std::string harness = R"(
    #include "common/random.glsl"
    vec4 sampled(vec3 u);
    float densityAt(vec3 direction);
    vec4 run(uint index) {
        if (inputs[0].x == 0.0) return sampled(vec3(uvec3(hash(3U * index), hash(3U * index + 1U), hash(3U * index + 2U)) >> 8U) / 16777216.0);
        uint columns = uint(inputs[0].y);
        float z = 2.0 * (float(index / columns) + 0.5) / inputs[0].z - 1.0;
        float angle = 6.2831853 * ((float(index % columns) + 0.5) / inputs[0].y - 0.5);
        return vec4(densityAt(vec3(sqrt(1.0 - z * z) * vec2(cos(angle), sin(angle)), z)));
    }
)";

const std::string bsdfSource = harness + R"(
    #include "scene/surface.glsl"
    #include "shading/bsdf.glsl"
    Bsdf tested() {
        Material material = plainMaterial(materials[0], vec2(0.0));
        material.blur = material.roughness;
        return makeBsdf(material, vec3(0.0, 0.0, 1.0), vec3(sqrt(1.0 - square(inputs[1].x)), 0.0, inputs[1].x), inputs[1].y > 0.0, vec3(0.0));
    }
    vec4 sampled(vec3 u) {
        Scatter scatter = sampleBsdf(tested(), u.x, u.yz);
        return vec4(scatter.direction, scatter.weight.g);
    }
    float densityAt(vec3 direction) { return evaluateBsdf(tested(), direction).w; }
)";

struct Tally {
    double meanWeight = 0;
    /// How many standard deviations the chi-square statistic lies above its mean.
    double misfit = 0;
};

Tally tally(const Scene& scene, const std::string& source, const vec4& parameters,
            const std::string& environment = "none") {
    const Settings settings{.renderer = RendererKind::Path, .environment = environment};
    const ivec2 fine = bins * finePerBin;
    std::vector<double> expected(bins.x * bins.y);
    std::vector<double> seen(expected.size());
    for (int i = 0;
         const vec4& density : runGlsl(scene, settings, source, fine.x * fine.y, {vec4(1, fine, 0), parameters})) {
        expected[i / fine.x / finePerBin * bins.x + i % fine.x / finePerBin] +=
            density.x * 4 * pi / (fine.x * fine.y) * sampleCount;
        ++i;
    }
    Tally result;
    for (const vec4& sample : runGlsl(scene, settings, source, sampleCount, {vec4(0), parameters})) {
        const ivec2 bin = min(
            ivec2(dvec2(std::atan2(sample.y, sample.x) / (2 * pi) + 0.5, sample.z / 2 + 0.5) * dvec2(bins)), bins - 1);
        ++seen[bin.y * bins.x + bin.x];
        result.meanWeight += static_cast<double>(sample.w) / sampleCount;
    }
    double statistic = 0;
    double used = 0;
    for (std::size_t i = 0; i < seen.size(); ++i) {
        if (std::max(seen[i], expected[i]) < 10) continue;
        // The second term is the variance of the grid's own integral, which is coarse at a sharp edge.
        statistic +=
            std::pow(seen[i] - expected[i], 2) / (std::max(expected[i], 1.0) + std::pow(0.01 * expected[i], 2));
        ++used;
    }
    result.misfit = (statistic - used) / std::sqrt(2 * used);
    return result;
}

/// The second material turns every lobe on, so that all cases run one compiled shader.
Scene sceneOf(const Material& material) {
    Scene scene;
    scene.add(Shape::Cube, material);
    scene.add(Shape::Cube,
              {.specular = vec3(1), .roughness = 0.5F, .reflection = vec3(0.5F), .transmission = vec3(0.5F)});
    return scene;
}

TEST(Lobes, SampleTheirOwnDensityAndNeitherGainNorLoseEnergy) {
    const vec3 white(1);
    const vec3 black(0);
    for (const float roughness : {0.45F, 0.7F, 1.0F}) {
        const std::vector<Material> materials{
            {.name = "matte", .diffuse = white},
            {.name = "metal", .diffuse = white, .roughness = roughness, .metallic = 1},
            {.name = "plastic", .diffuse = white, .specular = white, .roughness = roughness},
            {.name = "mirror", .diffuse = black, .roughness = roughness, .reflection = white},
            {.name = "glass", .diffuse = black, .roughness = std::max(roughness, 0.6F), .transmission = white},
            {.name = "all",
             .diffuse = white,
             .specular = white,
             .roughness = std::max(roughness, 0.6F),
             .metallic = 0.3F,
             .reflection = vec3(0.2F),
             .transmission = vec3(0.3F)}};
        for (const Material& material : materials) {
            // At roughness 1 the density ends sharply at minus the cosine, so these lie on the grid.
            for (const vec4& view : {vec4(0.75F, 1, 0, 0), vec4(0.25F, 1, 0, 0), vec4(0.625F, 0, 0, 0)}) {
                const Tally result = tally(sceneOf(material), bsdfSource, view);
                EXPECT_NEAR(result.meanWeight, 1, 0.012) << material.name << " " << roughness << " " << view;
                EXPECT_LT(result.misfit, 4.5) << material.name << " " << roughness << " " << view;
            }
        }
    }
}

/// The same lobes through a lens that spreads a cone of about inputs[1].z around the mirror direction over half of the
/// sphere, so that the bins resolve a narrow highlight.
std::string magnified(std::string source) {
    replaceAll(source, "vec4 sampled(vec3 u) {", "vec4 plainSampled(vec3 u) {");
    replaceAll(source, "float densityAt(vec3 direction) {", "float plainDensityAt(vec3 direction) {");
    return source + R"(
        mat3 lens() { return axesAround(vec3(-sqrt(1.0 - square(inputs[1].x)), 0.0, inputs[1].x)); }
        vec4 sampled(vec3 u) {
            vec4 plain = plainSampled(u);
            vec3 local = plain.xyz * lens();
            vec2 point = local.xy / (1.0 + local.z) / inputs[1].z;
            return vec4(vec3(2.0 * point, 1.0 - dot(point, point)) / (1.0 + dot(point, point)), plain.w);
        }
        float densityAt(vec3 direction) {
            vec2 point = direction.xy / (1.0 + direction.z);
            vec2 small = point * inputs[1].z;
            vec3 local = vec3(2.0 * small, 1.0 - dot(small, small)) / (1.0 + dot(small, small));
            return plainDensityAt(lens() * local) * square(inputs[1].z * (1.0 + dot(point, point)) / (1.0 + dot(small, small)));
        }
    )";
}

TEST(Lobes, SampleTheirOwnDensityWhenNearlySmooth) {
    for (const float roughness : {0.05F, 0.1F, 0.25F}) {
        const std::vector<Material> materials{
            {.name = "metal", .diffuse = vec3(1), .roughness = roughness, .metallic = 1},
            {.name = "mirror", .diffuse = vec3(0), .roughness = roughness, .reflection = vec3(1)}};
        for (const Material& material : materials) {
            for (const float eyeCosine : {0.9F, 0.4F}) {
                const vec4 view(eyeCosine, 1, roughness * roughness, 0);
                const Tally result = tally(sceneOf(material), magnified(bsdfSource), view);
                EXPECT_NEAR(result.meanWeight, 1, 0.012) << material.name << " " << roughness << " " << eyeCosine;
                EXPECT_LT(result.misfit, 4.5) << material.name << " " << roughness << " " << eyeCosine;
            }
        }
    }
    std::string wrong = bsdfSource;
    replaceAll(wrong, "tested(), direction)", "tested(), normalize(direction + vec3(0.0, 0.001, 0.0)))");
    const Scene smooth = sceneOf({.diffuse = vec3(1), .roughness = 0.05F, .metallic = 1});
    EXPECT_GT(tally(smooth, magnified(wrong), {0.9F, 1, 0.0025F, 0}).misfit, 10) << "a twentieth of a degree shows";
}

TEST(Lobes, TheChiSquareTestNoticesAWrongDensity) {
    std::string wrong = bsdfSource;
    wrong.replace(wrong.rfind("direction).w"), 12, "normalize(direction + vec3(0.1, 0.0, 0.0))).w");
    EXPECT_GT(tally(sceneOf({}), wrong, {1, 1, 0, 0}).misfit, 10);
}

TEST(Lobes, GgxMatchesItsFormula) {
    const std::string source = R"(
        #include "shading/ggx.glsl"
        #include "shading/fresnel.glsl"
        vec4 run(uint index) {
            vec3 facet = vec3(0.6, 0.0, 0.8);
            return vec4(ggxDistribution(vec3(0.0, 0.0, 1.0), facet, 0.5), ggxVisibility(0.8, 0.6, 0.5), fresnel(0.5, 1.5), fresnel(0.7, 1.0 / 1.5));
        }
)";
    const vec4 got = runGlsl({}, {}, source, 1).front();
    const auto lambda = [](double cosine) { return (std::sqrt(1 + 0.25 * (1 / (cosine * cosine) - 1)) - 1) / 2; };
    EXPECT_NEAR(got.x, 0.25 / (pi * std::pow(0.64 * (0.25 - 1) + 1, 2)), 1e-5);
    EXPECT_NEAR(got.y, 1 / (1 + lambda(0.8) + lambda(0.6)) / (4 * 0.8 * 0.6), 1e-5);
    EXPECT_NEAR(got.z, 0.08919, 1e-5);
    EXPECT_EQ(got.w, 1) << "past the critical angle";
}

TEST(LightSampling, APanoramaIsSampledByItsOwnDensity) {
    const Folder folder;
    Image panorama({64, 32}, vec4(0.5F));
    for (int i = 0; i < 36; ++i) panorama.at(40 + i % 6, 20 + i / 6) = vec4(30);
    writeImage(folder / "sun.exr", panorama);
    const Tally result = tally({}, harness + R"(
        #include "trace/light_table.glsl"
        vec4 sampled(vec3 u) { LightSample s = sampleLightById(panoramaId(), vec3(0.0), u.xy); return vec4(s.direction, s.weight.g); }
        float densityAt(vec3 direction) { return lightDensityById(panoramaId(), direction, huge); }
    )",
                               {}, (folder / "sun.exr").string());
    const double sunAngle = 6 * 2 * pi / 64 * (std::cos(20 * pi / 32) - std::cos(26 * pi / 32));
    EXPECT_NEAR(result.meanWeight, 0.5 * 4 * pi + 29.5 * sunAngle, 0.05);
    EXPECT_LT(result.misfit, 4.5);
}

TEST(LightSampling, ARectangleIsSampledByItsOwnDensity) {
    const Scene scene{
        .lights = {{.type = LightType::Rect, .position = {0, 0, 1}, .direction = {0, 0, -1}, .size = {2, 2}}}};
    const Tally result = tally(scene, harness + R"(
        #include "scene/light_list.glsl"
        vec4 sampled(vec3 u) { LightSample s = sampleLight(lights[0], vec3(0.0), u.xy); return vec4(s.direction, s.weight.g); }
        float densityAt(vec3 direction) {
            float reach = rectangleDistance(lights[0], vec3(0.0), direction);
            return reach < huge ? rectangleDensity(lights[0], direction, reach) : 0.0;
        }
    )",
                               {});
    // It is one face of a cube around the point.
    EXPECT_NEAR(result.meanWeight, 4 * pi / 6, 0.01);
    EXPECT_LT(result.misfit, 4.5);
}

TEST(LightSampling, EmittersAreSampledByTheirOwnDensity) {
    Scene scene;
    scene.add(Shape::Cube, {.emission = vec3(2)}).placement.transform = {.position = {0.1, 0.2, 0},
                                                                         .scale = {1, 2, 1.5}};
    scene.add(Shape::Sphere, {.emission = vec3(0.5F)}).placement.transform.scale = {2, 3, 2.5};
    const Tally result = tally(scene, harness + R"(
        #include "trace/light_table.glsl"
        #include "trace/rays.glsl"
        vec4 sampled(vec3 u) { LightSample s = sampleEmitter(emitters[pickEmitter(u.x)], vec3(0.0), u.yz); return vec4(s.direction, s.weight.g); }
        float densityAt(vec3 direction) {
            Ray ray = Ray(vec3(0.0), direction, 0.0, huge, noRank);
            float sum = 0.0;
            for (int layer = 0; layer < 2; ++layer) {
                Hit hit = intersectScene(ray, CullNone, false);
                sum += emitterDensity(patchAt(hit, ray), hit.triangle, hit.instance, direction, hit.distance);
                ray = beyond(ray, hit);
            }
            return sum;
        }
    )",
                               {});
    EXPECT_NEAR(result.meanWeight, 4 * pi * 2.5, 0.15);
    EXPECT_LT(result.misfit, 4.5);
}

TEST(Sequences, EachPairOfDimensionsIsAScrambledSobolNet) {
    const std::vector<vec4> points = runGlsl({}, {}, R"(
        #include "common/random.glsl"
        vec4 run(uint index) { Sequence s = makeSequence(index, 7U); vec2 first = draw(s); return vec4(first, draw(s)); }
    )",
                                             256);
    for (int columns = 1; columns <= 256; columns *= 2) {
        std::vector<int> counts(512);
        for (const vec4& p : points) {
            for (const int pair : {0, 1})
                ++counts[256 * pair + static_cast<int>(p[2 * pair] * columns) +
                         columns * static_cast<int>(p[2 * pair + 1] * 256 / columns)];
        }
        EXPECT_THAT(counts, testing::Each(1)) << columns;
    }
}

}  // namespace
}  // namespace diptych::test
