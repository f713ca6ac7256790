#pragma once

#include <span>

#include "diptych/io/wavefront/obj_block.hpp"

namespace diptych {

struct VertexKey {
    ObjCorner corner;
    uint material;

    bool operator==(const VertexKey&) const = default;
};

/// Numbers the distinct corners of an OBJ file in the order of first use. Corners that share a position are
/// chained from it, which, unlike a hash table, reads memory in about the file's order.
class Welder {
public:
    explicit Welder(std::size_t positionCount) : latest_(positionCount + 1, none) {
        keys_.reserve(positionCount);
        earlier_.reserve(positionCount);
    }

    uint vertexFor(const VertexKey& key) {
        uint& latest = latest_[static_cast<std::size_t>(key.corner.x)];
        int steps = 0;
        for (uint vertex = latest; vertex != none; vertex = earlier_[vertex], ++steps) {
            if (keys_[vertex] == key) return vertex;
            // The hub of a large fan would take quadratic time. A vertex too many does no harm.
            if (steps == longestSearch) break;
        }
        keys_.push_back(key);
        earlier_.push_back(latest);
        latest = static_cast<uint>(keys_.size() - 1);
        return latest;
    }

    [[nodiscard]] std::span<const VertexKey> keys() const { return keys_; }

private:
    static constexpr uint none = ~0U;
    static constexpr int longestSearch = 32;

    std::vector<uint> latest_;   ///< By position.
    std::vector<uint> earlier_;  ///< By vertex.
    std::vector<VertexKey> keys_;
};

}  // namespace diptych
