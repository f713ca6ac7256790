#include "support/programs.hpp"

#include "support/files.hpp"

namespace diptych::test {

Document everyFeature() {
    Document document = openDocument("showcase");
    Material mapped{.specular = vec3(0.5F), .roughness = 0.4F, .emission = vec3(1), .opacity = 0.9F};
    for (int side = 2; Map & map : mapped.maps) map.texture = makeTexture("test", Image8(ivec2(side++), Rgba8(200)));
    mapped.map(MapSlot::Diffuse).sharp = true;
    mapped.map(MapSlot::Specular).texture =
        std::make_shared<Texture>(Texture{.image = Image8({8, 4}), .tiles = ivec2(2, 1)});
    Scene& scene = document.scene;
    scene.add(Shape::Cube, mapped);
    scene.add(Shape::Sphere, {.roughness = 0.3F, .transmission = vec3(1), .emission = vec3(1)})
        .placement.transform.position = {0, 3, 0};
    scene.add(modelFrom("v 0 0 0 1 0 0\nv 1 0 0 0 1 0\nv 0 1 0 0 0 1\nf 1 2 3\nf 3 2 1\nl 1 2\np 3\n"));
    for (const LightType type : {LightType::Point, LightType::Spot, LightType::Rect})
        scene.lights.push_back({.type = type, .position = {0, 2, 1}});
    Settings& settings = document.settings;
    settings.ground = true;
    settings.aperture = 0.1;
    settings.section = SectionAxis::Z;
    settings.sectionPosition = 0.9;
    settings.headlight = 0.1;
    settings.samples = 8;
    settings.noise = 0;
    settings.resolution = {16, 16};
    return document;
}

void compileEveryProgram(Renderer& renderer) {
    Document document = everyFeature();
    using enum RendererKind;
    for (const auto& [kind, pass] : {std::pair(Raster, Pass::Color),
                                     {Raster, Pass::Overdraw},
                                     {Whitted, Pass::Color},
                                     {Whitted, Pass::Occlusion},
                                     {Path, Pass::Color}}) {
        document.settings.renderer = kind;
        document.settings.pass = pass;
        renderer.render(document.scene, document.settings);
    }
    Scene plain{.lights = {Light()}};
    plain.add(Shape::Teapot, {.specular = vec3(0.5F)});
    for (const RendererKind kind : {Whitted, Path})
        renderer.render(plain, {.renderer = kind, .samples = 1, .denoise = false, .resolution = {16, 16}});
}

}  // namespace diptych::test
