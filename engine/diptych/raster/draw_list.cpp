#include "diptych/raster/draw_list.hpp"

namespace diptych {
namespace {

constexpr uint vertexBinding = 0;
constexpr uint recordBinding = 1;

void setAttribute(const gl::VertexArray& array, uint attribute, uint binding, int size, GLenum type,
                  std::size_t offset) {
    if (type == GL_UNSIGNED_INT) {
        glVertexArrayAttribIFormat(array.id(), attribute, size, type, static_cast<GLuint>(offset));
    } else {
        glVertexArrayAttribFormat(array.id(), attribute, size, type, type == GL_FLOAT ? GL_FALSE : GL_TRUE,
                                  static_cast<GLuint>(offset));
    }
    glVertexArrayAttribBinding(array.id(), attribute, binding);
    glEnableVertexArrayAttrib(array.id(), attribute);
}

}  // namespace

VertexFormats::VertexFormats() {
    setAttribute(vertices, 0, vertexBinding, 3, GL_FLOAT, offsetof(Vertex, position));
    setAttribute(vertices, 1, vertexBinding, 2, GL_FLOAT, offsetof(Vertex, uv));
    setAttribute(vertices, 2, vertexBinding, 4, GL_UNSIGNED_BYTE, offsetof(Vertex, color));
    setAttribute(vertices, 3, vertexBinding, 1, GL_UNSIGNED_INT, offsetof(Vertex, material));
    // The triangle's number takes the material's attribute, which an opaque draw does not need.
    setAttribute(corners, 0, vertexBinding, 3, GL_FLOAT, offsetof(NumberedCorner, position));
    setAttribute(corners, 3, vertexBinding, 1, GL_UNSIGNED_INT, offsetof(NumberedCorner, triangle));
    for (const gl::VertexArray* array : {&vertices, &corners}) {
        constexpr uint rows = sizeof(DrawRecord) / sizeof(vec4);
        for (uint row = 0; row < rows; ++row)
            setAttribute(*array, 4 + row, recordBinding, 4, row + 1 < rows ? GL_FLOAT : GL_UNSIGNED_INT,
                         row * sizeof(vec4));
        glVertexArrayBindingDivisor(array->id(), recordBinding, 1);
    }
}

DrawRecord recordOf(const Frame& frame, std::size_t instance, const dmat4& clipFromWorld) {
    const dmat4& worldFromMesh = frame.stage().instances[instance].worldFromMesh;
    return {.clipFromMesh = clipFromWorld * worldFromMesh,
            .sectionInMesh = frame.sectionPlane() * worldFromMesh,
            .depthInMesh = frame.camera().depthRow() * worldFromMesh,
            .instance = static_cast<uint>(instance),
            .flags = frame.packed().instanceTable[instance].flags,
            .firstTwinBit = frame.packed().slotOf(instance).firstTwinBit};
}

void DrawList::add(const DrawRecord& record, Range elements, uint firstVertex) {
    const auto number = static_cast<uint>(records_.size());
    commands_.push_back({elements.count, 1, elements.first, source_.indices != nullptr ? firstVertex : number, number});
    records_.push_back(record);
}

void DrawList::draw(const VertexFormats& formats, GLenum mode) {
    if (empty()) return;
    const std::size_t recordBytes = records_.size() * sizeof(DrawRecord);
    if (buffer_.id() == 0) {
        buffer_ = gl::Buffer(recordBytes + commands_.size() * sizeof(Command));
        buffer_.write<DrawRecord>(0, records_);
        buffer_.write(recordBytes, std::as_bytes(std::span(commands_)));
    }
    const gl::VertexArray& array = source_.hasNumberedCorners ? formats.corners : formats.vertices;
    const std::array buffers{source_.vertices->id(), buffer_.id()};
    const std::array<GLintptr, 2> offsets{};
    const std::array<GLsizei, 2> strides{
        static_cast<GLsizei>(source_.hasNumberedCorners ? sizeof(NumberedCorner) : sizeof(Vertex)), sizeof(DrawRecord)};
    glVertexArrayVertexBuffers(array.id(), vertexBinding, 2, buffers.data(), offsets.data(), strides.data());
    array.bind();
    glBindBuffer(GL_DRAW_INDIRECT_BUFFER, buffer_.id());
    // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes the offset as a pointer.
    const auto* const first = reinterpret_cast<const void*>(recordBytes);
    const auto count = static_cast<GLsizei>(commands_.size());
    if (source_.indices == nullptr) return glMultiDrawArraysIndirect(mode, first, count, sizeof(Command));
    glVertexArrayElementBuffer(array.id(), source_.indices->id());
    glMultiDrawElementsIndirect(mode, GL_UNSIGNED_INT, first, count, sizeof(Command));
}

}  // namespace diptych
