#include "diptych/prepare/extras.hpp"

#include "diptych/bvh/triangles.hpp"
#include "diptych/core/parallel.hpp"
#include "diptych/core/stopwatch.hpp"
#include "diptych/geometry/decals.hpp"
#include "diptych/geometry/topology.hpp"

namespace diptych {
namespace {

/// Smaller meshes draw quickly enough as they are.
constexpr std::size_t fewestToSimplify = 16'000;
/// Drawing this many triangles again costs less than another draw would.
constexpr uint decalZoneGap = 64;

WideBvh buildTree(const Piece& piece) {
    const Mesh& mesh = piece.source();
    const std::vector<uint> numbers = numbersIn(piece.triangles);
    WideBvh tree = buildTriangleTree(numbers.size(), [&](std::size_t i) {
        return TriangleCorners{mesh.corner(numbers[i], 0), mesh.corner(numbers[i], 1), mesh.corner(numbers[i], 2)};
    });
    for (uint& item : tree.order) item = numbers[item];
    return tree;
}

Wireframe buildWireframe(const Piece& piece) {
    const Mesh& mesh = piece.source();
    Wireframe wireframe{.edges = polygonEdges(mesh, piece.triangles)};
    std::vector<bool> isListed(mesh.vertices.size());
    for (const Range range : piece.triangles) {
        for (std::size_t corner = 3 * std::size_t{range.first}; corner < 3 * std::size_t{range.end()}; ++corner) {
            const uint vertex = mesh.vertexAt(corner);
            if (!isListed[vertex]) wireframe.corners.push_back(vertex);
            isListed[vertex] = true;
        }
    }
    return wireframe;
}

Shortcuts findShortcuts(const Piece& piece, bool findsDecals, Progress& progress) {
    const Mesh& mesh = piece.source();
    const std::size_t count = countOf(piece.triangles);
    Shortcuts shortcuts;
    // A simpler triangle does not know whether it has a twin, so a model that is built of twins keeps its own.
    if (count == mesh.triangles.size() && count >= fewestToSimplify && countOf(piece.knownTwins()) <= count / 100)
        shortcuts.levels = buildDetailLevels(mesh, progress);
    if (findsDecals) shortcuts.decalZones = merged(findDecals(mesh, piece.triangles, piece.knownTwins()), decalZoneGap);
    return shortcuts;
}

template <class T, class Make>
void fill(Extras::ByPiece<T>& made, std::span<const PiecePtr> pieces, const Make& make) {
    for (const PiecePtr& piece : pieces) made[piece->id];
    parallelFor(pieces.size(), [&](std::size_t i) { made.at(pieces[i]->id) = std::make_shared<T>(make(*pieces[i])); });
}

}  // namespace

bool Extras::has(Extra extra, Id piece) const {
    if (extra == Extra::Trees) return trees.contains(piece);
    return extra == Extra::Wireframes ? wireframes.contains(piece) : shortcuts.contains(piece);
}

void Extras::add(const Extras& more) {
    trees.insert(more.trees.begin(), more.trees.end());
    wireframes.insert(more.wireframes.begin(), more.wireframes.end());
    shortcuts.insert(more.shortcuts.begin(), more.shortcuts.end());
    treeMilliseconds += more.treeMilliseconds;
}

void Extras::keepOnly(std::span<const PiecePtr> pieces) {
    const auto isGone = [&](const auto& entry) {
        return !std::ranges::binary_search(pieces, entry.first, {}, &Piece::id);
    };
    std::erase_if(trees, isGone);
    std::erase_if(wireframes, isGone);
    std::erase_if(shortcuts, isGone);
}

Extras makeExtras(Extra extra, std::span<const PiecePtr> pieces, bool findsDecals, Progress& progress) {
    const Stopwatch stopwatch;
    Extras extras;
    switch (extra) {
        case Extra::Trees:
            fill(extras.trees, pieces, buildTree);
            extras.treeMilliseconds = stopwatch.milliseconds();
            break;
        case Extra::Wireframes: fill(extras.wireframes, pieces, buildWireframe); break;
        case Extra::Shortcuts:
            fill(extras.shortcuts, pieces,
                 [&](const Piece& piece) { return findShortcuts(piece, findsDecals, progress); });
            break;
    }
    return extras;
}

}  // namespace diptych
