#pragma once

#include <deque>

#include "diptych/core/background.hpp"
#include "diptych/gl/context.hpp"
#include "diptych/gpu/frame.hpp"

namespace diptych {

/// Gets frames ready in the background. Linking a program is not enough, since drivers finish compiling it when it
/// first meets its textures and targets. So the frame's own passes run, on a few pixels, in another context.
class Rehearsals {
public:
    enum class Urgency { Needed, Foreseen };

    /// Without a `context`, every frame counts as ready, and compiles as it is drawn.
    explicit Rehearsals(std::unique_ptr<SharedContext> context) : context_(std::move(context)) {}

    /// Whether one like `frame` has been rehearsed. If not, it will be, provided that it is asked for again. Throws
    /// what its rehearsal threw.
    bool isReady(const Frame& frame, Urgency urgency);

    [[nodiscard]] bool areInBackground() const { return context_ != nullptr; }
    /// Takes in one that has ended. Returns whether one is still going on.
    bool update();

private:
    /// All that the driver's compiled code and the shaders' tables depend on.
    struct Key {
        Features features;
        Id shaders;
        std::weak_ptr<const GpuEnvironment> environment;
        std::vector<gl::Texture::Layout> arrays;

        bool operator==(const Key& other) const;
    };
    struct Outcome {
        Key key;
        std::exception_ptr failure;
    };

    std::unique_ptr<SharedContext> context_;
    std::deque<Outcome> outcomes_;
    std::optional<Key> running_;
    std::unique_ptr<Background<void>> job_;
    bool isAnyNeeded_ = false;  ///< Since the last one started.
};

}  // namespace diptych
