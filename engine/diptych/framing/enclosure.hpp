#pragma once

#include "diptych/scene/stage.hpp"

namespace diptych {

/// A coarse grid of where a stage has surfaces, to tell indoors from outdoors.
class Enclosure {
public:
    explicit Enclosure(const Stage& stage);

    /// Whether surfaces lie in at least five of the six directions along the axes from `point`.
    [[nodiscard]] bool surrounds(const dvec3& point) const;

    /// The axis direction in which `point` sees out, if it is the only one: the missing wall of a Cornell box.
    [[nodiscard]] std::optional<dvec3> onlyOpening(const dvec3& point) const;

    struct Viewpoint {
        dvec3 eye;
        dvec3 target;
    };
    /// A level view along the largest room, if there is a room.
    [[nodiscard]] std::optional<Viewpoint> insideView(Up up) const;

private:
    static constexpr int side = 64;
    /// The free cells in each direction, in the order -X, +X, -Y and so on; negative where nothing ends them.
    using Clearances = std::array<int, 6>;

    static std::size_t indexOf(ivec3 cell);
    [[nodiscard]] ivec3 cellOf(const dvec3& point) const;
    [[nodiscard]] Clearances clearances(ivec3 cell) const;
    void mark(const std::array<dvec3, 3>& triangle);

    DBox bounds_;
    dvec3 cellSize_;
    std::vector<bool> filled_;
};

}  // namespace diptych
