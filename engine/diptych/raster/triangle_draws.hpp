#pragma once

#include "diptych/raster/sample_culling.hpp"
#include "diptych/raster/selection.hpp"

namespace diptych {

/// With `Route::suitsSoftware`: drops the triangles that fall between the samples before the driver sees them.
struct Thinning {
    SampleGrid grid;
    /// By instance and triangles. A second pass over the same ones from the same place draws these again.
    std::map<std::pair<std::size_t, Ranges>, std::pair<gl::Buffer, uint>> kept;
};

/// One pass over the geometry, which may be drawn any number of times. That takes two calls at most, and one more
/// for each mesh that is thinned.
class TriangleDraws {
public:
    enum class Order {
        Any,  ///< Then triangles that are never discarded go first, with a program that keeps early depth testing.
        File,
    };
    struct Options {
        Order order = Order::Any;
        float leastOpacity = 0.5F;  ///< Fragments with less are dropped.
        bool hasSides = true;       ///< Culled faces and the backs of twins are left out.
        Thinning* thinning = nullptr;
        vec2 sampleOffset{0.5F};  ///< For a fragment shader that shades: where in the pixel it is run.
    };

    TriangleDraws(const Frame& frame, const Selection& selection, const Options& options);

    /// It fills in the culling and clipping of `state`, and the tests of `variant`.
    void draw(const VertexFormats& formats, gl::DrawState state, Variant variant,
              const char* fragmentFile = "raster/visibility.frag");

private:
    enum class Kind { Plain, Tested, Thinned };
    struct Batch {
        Kind kind;
        DrawList list;
    };

    void add(const Selected& selected, DrawRecord record);
    void addIndexed(Kind kind, std::span<const Range> triangles, DrawRecord record);
    void addThinned(const Ranges& triangles, const DrawRecord& record);

    const Frame& frame_;
    Selection selection_;
    Options options_;
    GLenum culledFace_ = GL_NONE;
    bool shaderCulls_ = false;
    bool dropsSides_ = false;
    bool testsOpacity_ = false;
    std::vector<Batch> batches_;
};

}  // namespace diptych
