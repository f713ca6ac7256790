#include "diptych/gl/queries.hpp"

#include "diptych/gl/program.hpp"

namespace diptych::gl {

bool Query::isAnswered() const {
    GLuint isAvailable = GL_FALSE;
    glGetQueryObjectuiv(id_, GL_QUERY_RESULT_AVAILABLE, &isAvailable);
    return isAvailable != GL_FALSE;
}

GLuint64 Query::answer() const {
    GLuint64 value = 0;
    glGetQueryObjectui64v(id_, GL_QUERY_RESULT, &value);
    return value;
}

// Stamps, since a query of elapsed time cannot lie within the caller's own, and llvmpipe's leaves dispatches out.
void Timers::stamp() {
    glQueryCounter(stamps_.emplace_back(GL_TIMESTAMP).id(), GL_TIMESTAMP);
}

void Timers::begin() {
    // A span that an error left open.
    if (stamps_.size() % 2 != 0) stamps_.pop_back();
    stamp();
    glMemoryBarrier(Shaders | Copies);
}

void Timers::end(int tag) {
    stamp();
    tags_.push_back(tag);
    glFlush();
}

std::optional<Timers::Span> Timers::collect(Waits waits) {
    if (tags_.empty()) return std::nullopt;
    if (waits == Waits::No && !(stamps_[1].isAnswered() && stamps_[0].isAnswered())) return std::nullopt;
    const auto nanoseconds = static_cast<GLint64>(stamps_[1].answer() - stamps_[0].answer());
    const Span span{tags_.front(), static_cast<double>(std::max<GLint64>(nanoseconds, 0)) / 1e6};
    stamps_.pop_front();
    stamps_.pop_front();
    tags_.pop_front();
    return span;
}

Download::Download(const Texture& texture)
    : buffer_(Buffer::forReading(sizeof(Rgba8) * static_cast<std::size_t>(texture.size().x * texture.size().y))) {
    glBindBuffer(GL_PIXEL_PACK_BUFFER, buffer_.id());
    glGetTextureImage(texture.id(), 0, GL_RGBA, GL_UNSIGNED_BYTE, static_cast<GLsizei>(buffer_.bytes()), nullptr);
    glBindBuffer(GL_PIXEL_PACK_BUFFER, 0);
    setFence();
}

Download::Download(const Buffer& buffer) : buffer_(Buffer::forReading(buffer.bytes())) {
    glCopyNamedBufferSubData(buffer.id(), buffer_.id(), 0, 0, static_cast<GLsizeiptr>(buffer.bytes()));
    setFence();
}

void Download::setFence() {
    fence_.reset(glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0));
    glFlush();
}

bool Download::hasArrived() const {
    return glClientWaitSync(fence_.get(), 0, 0) != GL_TIMEOUT_EXPIRED;
}

}  // namespace diptych::gl
