#include "cli/self_test.hpp"

#include <cmath>

#include "common/comparison.hpp"

namespace diptych {
namespace {

template <class Holds>
double shareOf(const Image& image, const Holds& holds) {
    double count = 0;
    for (int y = 0; y < image.height(); ++y) {
        for (int x = 0; x < image.width(); ++x) count += holds(x, y) ? 1 : 0;
    }
    return count / static_cast<double>(image.pixels().size());
}

Verdict rasterAgainstTraced(Renderer& renderer) {
    Document document = openDocument("teapot");
    Settings& raster = document.settings;
    raster.resolution = {256, 192};
    raster.antialias = Antialias::None;
    Settings traced;
    applyStep(ComparisonStep::Matched, raster, traced);
    const Image left = renderer.renderLinear(document.scene, raster);
    const Image right = renderer.renderLinear(document.scene, traced);
    const double agreed = shareOf(left, [&](int x, int y) { return distance(left.at(x, y), right.at(x, y)) < 0.01F; });
    const bool showsTeapot = luminance(left.at(128, 80)) > luminance(left.at(0, 80)) + 0.05F;
    return {agreed > 0.995 && showsTeapot, fmt::format("{:.2f}% of pixels agree", 100 * agreed)};
}

Verdict furnace(Renderer& renderer) {
    Scene scene;
    scene.add(Shape::Sphere, {.diffuse = vec3(1), .roughness = 0.7F, .metallic = 1});
    const Settings settings{.renderer = RendererKind::Path,
                            .denoise = false,
                            .projection = Projection::Orthographic,
                            .orthoHeight = 1.3,
                            .environment = "1",
                            .resolution = {48, 48}};
    const Image image = renderer.renderLinear(scene, settings);
    double mean = 0;
    for (const vec4& pixel : image.pixels()) mean += pixel.g / static_cast<double>(image.pixels().size());
    return {std::abs(mean - 1) < 0.01, fmt::format("white metal shows {:.4f} of 1", mean)};
}

/// From the middle of a closed mesh, whose edges lie along the rows and columns of pixels.
Verdict watertightness(Renderer& renderer) {
    auto model = std::make_shared<Model>(
        Model{.mesh = std::make_shared<Mesh>(makeShape(Shape::Sphere, 24)), .materials = {Material()}});
    Scene scene;
    scene.add(model);
    Settings settings{.renderer = RendererKind::Whitted,
                      .pass = Pass::Depth,
                      .antialias = Antialias::None,
                      .cameraPosition = dvec3(0),
                      .fov = 120,
                      .resolution = {301, 301}};
    double leaks = 0;
    for (int direction = 0; direction < 6; ++direction) {
        settings.cameraTarget = dmat3(direction < 3 ? 1 : -1)[direction % 3];
        const Image depth = renderer.renderLinear(scene, settings);
        leaks += shareOf(depth, [&](int x, int y) { return depth.at(x, y).x <= 0; }) * 301 * 301;
    }
    return {leaks == 0, fmt::format("{:.0f} of {} rays leak", leaks, 6 * 301 * 301)};
}

/// One pixel for each, so that the rays that run together all want different textures.
Verdict manyTextures(Renderer& renderer) {
    constexpr ivec2 grid(20, 15);
    const auto colorAt = [](int x, int y) { return Rgba8(12 * x + 10, 16 * y + 10, (x * 7 + y * 13) % 16 * 16, 255); };
    Scene scene;
    for (int index = 0; index < grid.x * grid.y; ++index) {
        const ivec2 cell(index % grid.x, index / grid.x);
        Material material{.diffuse = vec3(1)};
        material.map(MapSlot::Diffuse).texture =
            makeTexture("", Image8({4 << index % 6, 3 + index % 5 * 9}, colorAt(cell.x, cell.y)));
        scene.add(Shape::Plane, material).placement.transform = {.position = dvec3(cell, 0), .rotation = {90, 0, 0}};
    }
    Settings settings{.pass = Pass::Albedo,
                      .antialias = Antialias::None,
                      .projection = Projection::Orthographic,
                      .azimuth = 0,
                      .elevation = 0,
                      .orthoHeight = grid.y,
                      .resolution = grid};
    double right = 0;
    for (const RendererKind kind : {RendererKind::Raster, RendererKind::Whitted}) {
        settings.renderer = kind;
        const Image image = renderer.renderLinear(scene, settings);
        right +=
            shareOf(image,
                    [&](int x, int y) {
                        return distance(srgbFromLinear(image.at(x, y)), vec3(unitFromBytes(colorAt(x, y)))) < 0.02F;
                    }) /
            2;
    }
    return {right == 1, fmt::format("{:.1f}% of {} are right", 100 * right, grid.x * grid.y)};
}

Verdict raysASecond(Renderer& renderer) {
    Document document = openDocument("teapot");
    Settings& settings = document.settings;
    settings.renderer = RendererKind::Path;
    settings.denoise = false;
    settings.samples = 4;
    renderer.setScene(document.scene, settings);
    View view(renderer);
    view.set(settings, {driverInfo().isSoftware ? ivec2(320, 240) : ivec2(1920, 1440)});
    view.advance();
    const double milliseconds = view.status().frameMilliseconds;
    const TraceWork work = view.countWork();
    return {work.rays > 0 && work.unfinished == 0,
            fmt::format("{:.1f} million on the path-traced teapot; {} cut short",
                        static_cast<double>(work.rays) / milliseconds / 1000, work.unfinished)};
}

}  // namespace

std::span<const SelfTest> selfTests() {
    static constexpr auto tests = std::to_array<SelfTest>({{"raster against traced", rasterAgainstTraced},
                                                           {"furnace", furnace},
                                                           {"watertightness", watertightness},
                                                           {"many textures", manyTextures},
                                                           {"rays a second", raysASecond}});
    return tests;
}

}  // namespace diptych
