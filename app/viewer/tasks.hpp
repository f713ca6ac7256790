#pragma once

#include <deque>

#include "diptych/core/background.hpp"

namespace diptych {

/// Slow work that an action leaves to another thread, such as decoding or encoding an image. Tasks run one at a time,
/// so they end in the order in which they were asked for.
class Tasks {
public:
    /// What is left to do on the window's thread.
    using Ending = std::function<void()>;

    void add(std::function<Ending()> work);
    [[nodiscard]] bool isBusy() const { return running_ != nullptr; }
    /// If a task is done within `wait`, runs its ending or throws what it threw.
    void collect(std::chrono::milliseconds wait = {});

private:
    void startNext();

    std::deque<std::function<Ending()>> waiting_;
    std::unique_ptr<Background<Ending>> running_;
};

}  // namespace diptych
