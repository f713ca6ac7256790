#pragma once

#include <glad/gl.h>

#include <span>
#include <utility>
#include <vector>

#include "diptych/core/id.hpp"
#include "diptych/core/image.hpp"

/// Move-only owners of OpenGL objects.
namespace diptych::gl {

/// `Destroy` is the address of one of glad's `glDelete...s` pointers.
template <auto* Destroy>
class Handle {
public:
    Handle() = default;
    explicit Handle(GLuint id) : id_(id) {}
    Handle(Handle&& other) noexcept : id_(std::exchange(other.id_, 0)) {}
    Handle& operator=(Handle&& other) noexcept {
        std::swap(id_, other.id_);
        return *this;
    }
    ~Handle() {
        if (id_ != 0) (*Destroy)(1, &id_);
    }

    [[nodiscard]] GLuint id() const { return id_; }

protected:
    GLuint id_ = 0;
};

/// OpenGL 4.5 lets a driver ask that uniform blocks start at multiples of up to this.
constexpr std::size_t alignedForBlocks(std::size_t bytes) {
    return (bytes + 255) / 256 * 256;
}

class Buffer : public Handle<&glDeleteBuffers> {
public:
    Buffer() = default;
    /// An empty one still gets some bytes, since OpenGL has no empty storage and shaders bind it all the same.
    explicit Buffer(std::size_t bytes, const void* data = nullptr);
    template <class T>
    explicit Buffer(const std::vector<T>& items) : Buffer(items.size() * sizeof(T), items.data()) {}

    /// In main memory, for the GPU to copy into. Reading any other buffer queues a copy behind all that is in flight.
    static Buffer forReading(std::size_t bytes);

    /// `first` counts items.
    template <class T>
    void write(std::size_t first, std::span<const T> items) const {
        glNamedBufferSubData(id_, static_cast<GLintptr>(first * sizeof(T)), static_cast<GLsizeiptr>(items.size_bytes()),
                             items.data());
    }
    template <class T>
    [[nodiscard]] std::vector<T> read(std::size_t count, std::size_t firstByte = 0) const {
        std::vector<T> items(count);
        glGetNamedBufferSubData(id_, static_cast<GLintptr>(firstByte), static_cast<GLsizeiptr>(count * sizeof(T)),
                                items.data());
        return items;
    }
    void clear() const;
    void bindUniforms(uint binding) const { glBindBufferBase(GL_UNIFORM_BUFFER, binding, id_); }
    void bindUniforms(uint binding, std::size_t firstByte, std::size_t bytes) const {
        glBindBufferRange(GL_UNIFORM_BUFFER, binding, id_, static_cast<GLintptr>(firstByte),
                          static_cast<GLsizeiptr>(bytes));
    }
    /// Throws if it is larger than a storage block may be.
    void bindStorage(uint binding) const;
    [[nodiscard]] std::size_t bytes() const { return bytes_; }

private:
    std::size_t bytes_ = 0;
};

class Texture : public Handle<&glDeleteTextures> {
public:
    struct Layout {
        GLenum format = GL_RGBA32F;
        ivec2 size{0};
        int samples = 1;
        int levels = 1;
        int layers = 0;  ///< Above 0 makes an array.

        bool operator==(const Layout&) const = default;
    };

    Texture() = default;
    /// It clamps at its edges and is not filtered.
    explicit Texture(const Layout& layout);
    /// A view of a buffer, as `GL_RGB32UI` or `GL_RGBA32UI`.
    Texture(GLenum format, const Buffer& buffer);
    static Texture fromImage(const Image& image, int levels = 1);
    static Texture fromImage(const Image8& image);
    void write(const Image& image) const;

    /// Allocates anew, losing the contents, only if the layout differs.
    void ensure(const Layout& layout);
    /// Makes this a copy of the lower left `size` texels of `source`.
    void copyFrom(const Texture& source, ivec2 size);
    void copyTo(const Texture& target, ivec2 size) const;
    void setFiltered(GLenum wrapS = GL_CLAMP_TO_EDGE, GLenum wrapT = GL_CLAMP_TO_EDGE) const;

    /// Unlike its OpenGL name, this is never reused.
    [[nodiscard]] Id serial() const { return serial_; }
    [[nodiscard]] const Layout& layout() const { return layout_; }
    [[nodiscard]] ivec2 size() const { return layout_.size; }
    void bind(uint unit) const { glBindTextureUnit(unit, id_); }
    void bindImage(uint unit, int level = 0) const {
        glBindImageTexture(unit, id_, level, GL_FALSE, 0, GL_READ_WRITE, layout_.format);
    }
    [[nodiscard]] Image read(ivec2 offset, ivec2 size) const;
    [[nodiscard]] Image8 readBytes() const;

private:
    Layout layout_;
    Id serial_ = newId();
};

/// The number of levels in a full chain of mipmaps.
int mipLevels(ivec2 size);

class Framebuffer : public Handle<&glDeleteFramebuffers> {
public:
    /// Binds it with these attachments, and sets the viewport to all of them. `layer` picks among an array's. It costs
    /// least where they are the same as last time.
    void drawTo(std::initializer_list<const Texture*> colors, const Texture* depth = nullptr, int layer = 0);
    void clearColor(int attachment, const vec4& color) const;
    /// 0 is far away. The draw state must write depth.
    void clearDepth(float depth = 0) const;

private:
    std::array<Id, 2> colors_{};
    std::pair<Id, int> depth_{};
};

/// A buffer that shaders fetch from as a texture, which holds more than a storage block does, and is quicker.
struct TexelBuffer {
    Buffer buffer;
    Texture texels;

    TexelBuffer(GLenum format, std::size_t bytes) : buffer(bytes), texels(format, buffer) {}
};

/// Unlike buffers and textures, framebuffers and these belong to one context.
class VertexArray : public Handle<&glDeleteVertexArrays> {
public:
    VertexArray() { glCreateVertexArrays(1, &id_); }
    void bind() const { glBindVertexArray(id_); }
};

}  // namespace diptych::gl
