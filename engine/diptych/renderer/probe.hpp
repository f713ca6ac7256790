#pragma once

#include "diptych/renderer/view.hpp"

namespace diptych {

/// The surface at the centre of a pixel.
struct Pick {
    std::size_t object = 0;
    std::size_t material = 0;  ///< In `Scene::materials`.
    uint part = 0;
    std::optional<uint> triangle;  ///< An exact sphere has none.
    dvec3 position{0};
    double depth = 0;
};

/// How a renderer came to a pixel's colour.
struct Explanation {
    vec3 normal{0};
    vec2 uv{0};
    vec3 albedo{0};
    vec3 ambient{0};
    vec3 diffuse{0};
    vec3 specular{0};
};

/// Asks the GPU about single pixels, by drawing just them with the same shaders as the whole picture. It
/// waits for the answer.
class Probe {
public:
    explicit Probe(Renderer& renderer) : renderer_(renderer) {}

    /// Has a renderer with workers compile what `pick` needs, if they are idle.
    void prepare(const Settings& settings);

    /// Each looks at `pixel`, from the lower left, of the picture of `size` that the settings give.
    std::optional<Pick> pick(const Settings& settings, ivec2 size, ivec2 pixel);
    Explanation explain(const Settings& settings, ivec2 size, ivec2 pixel);
    /// The rays of the pixel's first sample; none for the rasterizer.
    std::vector<TracedRay> rays(const Settings& settings, ivec2 size, ivec2 pixel);

private:
    vec4 read(Settings settings, Pass pass, ivec2 size, ivec2 pixel);

    Renderer& renderer_;
};

}  // namespace diptych
