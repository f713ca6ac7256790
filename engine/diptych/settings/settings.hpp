#pragma once

#include <optional>
#include <string>

#include "diptych/core/math.hpp"

namespace diptych {

// The table in table.cpp names each enumerator, in this order.
enum class RendererKind { Raster, Whitted, Path };
enum class Shading { Pbr, Flat, Gouraud, Phong, Blinn };
enum class Pass {
    Color,
    Albedo,
    Normal,
    FaceNormal,
    Depth,
    Position,
    Uv,
    Material,
    Object,
    Triangle,
    Ambient,
    Diffuse,
    Specular,
    Occlusion,
    Overdraw,
    Cost
};
enum class Draw { Solid, Edges, HiddenLine, Wireframe, Points };
enum class Antialias { Msaa, Ssaa, None };
enum class Cull { None, Back, Front };
enum class Projection { Perspective, Orthographic, Isometric, Oblique };
enum class Oblique { Cabinet, Cavalier };
enum class Up { Y, Z };
enum class SectionAxis { None, X, Y, Z };
enum class Normals { File, Smooth, Faceted };
enum class Filter { Anisotropic, Trilinear, Bilinear, Nearest };
enum class Wrap { File, Repeat, Clamp };
enum class Tuning { Auto, Gpu, Software };
enum class Tonemap { Natural, Neutral, Aces, Agx, None };

/// Everything that shapes a picture besides the scene. docs/settings.md describes each field.
/// These defaults are a scene file's; `openDocument` adds the lighting rig for a bare model.
struct Settings {
    RendererKind renderer = RendererKind::Raster;
    Shading shading = Shading::Pbr;
    Pass pass = Pass::Color;
    Draw draw = Draw::Solid;
    Antialias antialias = Antialias::Msaa;
    int supersampling = 2;

    bool shadows = true;
    bool ambientOcclusion = true;
    bool reflections = true;
    bool refraction = true;
    bool ground = false;
    bool ambientTerm = true;
    bool diffuseTerm = true;
    bool specularTerm = true;

    std::optional<int> samples;
    int bounces = 8;
    double threshold = 0.002;
    bool denoise = true;
    bool lightSampling = true;
    int seed = 0;
    std::optional<double> time;
    std::optional<double> noise;

    Projection projection = Projection::Perspective;
    Oblique oblique = Oblique::Cabinet;
    std::optional<dvec3> cameraPosition;
    std::optional<dvec3> cameraTarget;
    double azimuth = 30;
    double elevation = 15;
    bool inside = false;
    double fov = 35;
    std::optional<double> orthoHeight;
    std::optional<double> nearPlane;
    std::optional<double> farPlane;
    double aperture = 0;
    std::optional<double> focusDistance;

    Up up = Up::Y;
    bool leftHanded = false;
    Normals normals = Normals::File;
    double creaseAngle = 40;
    int detail = 16;
    SectionAxis section = SectionAxis::None;
    double sectionPosition = 0.5;
    bool sectionFlip = false;

    Cull cull = Cull::None;
    bool depthTest = true;
    bool backfaceTint = false;
    double pointSize = 2;
    Tuning tuning = Tuning::Auto;

    bool grid = false;
    bool axes = false;
    bool showNormals = false;
    std::optional<int> showBvh;
    bool frustumView = false;

    bool textures = true;
    Filter filter = Filter::Anisotropic;
    Wrap wrap = Wrap::File;
    bool uvChecker = false;
    bool vertexColors = true;
    double bumpStrength = 1;
    bool flipGreen = false;

    std::string environment = "none";
    double environmentStrength = 1;
    double environmentRotation = 0;
    double environmentReflection = 0;
    double backgroundBlur = 0;
    vec3 ambient{0};
    double keyLight = 0;
    double keyAzimuth = -25;
    double keyElevation = 50;
    double headlight = 0;
    double indoorLight = 0;

    ivec2 resolution{1280, 720};
    double exposure = 0;
    Tonemap tonemap = Tonemap::Natural;
    bool transparent = false;

    bool operator==(const Settings&) const = default;
};

}  // namespace diptych
