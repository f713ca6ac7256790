#include "viewer/viewer.hpp"
namespace diptych { ExitStatus runViewer(const Arguments&) { return Failed; } }
