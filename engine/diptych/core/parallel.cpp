#include "diptych/core/parallel.hpp"

#include <algorithm>
#include <utility>

#include "diptych/core/cores.hpp"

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
    const std::size_t longest = std::max(grain, count / checksInLoop);
    cores::forRuns(count, grain, [&, progress = watched](std::size_t first, std::size_t end) {
        for (std::size_t begin = first; begin < end; begin += longest)
            runFor(progress, [&] { work(begin, std::min(begin + longest, end)); });
    });
}

void parallelInvoke(const std::function<void()>& first, const std::function<void()>& second) {
    const Progress* const progress = watched;
    cores::both([&] { runFor(progress, first); }, [&] { runFor(progress, second); });
}

}  // namespace diptych
