#include "viewer/tasks.hpp"

#include <utility>

namespace diptych {

void Tasks::add(std::function<Ending()> work) {
    waiting_.push_back(std::move(work));
    if (!running_) startNext();
}

void Tasks::collect(std::chrono::milliseconds wait) {
    if (!running_ || !running_->isDone(wait)) return;
    const auto done = std::exchange(running_, nullptr);
    startNext();
    done->take()();
}

void Tasks::startNext() {
    if (waiting_.empty()) return;
    running_ = std::make_unique<Background<Ending>>([work = std::move(waiting_.front())](Progress&) { return work(); });
    waiting_.pop_front();
}

}  // namespace diptych
