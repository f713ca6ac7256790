#include "diptych/gl/commands.hpp"

namespace diptych::gl {
namespace {

constexpr std::size_t streamBytes = std::size_t{1} << 16;

}  // namespace

void Commands::set(const DrawState& state) {
    state.apply(state_);
    state_ = state;
}

void Commands::streamBlock(uint binding, std::span<const std::byte> bytes) {
    const std::size_t size = alignedForBlocks(bytes.size());
    if (streamed_ + size > stream_.bytes()) {
        // The driver keeps the full one for as long as the GPU reads it.
        stream_ = Buffer(streamBytes);
        streamed_ = 0;
    }
    stream_.write(streamed_, bytes);
    stream_.bindUniforms(binding, streamed_, size);
    streamed_ += size;
}

void Commands::drawScreen(const Program& program) const {
    program.use();
    noVertices_.bind();
    glDrawArrays(GL_TRIANGLES, 0, 3);
}

}  // namespace diptych::gl
