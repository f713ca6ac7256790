#pragma once

#include <map>

#include "diptych/bvh/wide.hpp"
#include "diptych/geometry/detail.hpp"
#include "diptych/prepare/pieces.hpp"

namespace diptych {

/// What is slow to make and serves only some views. It is made when the first of them asks, while edits go on.
enum class Extra {
    Trees,       ///< For tracing.
    Wireframes,  ///< For drawing edges and vertices.
    Shortcuts,   ///< Levels of detail and decals, with which the rasterizer draws less.
};

/// Vertex numbers.
struct Wireframe {
    std::vector<uvec2> edges;
    std::vector<uint> corners;
};

struct Shortcuts {
    /// From fine to coarse. Only a large piece that is all of its mesh has any.
    std::vector<DetailLevel> levels;
    /// A few ranges that hold all that `findDecals` finds. They are not looked for where faces cannot differ.
    std::optional<Ranges> decalZones;
};

/// By the id of the piece.
struct Extras {
    template <class T>
    using ByPiece = std::map<Id, std::shared_ptr<const T>>;

    ByPiece<WideBvh> trees;  ///< Their order holds triangle numbers.
    ByPiece<Wireframe> wireframes;
    ByPiece<Shortcuts> shortcuts;
    double treeMilliseconds = 0;

    [[nodiscard]] bool empty() const { return trees.empty() && wireframes.empty() && shortcuts.empty(); }
    [[nodiscard]] bool has(Extra extra, Id piece) const;
    void add(const Extras& more);
    void keepOnly(std::span<const PiecePtr> pieces);
};

/// `findsDecals` is for `Extra::Shortcuts`.
Extras makeExtras(Extra extra, std::span<const PiecePtr> pieces, bool findsDecals, Progress& progress);

}  // namespace diptych
