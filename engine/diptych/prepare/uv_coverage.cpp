#include "diptych/prepare/uv_coverage.hpp"

#include <atomic>

#include "diptych/core/parallel.hpp"

namespace diptych {
namespace {

/// Unwrappers let coordinates stray past an atlas's edge by rounding.
constexpr float overhang = 1e-3F;
/// Faces that add up to more than this many times the texture share it as a pattern, not as an atlas.
constexpr float mostOverlap = 4;

using Corners = std::array<vec2, 3>;

Corners cornersOf(const TextureUser& user, std::size_t triangle) {
    const auto corner = [&](int i) {
        return user.mesh->vertices[user.mesh->triangles[triangle][i]].uv * user.scale + user.offset;
    };
    return {corner(0), corner(1), corner(2)};
}

bool isWithin(const Corners& corners) {
    return std::ranges::all_of(corners,
                               [](vec2 uv) { return all(lessThanEqual(abs(uv - 0.5F), vec2(0.5F + overhang))); });
}

float doubledArea(vec2 a, vec2 b, vec2 c) {
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

/// Marks the cells whose centres a triangle covers, and the one that holds its middle, however small it is.
void mark(Corners corners, UvCoverage& coverage) {
    const ivec2 last = coverage.size() - 1;
    const auto set = [&](ivec2 cell) {
        std::atomic_ref(coverage.at(cell.x, cell.y)).store(255, std::memory_order_relaxed);
    };
    for (vec2& corner : corners) corner = corner * vec2(coverage.size()) - 0.5F;
    auto [a, b, c] = corners;
    set(clamp(ivec2((a + b + c) / 3.0F + 0.5F), ivec2(0), last));
    if (doubledArea(a, b, c) < 0) std::swap(b, c);
    const ivec2 low = max(ivec2(ceil(min(a, min(b, c)))), 0);
    const ivec2 high = min(ivec2(floor(max(a, max(b, c)))), last);
    for (int y = low.y; y <= high.y; ++y) {
        // The row's span lies to the left of all three edges.
        vec2 span(low.x, high.x);
        for (const auto& [from, to] : {std::pair(a, b), {b, c}, {c, a}}) {
            if (from.y == to.y) continue;
            const float x = glm::mix(from.x, to.x, (static_cast<float>(y) - from.y) / (to.y - from.y));
            span = to.y < from.y ? vec2(std::max(span.x, x), span.y) : vec2(span.x, std::min(span.y, x));
        }
        if (span.x > span.y) continue;
        for (auto x = static_cast<int>(std::ceil(span.x)); x <= static_cast<int>(span.y); ++x) set({x, y});
    }
}

}  // namespace

std::optional<UvCoverage> findUvCoverage(std::span<const TextureUser> users, ivec2 size, bool isTile) {
    UvCoverage coverage(size);
    std::atomic<bool> isRepeated = false;
    std::atomic<float> area = 0;
    const auto markRun = [&](const TextureUser& user, std::size_t begin, std::size_t end) {
        float ownArea = 0;
        for (std::size_t triangle = begin; triangle < end && !isRepeated; ++triangle) {
            const Corners corners = cornersOf(user, triangle);
            if (!isWithin(corners)) {
                if (!isTile) isRepeated = true;
                continue;
            }
            mark(corners, coverage);
            ownArea += std::abs(doubledArea(corners[0], corners[1], corners[2])) / 2;
            if (area + ownArea > mostOverlap) isRepeated = true;
        }
        area += ownArea;
    };
    for (const TextureUser& user : users) {
        for (const Range range : user.triangles) {
            parallelRuns(range.count, 1024, [&](std::size_t begin, std::size_t end) {
                markRun(user, range.first + begin, range.first + end);
            });
        }
    }
    const auto cells = coverage.pixels();
    if (isRepeated || area == 0 || std::ranges::find(cells, 0) == cells.end()) return std::nullopt;
    return coverage;
}

}  // namespace diptych
