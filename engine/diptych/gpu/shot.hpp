#pragma once

#include "diptych/scene/camera.hpp"

namespace diptych {

/// Where the samples of a pixel lie, in pixels from its corner. With `msaa` it is the standard pattern of four.
std::vector<vec2> sampleOffsets(const Settings& settings);

enum class Detail {
    Full,
    Reduced,  ///< In motion: a surface may stray by half a pixel.
};

/// What to draw.
struct Shot {
    Settings settings;
    Camera camera;
    Region region;
    Camera inspected;  ///< The camera that a frustum view looks at.
    Detail detail = Detail::Full;
    bool keepsLinear = false;  ///< Someone will read the picture in linear light.

    bool operator==(const Shot&) const = default;
};

/// The path tracer's other passes come from the first hit, as Whitted's do.
inline bool tracesPaths(const Settings& settings) {
    return settings.renderer == RendererKind::Path && settings.pass == Pass::Color;
}

inline bool denoises(const Settings& settings) {
    return tracesPaths(settings) && settings.denoise;
}

inline bool showsTerms(const Settings& settings) {
    return settings.pass == Pass::Ambient || settings.pass == Pass::Diffuse || settings.pass == Pass::Specular;
}

inline bool showsLight(const Settings& settings) {
    return settings.pass == Pass::Color || showsTerms(settings);
}

inline bool drawsSurfaces(const Settings& settings) {
    return settings.draw == Draw::Solid || settings.draw == Draw::Edges;
}

}  // namespace diptych
