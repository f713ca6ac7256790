#pragma once

#include <functional>
#include <future>

#include "diptych/core/parallel.hpp"

namespace diptych {

/// Work on another thread. Dropping it cancels the work, and waits until that next looks.
template <class Result>
class Background {
public:
    explicit Background(std::function<Result(Progress&)> work)
        : result_(std::async(std::launch::async, [this, work = std::move(work)] {
              const CancellationScope scope(&progress_);
              return work(progress_);
          })) {}
    Background(const Background&) = delete;
    Background& operator=(const Background&) = delete;
    ~Background() { cancel(); }

    [[nodiscard]] bool isDone(std::chrono::milliseconds wait = {}) const {
        return result_.wait_for(wait) == std::future_status::ready;
    }
    [[nodiscard]] double fraction() const { return progress_.fraction(); }
    [[nodiscard]] bool isCancelled() const { return progress_.isCancelled(); }
    void cancel() { progress_.cancel(); }
    /// Waits for the result, or throws what the work threw. Call it once.
    Result take() { return result_.get(); }

private:
    Progress progress_;
    std::future<Result> result_;
};

}  // namespace diptych
