#pragma once

#include <gmock/gmock.h>

#include "diptych/diptych.hpp"
#include "support/files.hpp"

namespace diptych::test {

/// One renderer for all tests, in a context whose debug output fails the running test on any OpenGL error.
Renderer& renderer();

/// Another, that uploads and compiles in the background as the viewer's does.
std::unique_ptr<Renderer> rendererWithWorkers();

Image render(const Scene& scene, const Settings& settings);

inline constexpr std::array directRenderers{RendererKind::Raster, RendererKind::Whitted};
inline constexpr std::array allRenderers{RendererKind::Raster, RendererKind::Whitted, RendererKind::Path};

/// Looks down -Z, without perspective, at the square from -1 to 1, with one plain sample for each pixel.
Settings frontView(int pixels = 64);
/// The pixel of such a view that holds the point.
vec4 at(const Image& image, double x, double y);
/// The point at the centre of a pixel of such a view.
dvec2 centerOf(const Image& image, int x, int y);

dvec3 meanOf(const Image& image);
double rootMeanSquare(const Image& a, const Image& b);
/// The share of pixels in which the two differ by more than `tolerance`.
double shareDiffering(const Image& a, const Image& b, double tolerance);

/// Adds the square of `squareObj`.
Object& addSquare(Scene& scene, const Material& material, const Transform& transform = {});
/// A light that shines down -Z.
Light frontLight(float intensity = 1);
Material withMap(Material material, MapSlot slot, Image8 image);

/// Runs `vec4 run(uint index)` from `source` `count` times, with the shipped GLSL to include, and with the scene and
/// settings bound as for a frame. `inputs` is a `vec4 inputs[]` to it.
std::vector<vec4> runGlsl(const Scene& scene, const Settings& settings, const std::string& source, std::size_t count,
                          const std::vector<vec4>& inputs = {});

}  // namespace diptych::test
