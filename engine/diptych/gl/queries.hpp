#pragma once

#include <deque>
#include <memory>
#include <optional>

#include "diptych/gl/objects.hpp"

/// What the GPU is asked now and answers later.
namespace diptych::gl {

enum class Waits : bool { No, Yes };

class Query : public Handle<&glDeleteQueries> {
public:
    explicit Query(GLenum target) { glCreateQueries(target, 1, &id_); }

    [[nodiscard]] bool isAnswered() const;
    /// Waits, unless it is answered.
    [[nodiscard]] GLuint64 answer() const;
};

/// Times spans of work by the GPU's own clock. The CPU's would charge a pass with the wait for the screen's refresh.
class Timers {
public:
    struct Span {
        int tag = 0;  ///< What `end` was given.
        double milliseconds = 0;
    };

    /// Work before it is done with its images and buffers before work after it starts.
    void begin();
    /// Also sends the work on its way.
    void end(int tag);
    /// The oldest span, if the GPU has got past it.
    std::optional<Span> collect(Waits waits);

    /// The tags of the spans that have not been collected.
    [[nodiscard]] const std::deque<int>& inFlight() const { return tags_; }

private:
    void stamp();

    std::deque<Query> stamps_;
    std::deque<int> tags_;
};

/// A copy of something on the GPU, on its way back.
class Download {
public:
    /// Of RGBA8 texels.
    explicit Download(const Texture& texture);
    /// Shaders that wrote it must have named `Copies` as their readers.
    explicit Download(const Buffer& buffer);

    [[nodiscard]] bool hasArrived() const;
    /// Waits, unless it has arrived.
    template <class T>
    void copyTo(std::span<T> items) const {
        glGetNamedBufferSubData(buffer_.id(), 0, static_cast<GLsizeiptr>(items.size_bytes()), items.data());
    }

private:
    void setFence();

    Buffer buffer_;
    std::unique_ptr<std::remove_pointer_t<GLsync>, PFNGLDELETESYNCPROC> fence_{nullptr, glDeleteSync};
};

}  // namespace diptych::gl
