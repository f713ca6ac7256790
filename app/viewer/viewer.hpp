#pragma once

#include "common/arguments.hpp"

namespace diptych {

/// Opens the window, and returns when the user closes it.
ExitStatus runViewer(const Arguments& arguments);

}  // namespace diptych
