#pragma once

#include "diptych/gl/shader_library.hpp"
#include "diptych/gpu/light_list.hpp"
#include "diptych/prepare/features.hpp"

namespace diptych {

/// What a shot asks of the shaders.
struct ViewFeatures {
    bool showsColor = false;
    bool showsTerms = false;
    bool showsOcclusion = false;
    bool isRandom = false;
    bool jitters = false;
    bool hasLens = false;
    bool hasSection = false;
    bool blursBackground = false;
    bool reflectsEnvironment = false;
    bool keepsFeatures = false;  ///< The path tracer fills the denoiser's images.
    bool hasOcclusion = false;   ///< The rasterizer looks for ambient occlusion.
    bool hasLayers = false;      ///< It peels see-through surfaces.
    int tonemapKind = 0;
    int lightTypes = 0;  ///< A bit for each.
    bool hasOneLight = false;
    bool hasSoftLights = false;
    bool hasFineShadowMaps = false;
    std::vector<gl::Constant> settings;  ///< Those that are compiled in.

    bool operator==(const ViewFeatures&) const = default;
};

/// What decides, besides the features, which passes run and with what state.
struct Route {
    Pass pass = Pass::Color;
    Draw draw = Draw::Solid;
    Antialias antialias = Antialias::None;
    Detail detail = Detail::Full;
    bool keepsLinear = false;
    bool testsDepth = true;
    bool hasOverlay = false;
    bool suitsSoftware = false;  ///< By the `tuning` setting.
    bool judgesNoise = false;

    bool operator==(const Route&) const = default;
};

/// All that a frame's programs follow from. It is known before anything is drawn.
struct Features {
    SceneFeatures scene;
    ViewFeatures view;
    Route route;

    bool operator==(const Features&) const = default;
};

/// How the programs of one frame differ from each other.
struct Variant {
    bool isMultisampled = false;
    // Drawing triangles
    bool writesTriangles = false;
    bool hasNumberedCorners = false;
    bool testsOpacity = false;
    bool dropsSides = false;
    bool peels = false;
    // Shading and finishing
    bool isLayer = false;
    bool writesDisplay = false;
    bool keepsLinear = false;
    bool isEnlarged = false;
    bool hasOverlay = false;
    // Tracing
    bool findsFeaturesOnly = false;
    bool countsWork = false;
    bool logsRays = false;
};

Features featuresOf(const SceneFeatures& scene, const Shot& shot, const LightList& lights, bool driverIsSoftware);

/// All of them, under the names that shaders know.
std::vector<gl::Constant> constantsOf(const Features& features, const Variant& variant);

}  // namespace diptych
