// Stands in for core/cores.cpp under the thread sanitizer. Each half of the work gets a thread.
#include <future>

#include <tbb/global_control.h>

#include "diptych/core/cores.hpp"

namespace diptych::cores {
namespace {

// The OBJ reader's pipeline still runs on TBB, whose hand-overs the sanitizer cannot see.
const tbb::global_control oneThread(tbb::global_control::max_allowed_parallelism, 1);

}  // namespace

void both(const std::function<void()>& first, const std::function<void()>& second) {
    std::future<void> other = std::async(std::launch::async, first);
    second();
    other.get();
}

void forRuns(std::size_t count, std::size_t grain, const std::function<void(std::size_t, std::size_t)>& work) {
    if (count > grain) return both([&] { work(0, count / 2); }, [&] { work(count / 2, count); });
    if (count > 0) work(0, count);
}

}  // namespace diptych::cores
