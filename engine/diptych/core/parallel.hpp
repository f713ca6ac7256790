#pragma once

#include <cstddef>
#include <functional>

#include "diptych/core/progress.hpp"

namespace diptych {

/// While it lives, the parallel work that its thread starts throws `Cancelled` soon after `progress` is cancelled. So
/// an algorithm needs no argument to be cancelled by.
class CancellationScope {
public:
    explicit CancellationScope(const Progress* progress);
    CancellationScope(const CancellationScope&) = delete;
    CancellationScope& operator=(const CancellationScope&) = delete;
    ~CancellationScope();

private:
    const Progress* outer_;
};

/// For a long loop on one core.
void stopIfCancelled();

/// Calls `work(begin, end)` on all cores for runs that cover [0, count). Runs under `grain` are not split.
void parallelRuns(std::size_t count, std::size_t grain, const std::function<void(std::size_t, std::size_t)>& work);

void parallelInvoke(const std::function<void()>& first, const std::function<void()>& second);

/// Calls `work(index)` on all cores. Give a large `grain` where one call is cheap.
template <class Work>
void parallelFor(std::size_t count, const Work& work, std::size_t grain = 1) {
    parallelRuns(count, grain, [&](std::size_t begin, std::size_t end) {
        for (std::size_t index = begin; index < end; ++index) work(index);
    });
}

/// A grain for work of a few nanoseconds an element.
constexpr std::size_t fineGrain = 8192;

}  // namespace diptych
