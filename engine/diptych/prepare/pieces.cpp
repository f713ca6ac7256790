#include "diptych/prepare/pieces.hpp"

#include <map>

#include "diptych/core/parallel.hpp"
#include "diptych/geometry/twins.hpp"

namespace diptych {
namespace {

/// Up to this many triangles, looking for twins takes too little time to ask whether they matter.
constexpr std::size_t quickToSearch = 100'000;

std::shared_ptr<const PackedMesh> packMesh(const std::shared_ptr<const Mesh>& mesh) {
    std::vector<Box> bounds((mesh->triangles.size() + clusterSize - 1) / clusterSize);
    parallelFor(bounds.size(), [&](std::size_t cluster) {
        Box box;
        const std::size_t end = std::min((cluster + 1) * clusterSize, mesh->triangles.size());
        for (std::size_t triangle = cluster * clusterSize; triangle < end; ++triangle)
            box.add(mesh->triangleBounds(triangle));
        bounds[cluster] = box;
    });
    return std::make_shared<PackedMesh>(PackedMesh{.source = mesh, .clusterBounds = std::move(bounds)});
}

bool twinsMatter(const Instance& instance, const Piece& piece, std::span<const Material> materials) {
    if (countOf(piece.triangles) <= quickToSearch || facesCanDiffer(instance, materials)) return true;
    return materials[instance.materialOf(instance.mesh->sections[instance.sections.front().first])].isBlended();
}

PiecePtr withTwins(Piece piece) {
    piece.twins = findTwins(piece.source(), piece.triangles);
    piece.twinZones = merged(*piece.twins, clusterSize);
    return std::make_shared<Piece>(std::move(piece));
}

}  // namespace

bool facesCanDiffer(const Instance& instance, std::span<const Material> materials) {
    bool differs = instance.mesh->hasColors;
    std::optional<uint> only;
    instance.forEachSection([&](const Section& section) {
        const uint material = instance.materialOf(section);
        differs = differs || material != only.value_or(material) ||
                  std::ranges::any_of(materials[material].maps, [](const Map& map) { return map.texture != nullptr; });
        only = material;
    });
    return differs;
}

Pieces packPieces(const Stage& stage, const Stager& stager, const Pieces& previous) {
    using Key = std::pair<const Mesh*, Ranges>;
    std::map<Key, PiecePtr> known;
    std::map<const Mesh*, std::shared_ptr<const PackedMesh>> meshes;
    for (const PiecePtr& piece : previous.all) {
        known[{&piece->source(), piece->sections}] = piece;
        meshes[&piece->source()] = piece->mesh;
    }

    std::map<Id, PiecePtr> kept;
    std::vector<Id> ids;
    std::set<const Mesh*> hidden = stager.meshes();
    for (const Instance& instance : stage.instances) {
        hidden.erase(instance.mesh.get());
        std::shared_ptr<const PackedMesh>& mesh = meshes[instance.mesh.get()];
        if (!mesh) mesh = packMesh(instance.mesh);
        PiecePtr& piece = known[{instance.mesh.get(), instance.sections}];
        if (!piece)
            piece = std::make_shared<Piece>(
                Piece{.mesh = mesh, .sections = instance.sections, .triangles = instance.triangles()});
        if (!piece->twins && twinsMatter(instance, *piece, stage.materials)) piece = withTwins(*piece);
        kept[piece->id] = piece;
        ids.push_back(piece->id);
    }
    for (const PiecePtr& piece : previous.all) {
        if (hidden.contains(&piece->source())) kept[piece->id] = piece;
    }

    Pieces pieces;
    for (const auto& [id, piece] : kept) pieces.all.push_back(piece);
    for (const Id id : ids) {
        const auto piece = std::ranges::lower_bound(pieces.all, id, {}, &Piece::id);
        pieces.ofInstance.push_back(static_cast<uint>(piece - pieces.all.begin()));
    }
    return pieces;
}

}  // namespace diptych
