#pragma once

#include "diptych/gpu/frame.hpp"
#include "diptych/raster/sample_culling.hpp"

namespace diptych {

/// Drops the triangles of dense meshes that fall between the samples, before the driver sees them.
struct SampleCulling {
    SampleGrid grid;
    /// By instance. A second pass over the same triangles from the same place draws these again.
    std::map<std::size_t, std::vector<NumberedCorner>> kept;
};

/// What one pass over the geometry draws, and from where.
struct GeometryPass {
    dmat4 clipFromWorld{1};
    uint coverages = AnyCoverage;
    /// Above 0, an instance may be drawn at a level of detail that strays by up to this many pixels.
    double allowedPixels = 0;
    SampleCulling* culling = nullptr;
};

/// How shaders/raster/visibility.* are compiled.
struct VisibilityProgram {
    bool writesTriangles = false;
    float leastOpacity = 0;  ///< Fragments with less are dropped.
    bool peels = false;
    bool isMultisampled = false;
    const char* fragmentShader = "raster/visibility.frag";
};

/// Sets the uniforms of shaders/raster/draw.glsl, and the winding, for one instance.
void beginInstance(const Frame& frame, const gl::Program& program, const dmat4& clipFromWorld, std::size_t index);

/// Draws the triangles that may be in view, in the file's order, with the state that the caller set.
void drawTriangles(const Frame& frame, const VisibilityProgram& program, const GeometryPass& pass);

/// Draws opaque triangles with a program that never discards, which keeps early depth testing, and then the others.
void drawSolids(const Frame& frame, VisibilityProgram program, GeometryPass pass);

GLenum culledFace(const Settings& settings);

/// Moves what is in clip space towards the eye by this share of its distance or, in a parallel view, of the depth
/// range.
dmat4 nudge(const Camera& camera, double share);

/// Whether the driver has the multisampled integer textures that MSAA needs; OpenGL 4.5 does not promise them.
bool canMultisample();

}  // namespace diptych
