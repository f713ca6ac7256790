#include "diptych/settings/table.hpp"

#include "diptych/core/error.hpp"
#include "diptych/core/limits.hpp"
#include "diptych/core/strings.hpp"

namespace diptych {
namespace {

using S = Settings;
using Whole = Number<int>;
using Real = Number<double>;
using AutoWhole = Number<std::optional<int>>;
using AutoReal = Number<std::optional<double>>;
using enum Restarts;

constexpr double farthest = limits::coordinate;

constexpr SettingGroup method{"Method", Scope::Pane};
constexpr SettingGroup effects{"Effects", Scope::Pane};
constexpr SettingGroup tracing{"Tracing", Scope::Pane};
constexpr SettingGroup pipeline{"Pipeline", Scope::Pane};
constexpr SettingGroup texturing{"Textures", Scope::Pane};
constexpr SettingGroup guides{"Guides", Scope::Pane};
constexpr SettingGroup camera{"Camera", Scope::Camera};
constexpr SettingGroup geometry{"Geometry", Scope::Scene};
constexpr SettingGroup lighting{"Lighting", Scope::Scene};
constexpr SettingGroup output{"Output", Scope::Scene};

// clang-format off
std::vector<Setting> makeTable() {
    return {
        {"renderer", &method, Choice(&S::renderer, {"raster", "whitted", "path"}), Shaders,
         "The rasterizer, the classic recursive ray tracer, or the path tracer."},
        {"shading", &method, Choice(&S::shading, {"pbr", "flat", "gouraud", "phong", "blinn"}), Shaders,
         "How a surface answers light. The path tracer always uses pbr."},
        {"pass", &method, Choice(&S::pass, {"color", "albedo", "normal", "face-normal", "depth", "position", "uv",
                                            "material", "object", "triangle", "ambient", "diffuse", "specular",
                                            "occlusion", "overdraw", "cost"}), Tracing,
         "The finished colour, or one of the quantities behind it."},
        {"draw", &method, Choice(&S::draw, {"solid", "edges", "hidden-line", "wireframe", "points"}), Tracing,
         "Surfaces, the file's polygon edges, or vertices."},
        {"antialias", &method, Choice(&S::antialias, {"msaa", "ssaa", "none"}), Tracing,
         "Four coverage samples a pixel, full supersampling, or one sample at the pixel's centre."},
        {"supersampling", &method, Whole{&S::supersampling, 2, 4}, Tracing,
         "Samples along each side of a pixel under ssaa."},

        {"shadows", &effects, &S::shadows, Shaders,
         "Shadow maps in the rasterizer, shadow rays in the tracers."},
        {"ambient-occlusion", &effects, &S::ambientOcclusion, Tracing,
         "While shadows are on, the rasterizer darkens ambient and environment light in creases."},
        {"reflections", &effects, &S::reflections, Tracing,
         "Whitted mirrors show the scene; otherwise only the environment, as in the rasterizer."},
        {"refraction", &effects, &S::refraction, Tracing,
         "Glass bends rays; otherwise they go straight through, as in the rasterizer."},
        {"ground", &effects, &S::ground, Shaders,
         "An invisible floor under the scene that shows only the shadows that fall on it."},
        {"ambient-term", &effects, &S::ambientTerm, Tracing,
         "Ambient light in the classic shadings; diffuse environment light under pbr, outside the path tracer."},
        {"diffuse-term", &effects, &S::diffuseTerm, Tracing, "Diffuse reflection of the lights."},
        {"specular-term", &effects, &S::specularTerm, Tracing, "Highlights."},

        {"samples", &tracing, AutoWhole{&S::samples, 1, 1 << 20, 4096}, Tracing,
         "Samples a pixel. Auto is 64 for path (1024 in the viewer) and follows antialias for whitted. "
         "Giving whitted more than one makes area shadows soft, rough mirrors blurry and the lens work."},
        {"bounces", &tracing, Whole{&S::bounces, 0, 64, 32}, Tracing,
         "How often a ray may scatter; 0 is direct light only."},
        {"threshold", &tracing, Real{&S::threshold, 0, 1, 0.2}, Tracing,
         "Whitted drops a ray that would add less than this share to its pixel."},
        {"denoise", &tracing, &S::denoise, Shaders,
         "Filters path-traced noise, less as samples gather. Off leaves the plain unbiased mean."},
        {"light-sampling", &tracing, &S::lightSampling, Shaders,
         "Paths aim at emitters and the environment. Off converges to the same picture, more slowly."},
        {"seed", &tracing, Whole{&S::seed, 0, 2147483647, 100}, Tracing,
         "The same seed gives the same picture on the same driver."},
        {"time", &tracing, AutoReal{&S::time, 0, 1e6, 120}, Nothing,
         "Stops tracing after this many seconds. Without samples it lifts the limit on them."},
        {"noise", &tracing, AutoReal{&S::noise, 0, 1, 0.1}, Tracing,
         "Stops the path tracer when pixels' relative standard error, as a root mean square, falls to this. "
         "Without samples it lifts the limit on them."},

        {"cull", &pipeline, Choice(&S::cull, {"none", "back", "front"}), Shaders,
         "Hides faces by their winding; anticlockwise is front. Applies to camera rays too."},
        {"depth-test", &pipeline, &S::depthTest, Tracing,
         "The rasterizer's z-buffer. Without it the last triangle drawn wins."},
        {"backface-tint", &pipeline, &S::backfaceTint, Tracing, "Paints back faces red, to find holes and flips."},
        {"point-size", &pipeline, Real{&S::pointSize, 1, 32, 12}, Tracing, "The width of points, in pixels."},
        {"tuning", &pipeline, Choice(&S::tuning, {"auto", "gpu", "software"}), Tracing,
         "Which way is taken where GPUs and software drivers are served differently. The picture is the same."},

        {"textures", &texturing, &S::textures, Tracing, "Uses the materials' maps. Cut-outs stay either way."},
        {"filter", &texturing, Choice(&S::filter, {"anisotropic", "trilinear", "bilinear", "nearest"}), Shaders,
         "How texels are blended."},
        {"wrap", &texturing, Choice(&S::wrap, {"file", "repeat", "clamp"}), Tracing,
         "What lies outside a map: as each map says, or the same for all."},
        {"uv-checker", &texturing, &S::uvChecker, Shaders, "Paints a checker of the texture coordinates."},
        {"vertex-colors", &texturing, &S::vertexColors, Tracing, "Multiplies the diffuse colour by the vertices'."},
        {"bump-strength", &texturing, Real{&S::bumpStrength, 0, 100, 4}, Tracing, "Scales all bump and normal maps."},
        {"flip-green", &texturing, &S::flipGreen, Tracing, "For normal maps made with Y down, as Direct3D has it."},

        {"grid", &guides, &S::grid, Nothing, "A grid under the scene, in a power of ten of its units."},
        {"axes", &guides, &S::axes, Nothing, "The X, Y and Z axes in red, green and blue."},
        {"show-normals", &guides, &S::showNormals, Nothing, "Vertex normals as lines."},
        {"show-bvh", &guides, AutoWhole{&S::showBvh, 0, 15, 8}, Nothing,
         "The boxes at this level of each mesh's tree. Auto shows none."},
        {"frustum-view", &guides, &S::frustumView, Shaders,
         "Looks at the camera's frustum from outside. What it clips is dark, and what it culls is red."},

        {"projection", &camera, Choice(&S::projection, {"perspective", "orthographic", "isometric", "oblique"}),
         Tracing, "Isometric looks along the nearest diagonal; oblique slants depth up and to the right."},
        {"oblique", &camera, Choice(&S::oblique, {"cabinet", "cavalier"}), Tracing,
         "Oblique depth at half or at full length."},
        {"camera-position", &camera, &S::cameraPosition, Tracing,
         "The eye, in the file's coordinates. Auto frames the scene."},
        {"camera-target", &camera, &S::cameraTarget, Tracing, "What the camera looks at. Auto is the scene's centre."},
        {"azimuth", &camera, Real{&S::azimuth, -360, 360}, Tracing,
         "Degrees from the front towards the right from which the scene is framed."},
        {"elevation", &camera, Real{&S::elevation, -90, 90}, Tracing,
         "Degrees above the horizon from which the scene is framed."},
        {"inside", &camera, &S::inside, Tracing, "Frames the scene from within its largest room."},
        {"fov", &camera, Real{&S::fov, 0.01, 179, 120}, Tracing, "The vertical field of view, in degrees."},
        {"ortho-height", &camera, AutoReal{&S::orthoHeight, 1e-12, farthest}, Tracing,
         "The height of a parallel view, in scene units. Auto matches fov at the target."},
        {"near", &camera, AutoReal{&S::nearPlane, 0, farthest}, Tracing,
         "Cuts what is nearer along the view axis. Auto cuts nothing."},
        {"far", &camera, AutoReal{&S::farPlane, 1e-12, farthest}, Tracing,
         "Cuts what is farther along the view axis. Auto cuts nothing."},
        {"aperture", &camera, Real{&S::aperture, 0, farthest}, Tracing,
         "The lens's diameter in scene units, for depth of field in the tracers."},
        {"focus-distance", &camera, AutoReal{&S::focusDistance, 1e-12, farthest}, Tracing,
         "The depth that is sharp. Auto is the target's."},

        {"up", &geometry, Choice(&S::up, {"y", "z"}), Tracing,
         "The model's vertical axis, for the camera, ground, environment and key light."},
        {"left-handed", &geometry, &S::leftHanded, Tracing, "Mirrors objects that were made in left-handed space."},
        {"normals", &geometry, Choice(&S::normals, {"file", "smooth", "faceted"}), Tracing,
         "As the file gives them, smoothed up to crease-angle, or one for each face."},
        {"crease-angle", &geometry, Real{&S::creaseAngle, 0, 180}, Tracing,
         "With smooth normals, edges sharper than this many degrees stay sharp."},
        {"detail", &geometry, Whole{&S::detail, 1, 64}, Tracing,
         "Segments along a teapot patch, and along an eighth of a sphere's equator."},
        {"section", &geometry, Choice(&S::section, {"none", "x", "y", "z"}), Tracing,
         "Cuts the scene open with a plane across this axis."},
        {"section-position", &geometry, Real{&S::sectionPosition, 0, 1}, Tracing,
         "Where the section plane lies, from one end of the scene to the other."},
        {"section-flip", &geometry, &S::sectionFlip, Tracing, "Keeps the upper side of the section plane instead."},

        {"environment", &lighting, &S::environment, Tracing,
         "none, studio, sky, an r,g,b radiance, a panorama file, or a folder of six cube faces."},
        {"environment-strength", &lighting, Real{&S::environmentStrength, 0, 1e6, 4}, Tracing,
         "Multiplies the environment."},
        {"environment-rotation", &lighting, Real{&S::environmentRotation, -360, 360}, Tracing,
         "Turns the environment about the vertical, in degrees."},
        {"environment-reflection", &lighting, Real{&S::environmentReflection, 0, 100, 2}, Tracing,
         "The classic shadings add this much of specular times the environment in the mirror direction."},
        {"background-blur", &lighting, Real{&S::backgroundBlur, 0, 1}, Tracing,
         "Blurs the environment where the camera sees it directly."},
        {"ambient", &lighting, &S::ambient, Tracing, "Ambient light, for the four classic shadings."},
        {"key-light", &lighting, Real{&S::keyLight, 0, 1e6, 4}, Tracing, "The intensity of the rig's directional light."},
        {"key-azimuth", &lighting, Real{&S::keyAzimuth, -360, 360}, Tracing,
         "The key light's direction, in degrees from the front towards the right."},
        {"key-elevation", &lighting, Real{&S::keyElevation, -90, 90}, Tracing,
         "The key light's height above the horizon, in degrees."},
        {"headlight", &lighting, Real{&S::headlight, 0, 1e6, 4}, Tracing,
         "The intensity of a light at the eye that does not fade with distance."},
        {"indoor-light", &lighting, Real{&S::indoorLight, 0, 1e6, 4}, Tracing,
         "More headlight, for as long as the scene encloses the camera."},

        {"resolution", &output, &S::resolution, Nothing, "The size of saved pictures, as WIDTHxHEIGHT."},
        {"exposure", &output, Real{&S::exposure, -30, 30, 6}, Nothing, "Brightens or darkens, in stops."},
        {"tonemap", &output, Choice(&S::tonemap, {"natural", "neutral", "aces", "agx", "none"}), Nothing,
         "How linear light is fitted to the screen. Natural changes only highlights; neutral is Khronos's, which also "
         "darkens every colour by what a glossy surface reflects."},
        {"transparent", &output, &S::transparent, Tracing,
         "Leaves the background out, keeping the ground's shadows; PNG and EXR files get alpha."},
    };
}
// clang-format on

}  // namespace

std::span<const Setting> settingTable() {
    static const std::vector<Setting> table = makeTable();
    return table;
}

const Setting& findSetting(std::string_view name) {
    std::vector<std::string_view> names;
    for (const Setting& setting : settingTable()) {
        if (setting.name == name) return setting;
        names.push_back(setting.name);
    }
    throw Error("unknown setting {}; the nearest is '{}'", quote(name), nearestWord(name, names));
}

}  // namespace diptych
