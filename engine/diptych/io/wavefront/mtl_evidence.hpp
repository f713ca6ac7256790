#pragma once

#include "diptych/io/wavefront/mtl_textures.hpp"

namespace diptych {

/// What the rest of a model says about one of its materials.
struct MtlEvidence {
    MtlTextures textures;
    std::vector<vec2> uvs;  ///< Some places that its faces cover.
    bool hasVertexColors = false;
    bool vertexColorsRepeatMap = false;  ///< They are the colours that its `map_Kd` shows in the same places.
    bool allAreInvisible = false;        ///< Every material in use says `d 0`.
    bool kdSumsUpMap = false;    ///< Its `Kd` is its map's average, or so many are that it is the exporter's habit.
    bool mapIsPixelArt = false;  ///< Its `map_Kd` looks like it.
};

/// For each of `materials`, of which some may be null.
std::vector<MtlEvidence> gatherEvidence(const Mesh& mesh, std::span<const MtlMaterial* const> materials,
                                        std::span<const MtlTextures> textures);

/// Empty if the material has no such map, or it did not load.
Map loadedMap(const MtlMaterial& mtl, const MtlTextures& textures, MapSlot slot);

/// The texel, from 0 to 1, that `map` shows at `uv`.
vec4 texelAt(const Map& map, vec2 uv);

bool isGrey(const vec3& color);

}  // namespace diptych
