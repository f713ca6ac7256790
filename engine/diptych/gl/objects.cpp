#include "diptych/gl/objects.hpp"

#include <array>
#include <bit>

#include "diptych/core/error.hpp"
#include "diptych/gl/state.hpp"

namespace diptych::gl {

namespace {

constexpr std::size_t placeholderBytes = 256;
/// The least that OpenGL 4.5 allows a storage block.
constexpr std::size_t guaranteedStorage = std::size_t{1} << 27;

}  // namespace

Buffer::Buffer(std::size_t bytes, const void* data) : bytes_(bytes > 0 ? bytes : placeholderBytes) {
    glCreateBuffers(1, &id_);
    glNamedBufferStorage(id_, static_cast<GLsizeiptr>(bytes_), bytes > 0 ? data : nullptr, GL_DYNAMIC_STORAGE_BIT);
    checkErrors();
    if (bytes == 0) clear();
}

Buffer Buffer::forReading(std::size_t bytes) {
    Buffer buffer;
    buffer.bytes_ = bytes;
    glCreateBuffers(1, &buffer.id_);
    glNamedBufferStorage(buffer.id_, static_cast<GLsizeiptr>(bytes), nullptr, GL_MAP_READ_BIT | GL_CLIENT_STORAGE_BIT);
    return buffer;
}

void Buffer::clear() const {
    glClearNamedBufferData(id_, GL_R32UI, GL_RED_INTEGER, GL_UNSIGNED_INT, nullptr);
}

void Buffer::bindStorage(uint binding) const {
    if (bytes_ > guaranteedStorage) {
        GLint64 most = 0;
        glGetInteger64v(GL_MAX_SHADER_STORAGE_BLOCK_SIZE, &most);
        if (std::cmp_greater(bytes_, most))
            throw Error("the scene needs a table of {} bytes, and this driver's limit is {}", bytes_, most);
    }
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, binding, id_);
}

