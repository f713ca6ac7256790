#include "diptych/raster/sample_culling.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "diptych/core/parallel.hpp"

namespace diptych {
namespace {

/// In pixels: twice what snapping to a grid of 1/256 can move a corner by.
constexpr float slack = 1.0F / 256;
/// Pixel coordinates are kept in whole steps of this, above a margin that makes them positive.
constexpr int stepsPerPixel = 1024;
constexpr int margin = 1 << 14;
constexpr int unknown = -1;
constexpr uint runLength = 1U << 14U;

/// In steps; `unknown` where it is behind the eye or far out of view.
ivec2 project(const vec3& position, const mat4& clipFromMesh, vec2 halfSize) {
    const vec4 clip = clipFromMesh * vec4(position, 1);
    const vec2 pixel = (vec2(clip) / clip.w + 1.0F) * halfSize;
    const bool isInRange = clip.w > 0 && std::abs(pixel.x) < margin && std::abs(pixel.y) < margin;
    if (!isInRange) return ivec2(unknown);
    return ivec2(pixel * float{stepsPerPixel}) + margin * stepsPerPixel;
}

bool mayCover(ivec2 a, ivec2 b, ivec2 c, ivec2 offset) {
    constexpr auto slackSteps = static_cast<int>(slack * stepsPerPixel) + 1;
    const ivec2 low = min(a, min(b, c));
    if (low.x == unknown) return true;
    // The first and last samples within the triangle's box.
    const ivec2 first = (low - offset - slackSteps + stepsPerPixel - 1) / stepsPerPixel;
    const ivec2 last = (max(a, max(b, c)) - offset + slackSteps) / stepsPerPixel;
    if (((last.x - first.x) | (last.y - first.y)) < 0) return false;
    if (first != last) return true;

    const ivec2 sample = first * stepsPerPixel + offset;
    const auto edge = [&](ivec2 from, ivec2 to) {
        const ivec2 p = from - sample;
        const ivec2 q = to - sample;
        return ivec2(p.x * q.y - p.y * q.x,
                     slackSteps * (std::abs(p.x) + std::abs(p.y) + std::abs(q.x) + std::abs(q.y) + 2 * slackSteps));
    };
    const ivec2 u = edge(a, b);
    const ivec2 v = edge(b, c);
    const ivec2 w = edge(c, a);
    return std::min({u.x + u.y, v.x + v.y, w.x + w.y}) >= 0 || std::max({u.x - u.y, v.x - v.y, w.x - w.y}) <= 0;
}

}  // namespace

std::vector<NumberedCorner> trianglesOnSamples(const Mesh& mesh, std::span<const Range> ranges,
                                               const mat4& clipFromMesh, const SampleGrid& grid) {
    std::vector<ivec2> points(mesh.vertices.size());
    parallelFor(
        points.size(),
        [&](std::size_t i) { points[i] = project(mesh.vertices[i].position, clipFromMesh, vec2(grid.size) / 2.0F); },
        fineGrain);
    std::vector<ivec2> offsets(grid.offsets.size());
    std::ranges::transform(grid.offsets, offsets.begin(),
                           [](vec2 offset) { return ivec2(offset * float{stepsPerPixel}); });

    struct Run {
        Range triangles;
        std::vector<uint> kept;
        std::size_t keptBefore = 0;
    };
    std::vector<Run> runs;
    for (const Range range : ranges) {
        for (uint first = range.first; first < range.end(); first += runLength)
            runs.push_back({{first, std::min(runLength, range.end() - first)}});
    }
    parallelFor(runs.size(), [&](std::size_t index) {
        Run& run = runs[index];
        for (uint triangle = run.triangles.first; triangle < run.triangles.end(); ++triangle) {
            const uvec3 corners = mesh.triangles[triangle];
            const auto covers = [&](ivec2 offset) {
                return mayCover(points[corners.x], points[corners.y], points[corners.z], offset);
            };
            if (std::ranges::any_of(offsets, covers)) run.kept.push_back(triangle);
        }
    });

    std::size_t total = 0;
    for (Run& run : runs) run.keptBefore = std::exchange(total, total + run.kept.size());
    std::vector<NumberedCorner> result(3 * total);
    parallelFor(runs.size(), [&](std::size_t index) {
        std::size_t out = 3 * runs[index].keptBefore;
        for (const uint triangle : runs[index].kept) {
            for (int corner = 0; corner < 3; ++corner) result[out++] = {mesh.corner(triangle, corner), triangle};
        }
    });
    return result;
}

}  // namespace diptych
