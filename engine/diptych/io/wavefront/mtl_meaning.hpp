#pragma once

#include "diptych/io/wavefront/mtl_evidence.hpp"

namespace diptych {

/// The material that an exporter most likely meant; docs/obj-and-mtl.md gives the rules. Appends what it guessed.
Material interpretMtl(const MtlMaterial& mtl, const MtlEvidence& evidence, std::vector<Guess>& guesses);

}  // namespace diptych
