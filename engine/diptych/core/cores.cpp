#include "diptych/core/cores.hpp"

#include <tbb/parallel_for.h>
#include <tbb/parallel_invoke.h>

namespace diptych::cores {

void forRuns(std::size_t count, std::size_t grain, const std::function<void(std::size_t, std::size_t)>& work) {
    using Run = tbb::blocked_range<std::size_t>;
    tbb::parallel_for(Run(0, count, grain), [&](const Run& run) { work(run.begin(), run.end()); });
}

void both(const std::function<void()>& first, const std::function<void()>& second) {
    tbb::parallel_invoke(first, second);
}

}  // namespace diptych::cores
