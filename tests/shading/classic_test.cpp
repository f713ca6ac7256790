#include <cmath>

#include "support/gpu.hpp"

namespace diptych::test {
namespace {

const dmat3 corners({-1, -1, 0}, {1.2, -0.8, 0.3}, {0, 1, -0.2});
const dmat3 normals({-0.36, -0.48, 0.8}, {0.6, 0, 0.8}, {0, 0.6, 0.8});

/// One triangle under a random camera, material and pair of lights, and the formula of docs/shading.md for it.
struct Lesson {
    Scene scene;
    Settings settings;

    explicit Lesson(Random& random) {
        scene.add(
            modelFrom("v -1 -1 0\nv 1.2 -0.8 0.3\nv 0 1 -0.2\nvn -0.36 -0.48 0.8\nvn 0.6 0 0.8\nvn 0 0.6 0.8\nf 1//1 "
                      "2//2 3//3\n"));
        scene.materials[0] = {.diffuse = random.point(0.2, 0.8),
                              .specular = random.point(0.3, 0.6),
                              .shininess = random.between(5, 60),
                              .emission = vec3(0)};
        scene.lights = {{.position = random.point(-1, 1) + dvec3(0, 0, 2), .intensity = random.point(0.5, 2)},
                        {.type = LightType::Directional,
                         .direction = random.point(-1, 1) - dvec3(0, 0, 2),
                         .intensity = random.point(0.1, 0.5)}};
        settings = {.antialias = Antialias::None,
                    .cameraPosition = random.point(-1, 1) + dvec3(0, 0, 2.5),
                    .cameraTarget = dvec3(0),
                    .fov = 60,
                    .ambient = random.point(0, 0.2),
                    .resolution = {64, 48}};
    }

    [[nodiscard]] dvec3 lit(const dvec3& position, const dvec3& normal) const {
        const Material& material = scene.materials[0];
        const dvec3 toEye = normalize(settings.cameraPosition.value() - position);
        dvec3 color = settings.ambientTerm ? settings.ambient * material.diffuse : vec3(0);
        for (const Light& light : scene.lights) {
            const dvec3 path = light.hasPosition() ? light.position - position : -normalize(light.direction);
            const dvec3 toLight = normalize(path);
            const double glint = settings.shading == Shading::Blinn ? dot(normal, normalize(toLight + toEye))
                                                                    : dot(reflect(-toLight, normal), toEye);
            const dvec3 diffuse = dvec3(material.diffuse) * (settings.diffuseTerm ? dot(normal, toLight) : 0);
            const dvec3 specular =
                dvec3(material.specular) *
                (settings.specularTerm ? std::pow(std::max(glint, 0.0), material.effectiveShininess()) : 0);
            if (dot(normal, toLight) > 0) color += dvec3(light.intensity) / dot(path, path) * (diffuse + specular);
        }
        return color;
    }

    [[nodiscard]] dvec3 expected(const dvec3& weights) const {
        if (settings.shading == Shading::Flat)
            return lit(corners * dvec3(1.0 / 3), normalize(cross(corners[1] - corners[0], corners[2] - corners[0])));
        if (settings.shading != Shading::Gouraud) return lit(corners * weights, normalize(normals * weights));
        return dmat3(lit(corners[0], normals[0]), lit(corners[1], normals[1]), lit(corners[2], normals[2])) * weights;
    }

