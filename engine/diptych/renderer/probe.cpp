#include "diptych/renderer/probe.hpp"

#include "diptych/renderer/resolve.hpp"
#include "diptych/renderer/state.hpp"

#include "diptych/prepare/shared.hpp"

namespace diptych {

namespace {

/// For one of the passes, at the very centres of the pixels.
Settings plainPass(Settings settings, Pass pass, const PackedScene& scene) {
    settings.pass = pass;
    settings.draw = Draw::Solid;
    settings.antialias = Antialias::None;
    settings.samples.reset();
    settings.grid = settings.axes = settings.showNormals = false;
    settings.showBvh.reset();
    // The path tracer finds the same surface as Whitted does, but never at the pixel's very centre.
    if (settings.renderer == RendererKind::Path) {
        settings.renderer = RendererKind::Whitted;
        settings.shading = Shading::Pbr;
    }
    // So does the rasterizer, but for exact spheres, and it has no trees to wait for.
    if (!scene.trees && !scene.features.hasExactSpheres && !showsLight(settings))
        settings.renderer = RendererKind::Raster;
    return settings;
}

}  // namespace

void Probe::prepare(const Settings& settings) {
    RendererState& state = renderer_.state();
    const Shot shot = resolveShot(state.packed(), plainPass(settings, Pass::Object, state.packed()), {});
    if (shot.settings.renderer == RendererKind::Raster || state.packed().trees)
        state.rehearsals.isReady(state.frameOf(shot), Rehearsals::Urgency::Foreseen);
}

vec4 Probe::read(Settings settings, Pass pass, ivec2 size, ivec2 pixel) {
    settings = plainPass(settings, pass, renderer_.state().packed());
    // The rasterizer's ambient occlusion looks at the pixels around.
    const bool looksAround =
        settings.renderer == RendererKind::Raster && (pass == Pass::Ambient || pass == Pass::Specular);
    // Otherwise three pixels a side, since a driver may compile anew for an image whose side is a power of two.
    const ivec2 start = looksAround ? max(pixel - occlusionReach, 0) / 8 * 8 : max(min(pixel, size - 3), 0);
    View view(renderer_);
    view.set(settings, {size, start, min(pixel + 1 + (looksAround ? occlusionReach : 2), size) - start});
    view.advance();
    return view.readLinear(pixel - start);
}

std::optional<Pick> Probe::pick(const Settings& settings, ivec2 size, ivec2 pixel) {
    const vec4 object = read(settings, Pass::Object, size, pixel);
    if (object.x < 1) return std::nullopt;
    Pick result{.object = static_cast<std::size_t>(object.x) - 1,
                .material = static_cast<std::size_t>(read(settings, Pass::Material, size, pixel).x) - 1,
                .depth = read(settings, Pass::Depth, size, pixel).x};
    // From the depth, since the position pass has only floats for what may be survey coordinates.
    const Camera camera = resolveShot(renderer_.state().packed(), settings, {size}).camera;
    const Camera::Ray ray = camera.rayAt((dvec2(pixel) + 0.5) / dvec2(size) * 2.0 - 1.0);
    result.position = ray.origin + result.depth * ray.direction;

    const uvec3 halves(read(settings, Pass::Triangle, size, pixel));
    const uint number = halves.y << 16U | halves.z;
    if (number == 0) return result;
    result.triangle = number - 1;
    const Mesh& mesh = *std::ranges::find(renderer_.stage().instances, result.object, &Instance::object)->mesh;
    const auto section =
        std::ranges::lower_bound(mesh.sections, number, {}, [](const Section& s) { return s.triangles.end(); });
    if (section != mesh.sections.end()) result.part = section->part;
    return result;
}

Explanation Probe::explain(const Settings& settings, ivec2 size, ivec2 pixel) {
    const auto value = [&](Pass pass) { return read(settings, pass, size, pixel); };
    return {value(Pass::Normal),  value(Pass::Uv),      value(Pass::Albedo),
            value(Pass::Ambient), value(Pass::Diffuse), value(Pass::Specular)};
}

std::vector<TracedRay> Probe::rays(const Settings& settings, ivec2 size, ivec2 pixel) {
    View view(renderer_);
    view.set(settings, {size, pixel, {1, 1}});
    return view.logRays();
}

}  // namespace diptych
