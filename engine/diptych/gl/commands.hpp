#pragma once

#include "diptych/gl/program.hpp"
#include "diptych/gl/state.hpp"
#include "diptych/gl/state_guard.hpp"

namespace diptych::gl {

/// What passes need of one context to record their work.
class Commands {
public:
    /// The engine works only within one of these, and leaves the caller's state as it found it.
    class Scope {
    public:
        explicit Scope(Commands& commands) { commands.state_.reset(); }

    private:
        StateGuard guard_;
    };

    void set(const DrawState& state);

    /// Fills a uniform block for the next pass. It goes to memory that no earlier pass reads, so that nothing waits.
    template <class Block>
    void setBlock(uint binding, const Block& block) {
        streamBlock(binding, std::as_bytes(std::span(&block, 1)));
    }

    /// Runs a fragment shader over the viewport.
    void drawScreen(const Program& program) const;

private:
    void streamBlock(uint binding, std::span<const std::byte> bytes);

    std::optional<DrawState> state_;
    Buffer stream_;
    std::size_t streamed_ = 0;
    VertexArray noVertices_;
};

}  // namespace diptych::gl
