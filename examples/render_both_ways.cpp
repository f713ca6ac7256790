// Loads a model and draws it with the rasterizer and the path tracer: render_both_ways FILE
#include <cstdio>
#include <diptych/diptych.hpp>

int main(int argc, char** argv) try {
    const diptych::HeadlessContext context;
    diptych::Renderer renderer;
    auto [scene, settings] = diptych::openDocument(argc > 1 ? argv[1] : "teapot");
    settings.resolution = {320, 240};
    settings.samples = 8;

    settings.renderer = diptych::RendererKind::Raster;
    diptych::writeImage("raster.png", renderer.render(scene, settings));
    settings.renderer = diptych::RendererKind::Path;
    diptych::writeImage("traced.png", renderer.render(scene, settings));
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
