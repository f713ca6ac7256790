#pragma once

#include <cstddef>
#include <functional>

/// Shares work out among the cores, for parallel.hpp. The thread sanitizer cannot see TBB's synchronisation, so its
/// build links plain threads in place of cores.cpp.
namespace diptych::cores {

void forRuns(std::size_t count, std::size_t grain, const std::function<void(std::size_t, std::size_t)>& work);
void both(const std::function<void()>& first, const std::function<void()>& second);

}  // namespace diptych::cores