    void expectFormula(const Image& image) const {
        const dvec3 eye = settings.cameraPosition.value();
        const dvec3 right = normalize(cross(-eye, dvec3(0, 1, 0)));
        int checked = 0;
        for (int i = 0; i < 64 * 48; ++i) {
            const dvec2 point = centerOf(image, i % 64, i / 64) * dvec2(4.0 / 3, 1) * std::tan(pi / 6);
            const dvec3 ray = -normalize(eye) + point.x * right + point.y * cross(right, -normalize(eye));
            dvec3 weights = inverse(dmat3(corners[0] - eye, corners[1] - eye, corners[2] - eye)) * ray;
            weights /= dot(weights, dvec3(1));
            if (std::abs(minComponent(weights)) < 0.01) continue;
            EXPECT_CLOSE(image.pixels()[i], minComponent(weights) > 0 ? expected(weights) : dvec3(0), 3e-3);
            if (testing::Test::HasFailure()) return;
            checked += minComponent(weights) > 0 ? 1 : 0;
        }
        EXPECT_GT(checked, 200);
    }
};

TEST(Classic, EachShadingFollowsItsFormulaInBothRenderers) {
    Random random(1);
    for (int round = 0; round < 24; ++round) {
        Lesson lesson(random);
        lesson.settings.renderer = directRenderers.at(round % 2);
        lesson.settings.shading = static_cast<Shading>(1 + round / 2 % 4);
        lesson.settings.ambientTerm = round / 4 != 2;
        lesson.settings.diffuseTerm = round / 4 != 3;
        lesson.settings.specularTerm = round / 4 != 4;
        SCOPED_TRACE(round);
        lesson.expectFormula(render(lesson.scene, lesson.settings));
    }
}

TEST(Classic, TheTermPassesAddUpToTheColour) {
    Random random(2);
    Lesson lesson(random);
    lesson.settings.shading = Shading::Blinn;
    for (const RendererKind kind : directRenderers) {
        lesson.settings.renderer = kind;
        Image sum({64, 48});
        for (const Pass pass : {Pass::Ambient, Pass::Diffuse, Pass::Specular}) {
            lesson.settings.pass = pass;
            const Image term = render(lesson.scene, lesson.settings);
            EXPECT_GT(meanOf(term).g, 1e-4);
            std::ranges::transform(sum.pixels(), term.pixels(), sum.pixels().begin(), std::plus());
        }
        lesson.expectFormula(sum);
    }
}

/// What a white square shows at its centre.
double centerUnder(const std::vector<Light>& lights, RendererKind kind, double headlight = 0) {
    Scene scene{.lights = lights};
    addSquare(scene, {.diffuse = vec3(1)});
    Settings settings = frontView(1);
    settings.renderer = kind;
    settings.orthoHeight = 1e-3;
    settings.headlight = headlight;
    if (kind == RendererKind::Path) settings.samples = 512;
    return render(scene, settings).at(0, 0).g;
}

TEST(Lights, ShareOneUnitInEveryRenderer) {
    const dvec3 down(0, 0, -1);
    // A spot whose edge, at 40 degrees, and core, at 20, put this point halfway between them.
    const double halfway = std::acos((std::cos(glm::radians(40.0)) + std::cos(glm::radians(20.0))) / 2);
    // The form factor of a 2 by 2 square at distance 1, from its axis.
    const double formFactor = 4 / pi * std::sqrt(0.5) * std::atan(std::sqrt(0.5));
    const Light dark{.type = LightType::Rect, .position = {0, 0, 1}, .direction = -down};
    const std::vector<std::pair<Light, double>> cases{
        {frontLight(), 1},
        {{.position = {0, 0, 2}}, 0.25},
        {{.type = LightType::Spot,
          .position = {0, 0, 1},
          .direction = {std::sin(halfway), 0, -std::cos(halfway)},
          .angle = 40,
          .softness = 0.5},
         0.5},
        {{.type = LightType::Rect, .position = {0, 0, 1}, .direction = down, .size = {2, 2}}, formFactor},
    };
    for (const RendererKind kind : allRenderers) {
        // With one of every kind in the scene, they all run one compiled shader.
        const auto among = [&](Light light) {
            return std::vector<Light>{light,
                                      dark,
                                      {.position = {0, 0, -1}},
                                      {.type = LightType::Directional, .direction = -down},
                                      {.type = LightType::Spot, .position = {0, 0, 1}}};
        };
        for (const auto& [light, expected] : cases)
            EXPECT_NEAR(centerUnder(among(light), kind), expected, 0.01) << static_cast<int>(light.type);
        EXPECT_NEAR(centerUnder({}, kind, 0.5), 0.5, 1e-3);
    }
}

TEST(Lights, TwoHundredAddUp) {
    Random random(3);
    std::vector<Light> lights(200);
    double expected = 0;
    for (Light& light : lights) {
        light.position = random.point(-3, 3) + dvec3(0, 0, 5);
        expected += light.position.z / std::pow(length(light.position), 3);
    }
    for (const RendererKind kind : allRenderers) EXPECT_NEAR(centerUnder(lights, kind), expected, 0.005 * expected);
}

}  // namespace
}  // namespace diptych::test
