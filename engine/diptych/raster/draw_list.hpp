#pragma once

#include "diptych/gpu/frame.hpp"

namespace diptych {

/// A corner of a triangle that knows its number, since those before it may be gone.
struct NumberedCorner {
    vec3 position;
    uint triangle;
};

/// What the shaders are told of one draw; shaders/raster/draw.glsl reads it. It comes as attributes of an instance,
/// since OpenGL 4.5 has no `gl_DrawID`, and promises a vertex shader no storage block.
struct DrawRecord {
    mat4 clipFromMesh{1};
    vec4 sectionInMesh{0, 0, 0, 1};
    vec4 depthInMesh{0};
    uint instance = 0;
    uint firstTriangle = 0;  ///< gl_PrimitiveID starts from 0 in each draw.
    uint flags = 0;
    uint firstTwinBit = 0;
};

/// Composed in double precision, so that a far-off model does not shake.
DrawRecord recordOf(const Frame& frame, std::size_t instance, const dmat4& clipFromWorld);

/// How a context reads each kind of vertex, with a `DrawRecord` beside it.
struct VertexFormats {
    VertexFormats();

    gl::VertexArray vertices;
    gl::VertexArray corners;
};

/// Any number of draws, in order, that go to the GPU as one call.
class DrawList {
public:
    /// Its buffers must outlive the list.
    struct Source {
        const gl::Buffer* vertices = nullptr;
        const gl::Buffer* indices = nullptr;  ///< Without them, the vertices are drawn in turn.
        bool hasNumberedCorners = false;      ///< In place of `Vertex`.
    };

    explicit DrawList(const Source& source) : source_(source) {}

    /// `elements` counts indices, or vertices where there are none.
    void add(const DrawRecord& record, Range elements, uint firstVertex = 0);
    [[nodiscard]] bool empty() const { return records_.empty(); }

    /// Nothing may be added after the first time.
    void draw(const VertexFormats& formats, GLenum mode);

private:
    /// As glMultiDrawElementsIndirect reads it. With no indices, the record's number takes the fourth place.
    struct Command {
        uint count;
        uint instances;
        uint first;
        uint firstVertex;
        uint record;
    };

    Source source_;
    std::vector<DrawRecord> records_;
    std::vector<Command> commands_;
    gl::Buffer buffer_;  ///< The records, and then the commands.
};

}  // namespace diptych
