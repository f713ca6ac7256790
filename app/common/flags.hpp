#pragma once

#include "diptych/io/document/document.hpp"

namespace diptych {

/// Makes the flags beat the file: its panes' own settings, and a camera position that would hide `--azimuth`,
/// `--elevation` or `--inside`.
void applyFlags(const Overrides& flags, Document& document);

}  // namespace diptych
