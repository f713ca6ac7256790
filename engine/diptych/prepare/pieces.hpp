#pragma once

#include <memory>

#include "diptych/core/id.hpp"
#include "diptych/core/ranges.hpp"
#include "diptych/scene/stager.hpp"

namespace diptych {

/// Triangles are culled in runs of this many.
constexpr uint clusterSize = 512;

struct PackedMesh {
    Id id = newId();
    std::shared_ptr<const Mesh> source;
    std::vector<Box> clusterBounds;
};

/// The sections of a mesh that an instance draws: all, a part that was moved, or the rest. Instances share it.
struct Piece {
    Id id = newId();
    std::shared_ptr<const PackedMesh> mesh;
    Ranges sections;
    Ranges triangles;
    /// See `findTwins`. They are not looked for in a large piece whose two sides cannot differ.
    std::optional<Ranges> twins;
    Ranges twinZones;  ///< A few ranges that hold all of them.

    [[nodiscard]] const Mesh& source() const { return *mesh->source; }
    [[nodiscard]] std::span<const Range> knownTwins() const {
        return twins ? std::span(*twins) : std::span<const Range>();
    }
};
using PiecePtr = std::shared_ptr<const Piece>;

struct Pieces {
    /// Those of hidden objects too, so that showing one again costs nothing. They stay in one order.
    std::vector<PiecePtr> all;
    std::vector<uint> ofInstance;
};

/// Whether two of an instance's faces could look different where they coincide.
bool facesCanDiffer(const Instance& instance, std::span<const Material> materials);

/// Keeps those of `previous` that still serve. `stager` made the stage.
Pieces packPieces(const Stage& stage, const Stager& stager, const Pieces& previous);

}  // namespace diptych
