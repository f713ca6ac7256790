#pragma once

#include "diptych/prepare/shared.hpp"
#include "diptych/prepare/textures.hpp"

namespace diptych {

struct PackedMaterials {
    std::vector<GpuMaterial> materials;
    /// A material's maps follow each other. After all of them come the tiles of those that have tiles.
    std::vector<GpuMap> maps;
};

/// `emitterPower` is the scene's total.
PackedMaterials packMaterials(std::span<const Material> materials, const PackedTextures& textures, double emitterPower);

}  // namespace diptych
