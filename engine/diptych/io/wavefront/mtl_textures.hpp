#pragma once

#include "diptych/core/progress.hpp"
#include "diptych/io/files/resolver.hpp"
#include "diptych/io/wavefront/mtl_file.hpp"
#include "diptych/scene/model.hpp"

namespace diptych {

/// By `MapSlot`; null where there is none, or it did not load.
using MtlTextures = std::array<TexturePtr, mapNames.size()>;

/// Finds and decodes the maps of `materials`, of which some may be null, on all cores and each file once. It tells
/// `model` of the files, and of those that fail.
std::vector<MtlTextures> loadMtlTextures(std::span<const MtlMaterial* const> materials, Resolver& resolver,
                                         Model& model, Progress& progress);

}  // namespace diptych
