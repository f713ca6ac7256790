#include "diptych/core/parallel.hpp"

#include <tbb/parallel_for.h>
#include <tbb/parallel_invoke.h>

#include <algorithm>
#include <utility>

namespace diptych {
namespace {

/// A loop looks this often, at least, whether it has been cancelled.
constexpr std::size_t checksInLoop = 64;

thread_local const Progress* watched = nullptr;

/// Runs `work` for the thread that watches `progress`.
template <class Work>
void runFor(const Progress* progress, const Work& work) {
    const CancellationScope scope(progress);
    stopIfCancelled();
    work();
}

}  // namespace

CancellationScope::CancellationScope(const Progress* progress) : outer_(std::exchange(watched, progress)) {}

CancellationScope::~CancellationScope() {
    watched = outer_;
}

void stopIfCancelled() {
    if (watched != nullptr && watched->isCancelled()) throw Cancelled();
}

void parallelRuns(std::size_t count, std::size_t grain, const std::function<void(std::size_t, std::size_t)>& work) {
    using Run = tbb::blocked_range<std::size_t>;
    const std::size_t longest = std::max(grain, count / checksInLoop);
    tbb::parallel_for(Run(0, count, grain), [&, progress = watched](const Run& run) {
        for (std::size_t begin = run.begin(); begin < run.end(); begin += longest)
            runFor(progress, [&] { work(begin, std::min(begin + longest, run.end())); });
    });
}

void parallelInvoke(const std::function<void()>& first, const std::function<void()>& second) {
    const Progress* const progress = watched;
    tbb::parallel_invoke([&] { runFor(progress, first); }, [&] { runFor(progress, second); });
}

}  // namespace diptych