Texture::Texture(const Layout& layout) : layout_(layout) {
    const GLenum target = layout.samples > 1  ? GL_TEXTURE_2D_MULTISAMPLE
                          : layout.layers > 0 ? GL_TEXTURE_2D_ARRAY
                                              : GL_TEXTURE_2D;
    glCreateTextures(target, 1, &id_);
    if (layout.samples > 1) {
        glTextureStorage2DMultisample(id_, layout.samples, layout.format, layout.size.x, layout.size.y, GL_TRUE);
    } else {
        if (layout.layers > 0)
            glTextureStorage3D(id_, layout.levels, layout.format, layout.size.x, layout.size.y, layout.layers);
        if (layout.layers == 0) glTextureStorage2D(id_, layout.levels, layout.format, layout.size.x, layout.size.y);
        // An integer texture is incomplete under the default filters, even for texelFetch.
        glTextureParameteri(id_, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
        glTextureParameteri(id_, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
        glTextureParameteri(id_, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
        glTextureParameteri(id_, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    }
    checkErrors();
}

Texture::Texture(GLenum format, const Buffer& buffer) : layout_{.format = format} {
    const std::size_t texels = buffer.bytes() / (format == GL_RGB32UI ? sizeof(uvec3) : sizeof(uvec4));
    if (std::cmp_greater(texels, limit(GL_MAX_TEXTURE_BUFFER_SIZE))) {
        throw Error("the scene needs a buffer of {} texels, and this driver's limit is {}", texels,
                    limit(GL_MAX_TEXTURE_BUFFER_SIZE));
    }
    glCreateTextures(GL_TEXTURE_BUFFER, 1, &id_);
    glTextureBuffer(id_, format, buffer.id());
}

Texture Texture::fromImage(const Image& image, int levels) {
    Texture texture({.size = image.size(), .levels = levels});
    texture.write(image);
    return texture;
}

void Texture::write(const Image& image) const {
    glTextureSubImage2D(id_, 0, 0, 0, image.width(), image.height(), GL_RGBA, GL_FLOAT, image.pixels().data());
}

Texture Texture::fromImage(const Image8& image) {
    Texture texture({.format = GL_RGBA8, .size = image.size()});
    glTextureSubImage2D(texture.id(), 0, 0, 0, image.width(), image.height(), GL_RGBA, GL_UNSIGNED_BYTE,
                        image.pixels().data());
    return texture;
}

void Texture::ensure(const Layout& layout) {
    if (id_ != 0 && layout == layout_) return;
    *this = Texture();
    *this = Texture(layout);
}

void Texture::copyFrom(const Texture& source, ivec2 size) {
    ensure({.format = source.layout_.format, .size = size, .samples = source.layout_.samples});
    source.copyTo(*this, size);
}

void Texture::copyTo(const Texture& target, ivec2 size) const {
    const GLenum kind = layout_.samples > 1 ? GL_TEXTURE_2D_MULTISAMPLE : GL_TEXTURE_2D;
    glCopyImageSubData(id_, kind, 0, 0, 0, 0, target.id(), kind, 0, 0, 0, 0, size.x, size.y, 1);
}

void Texture::setFiltered(GLenum wrapS, GLenum wrapT) const {
    glTextureParameteri(id_, GL_TEXTURE_MIN_FILTER, layout_.levels > 1 ? GL_LINEAR_MIPMAP_LINEAR : GL_LINEAR);
    glTextureParameteri(id_, GL_TEXTURE_MAG_FILTER, GL_LINEAR);
    glTextureParameteri(id_, GL_TEXTURE_WRAP_S, static_cast<GLint>(wrapS));
    glTextureParameteri(id_, GL_TEXTURE_WRAP_T, static_cast<GLint>(wrapT));
}

Image Texture::read(ivec2 offset, ivec2 size) const {
    Image image(size);
    glGetTextureSubImage(id_, 0, offset.x, offset.y, 0, size.x, size.y, 1, GL_RGBA, GL_FLOAT,
                         static_cast<GLsizei>(image.pixels().size_bytes()), image.pixels().data());
    // After a reset the call does nothing, and the picture would be black.
    checkAlive();
    return image;
}

Image8 Texture::readBytes() const {
    Image8 image(size());
    glGetTextureImage(id_, 0, GL_RGBA, GL_UNSIGNED_BYTE, static_cast<GLsizei>(image.pixels().size_bytes()),
                      image.pixels().data());
    checkAlive();
    return image;
}

int mipLevels(ivec2 size) {
    return static_cast<int>(std::bit_width(static_cast<uint>(std::max(size.x, size.y))));
}

void Framebuffer::drawTo(std::initializer_list<const Texture*> colors, const Texture* depth, int layer) {
    if (id_ == 0) {
        glCreateFramebuffers(1, &id_);
        glNamedFramebufferDrawBuffer(id_, GL_NONE);
    }
    std::array<Id, 2> serials{};
    std::ranges::transform(colors, serials.begin(), &Texture::serial);
    if (std::exchange(colors_, serials) != serials) {
        for (uint i = 0; i < serials.size(); ++i)
            glNamedFramebufferTexture(id_, GL_COLOR_ATTACHMENT0 + i, i < colors.size() ? std::data(colors)[i]->id() : 0,
                                      0);
        constexpr std::array<GLenum, 2> buffers{GL_COLOR_ATTACHMENT0, GL_COLOR_ATTACHMENT1};
        glNamedFramebufferDrawBuffers(id_, static_cast<GLsizei>(colors.size()), buffers.data());
    }
    if (const std::pair wanted(depth != nullptr ? depth->serial() : Id::None, layer);
        std::exchange(depth_, wanted) != wanted) {
        if (depth != nullptr && depth->layout().layers > 0) {
            glNamedFramebufferTextureLayer(id_, GL_DEPTH_ATTACHMENT, depth->id(), 0, layer);
        } else {
            glNamedFramebufferTexture(id_, GL_DEPTH_ATTACHMENT, depth != nullptr ? depth->id() : 0, 0);
        }
    }
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, id_);
    const ivec2 size = depth != nullptr ? depth->size() : (*colors.begin())->size();
    glViewport(0, 0, size.x, size.y);
}

void Framebuffer::clearColor(int attachment, const vec4& color) const {
    glClearNamedFramebufferfv(id_, GL_COLOR, attachment, &color.x);
}

void Framebuffer::clearDepth(float depth) const {
    glClearNamedFramebufferfv(id_, GL_DEPTH, 0, &depth);
}

}  // namespace diptych::gl
