#pragma once

#include <span>
#include <vector>

#include "diptych/core/math.hpp"

/// Sets of numbers, as ranges that are in order and do not overlap.
namespace diptych {

using Ranges = std::vector<Range>;

std::size_t countOf(std::span<const Range> ranges);
std::vector<uint> numbersIn(std::span<const Range> ranges);
bool contains(std::span<const Range> ranges, uint number);

Ranges intersection(std::span<const Range> first, std::span<const Range> second);
Ranges difference(std::span<const Range> first, std::span<const Range> second);

/// Joins ranges that are no more than `gap` apart. They may come in any order, and overlap.
Ranges merged(Ranges ranges, uint gap = 0);

}  // namespace diptych
