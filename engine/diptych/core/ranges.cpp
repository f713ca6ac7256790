#include "diptych/core/ranges.hpp"

#include <algorithm>
#include <numeric>

namespace diptych {

std::size_t countOf(std::span<const Range> ranges) {
    std::size_t count = 0;
    for (const Range range : ranges) count += range.count;
    return count;
}

std::vector<uint> numbersIn(std::span<const Range> ranges) {
    std::vector<uint> numbers(countOf(ranges));
    for (auto next = numbers.begin(); const Range range : ranges) {
        std::iota(next, next + range.count, range.first);
        next += range.count;
    }
    return numbers;
}

bool contains(std::span<const Range> ranges, uint number) {
    const auto range = std::ranges::upper_bound(ranges, number, {}, &Range::end);
    return range != ranges.end() && range->first <= number;
}

Ranges intersection(std::span<const Range> first, std::span<const Range> second) {
    Ranges common;
    for (const Range range : first) {
        for (auto other = std::ranges::upper_bound(second, range.first, {}, &Range::end);
             other != second.end() && other->first < range.end(); ++other) {
            const uint start = std::max(range.first, other->first);
            common.push_back({start, std::min(range.end(), other->end()) - start});
        }
    }
    return common;
}

Ranges difference(std::span<const Range> first, std::span<const Range> second) {
    Ranges gaps;
    uint start = 0;
    for (const Range range : second) {
        if (range.first > start) gaps.push_back({start, range.first - start});
        start = range.end();
    }
    gaps.push_back({start, std::numeric_limits<uint>::max() - start});
    return intersection(first, gaps);
}

Ranges merged(Ranges ranges, uint gap) {
    std::ranges::sort(ranges);
    Ranges result;
    for (const Range range : ranges) {
        if (result.empty() || range.first > result.back().end() + gap) {
            result.push_back(range);
        } else {
            result.back().count = std::max(result.back().end(), range.end()) - result.back().first;
        }
    }
    return result;
}

}  // namespace diptych
