#include "diptych/prepare/geometry_layout.hpp"

namespace diptych {
namespace {

std::span<const uint> flattened(std::span<const uvec2> lines) {
    return {reinterpret_cast<const uint*>(lines.data()), 2 * lines.size()};
}

uint addTwinBits(const Piece& piece, std::vector<uint>& bits) {
    if (piece.knownTwins().empty()) return 0;
    const uint start = piece.triangles.front().first;
    const uint firstBit = 32 * static_cast<uint>(bits.size()) - start;
    bits.resize(bits.size() + (piece.triangles.back().end() - start + 31) / 32);
    for (const Range range : piece.knownTwins()) {
        for (uint triangle = range.first; triangle < range.end(); ++triangle)
            bits[(firstBit + triangle) / 32] |= 1U << (firstBit + triangle) % 32;
    }
    return firstBit;
}

std::array<Range, 4> addStrokes(const Piece& piece, const Extras& extras, Gather<uint>& strokes) {
    const Mesh& mesh = piece.source();
    Ranges lines;
    Ranges points;
    for (const uint section : numbersIn(piece.sections)) {
        appendRange(lines, mesh.sections[section].lines);
        appendRange(points, mesh.sections[section].points);
    }
    auto start = static_cast<uint>(strokes.count);
    const auto added = [&] {
        const uint first = std::exchange(start, static_cast<uint>(strokes.count));
        return Range{first, start - first};
    };
    std::array<Range, 4> ranges{};
    for (const Range range : lines) strokes.append(flattened(std::span(mesh.lines).subspan(range.first, range.count)));
    ranges[0] = added();
    for (const Range range : points) strokes.append(std::span(mesh.points).subspan(range.first, range.count));
    ranges[1] = added();
    if (const auto wireframe = extras.wireframes.find(piece.id); wireframe != extras.wireframes.end()) {
        strokes.append(flattened(wireframe->second->edges));
        ranges[2] = added();
        strokes.append(wireframe->second->corners);
        ranges[3] = added();
    }
    return ranges;
}

}  // namespace

GeometryLayout layOutGeometry(std::span<const PiecePtr> pieces, const Extras& extras) {
    GeometryLayout layout;
    // In the order of their ids, so that moving a part moves no mesh.
    std::map<Id, std::pair<const Mesh*, PieceSlot>> meshes;
    for (const PiecePtr& piece : pieces) meshes[piece->mesh->id].first = &piece->source();
    for (auto& [id, entry] : meshes) {
        entry.second.firstVertex = layout.vertices.append(entry.first->vertices);
        entry.second.firstTriangle = layout.triangles.append(entry.first->triangles);
    }
    for (const PiecePtr& piece : pieces) {
        PieceSlot& slot = layout.slots.emplace_back(meshes.at(piece->mesh->id).second);
        slot.firstTwinBit = addTwinBits(*piece, layout.twinBits);
        slot.strokes = addStrokes(*piece, extras, layout.strokes);
        const auto shortcuts = extras.shortcuts.find(piece->id);
        if (shortcuts == extras.shortcuts.end()) continue;
        for (const DetailLevel& level : shortcuts->second->levels) {
            const uint first = layout.triangles.append(level.triangles) - slot.firstTriangle;
            slot.levels.push_back({{first, static_cast<uint>(level.triangles.size())}, level.error});
        }
    }
    return layout;
}

}  // namespace diptych
