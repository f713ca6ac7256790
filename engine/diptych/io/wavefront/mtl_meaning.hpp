#pragma once

#include "diptych/io/wavefront/mtl_file.hpp"
#include "diptych/scene/model.hpp"

namespace diptych {

/// What the rest of a model says about one of its materials.
struct MtlEvidence {
    std::array<TexturePtr, mapNames.size()> textures;  ///< Null where there is none, or it did not load.
    std::vector<vec2> uvs;                             ///< Some places that its faces cover.
    bool hasVertexColors = false;
    bool allAreInvisible = false;  ///< Every material in use says `d 0`.
    bool kdSumsUpMap = false;      ///< Its `Kd` is its map's average, or so many are that it is the exporter's habit.
};

/// SketchUp and Mineways give a map's average as `Kd`, for programs that show no maps.
bool kdIsAverageOfMap(const MtlMaterial& mtl, const MtlEvidence& evidence);

/// The material that an exporter most likely meant; docs/obj-and-mtl.md gives the rules. Appends what it guessed.
Material interpretMtl(const MtlMaterial& mtl, const MtlEvidence& evidence, std::vector<Guess>& guesses);

}  // namespace diptych
