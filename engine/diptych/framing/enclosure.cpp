#include "diptych/framing/enclosure.hpp"

#include <cmath>

namespace diptych {
namespace {

/// Past this many triangles a cell holds so many that most can be passed over.
constexpr std::size_t enoughTriangles = 500'000;

int countOpen(std::span<const int> clearances) {
    return static_cast<int>(std::ranges::count_if(clearances, [](int cells) { return cells < 0; }));
}

}  // namespace

Enclosure::Enclosure(const Stage& stage)
    : bounds_(stage.bounds),
      cellSize_(max(stage.bounds.size(), 1e-6 * stage.radius()) / double{side}),
      filled_(std::size_t{side} * side * side) {
    std::size_t total = 0;
    for (const Instance& instance : stage.instances) total += instance.mesh->triangles.size();
    for (const Instance& instance : stage.instances) {
        // Walls have few triangles, and must keep them all.
        const std::size_t fairShare = std::max<std::size_t>(enoughTriangles / stage.instances.size(), 100);
        const auto step =
            static_cast<uint>(total < enoughTriangles ? 1 : instance.mesh->triangles.size() / fairShare + 1);
        for (const Range range : instance.triangles()) {
            for (uint i = range.first; i < range.end(); i += step) mark(instance.worldTriangle(i));
        }
    }
}

std::size_t Enclosure::indexOf(ivec3 cell) {
    return static_cast<uint>((cell.z * side + cell.y) * side + cell.x);
}

ivec3 Enclosure::cellOf(const dvec3& point) const {
    return {clamp((point - bounds_.low) / cellSize_, 0.0, side - 1.0)};
}

void Enclosure::mark(const std::array<dvec3, 3>& triangle) {
    const auto [a, b, c] = triangle;
    const auto stepsBetween = [&](const dvec3& from, const dvec3& to) {
        return static_cast<int>(1.5 * maxComponent(abs(to - from) / cellSize_)) + 1;
    };
    const int rows = std::max(stepsBetween(a, b), stepsBetween(a, c));
    for (int row = 0; row <= rows; ++row) {
        const dvec3 from = mix(a, b, static_cast<double>(row) / rows);
        const dvec3 to = mix(a, c, static_cast<double>(row) / rows);
        const int steps = stepsBetween(from, to);
        for (int i = 0; i <= steps; ++i) filled_[indexOf(cellOf(mix(from, to, static_cast<double>(i) / steps)))] = true;
    }
}

Enclosure::Clearances Enclosure::clearances(ivec3 cell) const {
    Clearances result{};
    for (uint direction = 0; direction < result.size(); ++direction) {
        const auto axis = static_cast<int>(direction / 2);
        const int step = direction % 2 == 0 ? -1 : 1;
        ivec3 at = cell;
        const auto isWithin = [&] { return at[axis] >= 0 && at[axis] < side; };
        at[axis] += step;
        while (isWithin() && !filled_[indexOf(at)]) at[axis] += step;
        result[direction] = isWithin() ? std::abs(at[axis] - cell[axis]) - 1 : -1;
    }
    return result;
}

bool Enclosure::surrounds(const dvec3& point) const {
    return bounds_.distanceTo(point) == 0 && countOpen(clearances(cellOf(point))) <= 1;
}

std::optional<dvec3> Enclosure::onlyOpening(const dvec3& point) const {
    const Clearances free = clearances(cellOf(point));
    if (countOpen(free) != 1) return std::nullopt;
    const auto direction = static_cast<int>(std::ranges::min_element(free) - free.begin());
    return dmat3(direction % 2 == 0 ? -1 : 1)[direction / 2];
}

std::optional<Enclosure::Viewpoint> Enclosure::insideView(Up up) const {
    const int vertical = up == Up::Y ? 1 : 2;
    std::optional<Viewpoint> best;
    double bestScore = 0;
    for (int index = 0; index < side * side * side; index += 3) {
        const ivec3 cell(index % side, index / side % side, index / (side * side));
        if (filled_[indexOf(cell)]) continue;
        const Clearances free = clearances(cell);
        if (countOpen(free) > 1) continue;
        const dvec3 below = max(dvec3(free[0], free[2], free[4]), 0.0) + 0.5;
        const dvec3 above = max(dvec3(free[1], free[3], free[5]), 0.0) + 0.5;
        // The product peaks in the middle of the largest room.
        const dvec3 room = below * above;
        if (const double score = room.x * room.y * room.z; score > bestScore) {
            bestScore = score;
            dvec3 lengths = (below + above) * cellSize_;
            lengths[vertical] = 0;
            const int along = maxAxis(lengths);
            dvec3 middle = bounds_.low + (dvec3(cell) + 0.5) * cellSize_;
            // Nearer the floor, the higher the room is for its width.
            const double width = lengths[3 - vertical - along];
            const double height = below[vertical] * cellSize_[vertical];
            middle[vertical] -= height - std::min(height, 0.45 * width);
            best = {middle, middle};
            best->eye[along] -= 0.8 * below[along] * cellSize_[along];
        }
    }
    return best;
}

}  // namespace diptych
