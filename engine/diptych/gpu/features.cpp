#include "diptych/gpu/features.hpp"

#include "diptych/gpu/shader_settings.hpp"

namespace diptych {
namespace {

bool needsOcclusion(const SceneFeatures& scene, const Settings& settings) {
    const bool hasAmbient = settings.shading == Shading::Pbr ? scene.hasEnvironment : settings.ambient != vec3(0);
    return settings.pass == Pass::Occlusion ||
           (showsLight(settings) && hasAmbient && settings.shadows && settings.ambientOcclusion && settings.depthTest);
}

ViewFeatures viewFeatures(const SceneFeatures& scene, const Settings& settings, const LightList& lights) {
    const bool isRaster = settings.renderer == RendererKind::Raster;
    const bool isPath = settings.renderer == RendererKind::Path;
    const bool isRandom = isPath || (!isRaster && (settings.samples > 1 || settings.pass == Pass::Occlusion));
    ViewFeatures view{.showsColor = settings.pass == Pass::Color,
                      .showsTerms = showsTerms(settings),
                      .showsOcclusion = settings.pass == Pass::Occlusion,
                      .isRandom = isRandom,
                      .jitters = isPath || (isRandom && settings.antialias != Antialias::None),
                      .hasLens = isRandom && settings.aperture > 0 && settings.projection == Projection::Perspective,
                      .hasSection = settings.section != SectionAxis::None,
                      .blursBackground = settings.backgroundBlur > 0,
                      .reflectsEnvironment = settings.environmentReflection > 0,
                      .keepsFeatures = tracesPaths(settings) && (settings.denoise || settings.noise),
                      .hasOcclusion = isRaster && needsOcclusion(scene, settings),
                      .hasLayers = isRaster && drawsSurfaces(settings) && settings.pass == Pass::Color &&
                                   settings.depthTest && (scene.coverages & (Faint | Glassy)) != 0,
                      .tonemapKind = static_cast<int>(settings.tonemap),
                      .hasOneLight = lights.packed.size() == 1,
                      .settings = settingsConstants(settings)};
    for (const GpuLight& light : lights.packed) {
        view.lightTypes |= 1 << light.type;
        view.hasSoftLights |= light.radius > 0;
    }
    for (const LightList::Shadowed& light : lights.shadowed) view.hasFineShadowMaps |= light.windows.size() > 1;
    return view;
}

Route routeOf(const SceneFeatures& scene, const Shot& shot, bool driverIsSoftware) {
    const Settings& settings = shot.settings;
    const bool showsLines =
        settings.pass == Pass::Color || settings.pass == Pass::Albedo || settings.pass == Pass::Depth;
    const bool hasGuides =
        settings.grid || settings.axes || settings.showNormals || settings.showBvh || settings.frustumView;
    return {
        .pass = settings.pass,
        .draw = settings.draw,
        .antialias = settings.antialias,
        .detail = shot.detail,
        .keepsLinear = shot.keepsLinear,
        .testsDepth = settings.depthTest,
        .hasOverlay = showsLines && (settings.draw != Draw::Solid || hasGuides || scene.hasLinesOrPoints),
        .suitsSoftware = settings.tuning == Tuning::Software || (settings.tuning == Tuning::Auto && driverIsSoftware),
        .judgesNoise = tracesPaths(settings) && settings.noise};
}

}  // namespace

Features featuresOf(const SceneFeatures& scene, const Shot& shot, const LightList& lights, bool driverIsSoftware) {
    const Settings& settings = shot.settings;
    Features features{scene, viewFeatures(scene, settings, lights), routeOf(scene, shot, driverIsSoftware)};
    const bool isRaster = settings.renderer == RendererKind::Raster;
    // Flat and Gouraud shading need corners, so under them a sphere is its triangles.
    if (isRaster || settings.shading == Shading::Flat || settings.shading == Shading::Gouraud)
        features.scene.hasExactSpheres = false;
    if (isRaster) features.scene.stackSize = 0;
    return features;
}

std::vector<gl::Constant> constantsOf(const Features& features, const Variant& variant) {
    const SceneFeatures& scene = features.scene;
    const ViewFeatures& view = features.view;
    std::vector<gl::Constant> constants{{"hasOneInstance", scene.hasOneInstance},
                                        {"hasExactSpheres", scene.hasExactSpheres},
                                        {"hasVertexColors", scene.hasVertexColors},
                                        {"hasTies", scene.hasTies},
                                        {"hasTwins", scene.hasTwins},
                                        {"hasEmitters", scene.hasEmitters},
                                        {"stackSize", scene.stackSize},
                                        {"hasOneMaterial", scene.hasOneMaterial},
                                        {"hasGloss", scene.hasGloss},
                                        {"hasMirrors", scene.hasMirrors},
                                        {"hasGlass", scene.hasGlass},
                                        {"hasBlur", scene.hasBlur},
                                        {"hasEmission", scene.hasEmission},
                                        {"hasSeeThrough", scene.hasSeeThrough},
                                        {"mapSlots", scene.mapSlots},
                                        {"mapArrayCount", scene.mapArrayCount},
                                        {"hasSharpMaps", scene.hasSharpMaps},
                                        {"hasTiledMaps", scene.hasTiledMaps},
                                        {"hasEnvironment", scene.hasEnvironment},
                                        {"hasPanorama", scene.hasPanorama},
                                        {"hasBackdrop", scene.hasBackdrop},
                                        {"showsColor", view.showsColor},
                                        {"showsTerms", view.showsTerms},
                                        {"showsOcclusion", view.showsOcclusion},
                                        {"isRandom", view.isRandom},
                                        {"jitters", view.jitters},
                                        {"hasLens", view.hasLens},
                                        {"hasSection", view.hasSection},
                                        {"blursBackground", view.blursBackground},
                                        {"reflectsEnvironment", view.reflectsEnvironment},
                                        {"keepsFeatures", view.keepsFeatures},
                                        {"hasOcclusion", view.hasOcclusion},
                                        {"hasLayers", view.hasLayers},
                                        {"tonemapKind", view.tonemapKind},
                                        {"lightTypes", view.lightTypes},
                                        {"hasOneLight", view.hasOneLight},
                                        {"hasSoftLights", view.hasSoftLights},
                                        {"hasFineShadowMaps", view.hasFineShadowMaps},
                                        {"writesTriangles", variant.writesTriangles},
                                        {"hasNumberedCorners", variant.hasNumberedCorners},
                                        {"testsOpacity", variant.testsOpacity},
                                        {"dropsSides", variant.dropsSides},
                                        {"isLayer", variant.isLayer},
                                        {"writesDisplay", variant.writesDisplay},
                                        {"keepsLinear", variant.keepsLinear},
                                        {"isEnlarged", variant.isEnlarged},
                                        {"hasOverlay", variant.hasOverlay},
                                        {"findsFeaturesOnly", variant.findsFeaturesOnly},
                                        {"countsWork", variant.countsWork},
                                        {"logsRays", variant.logsRays},
                                        {"CLIPS", gl::Macro{view.hasSection}},
                                        {"MULTISAMPLED", gl::Macro{variant.isMultisampled}},
                                        {"PEELS", gl::Macro{variant.peels}}};
    constants.insert(constants.end(), view.settings.begin(), view.settings.end());
    return constants;
}

}  // namespace diptych
