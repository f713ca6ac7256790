#pragma once

#include "diptych/geometry/mesh.hpp"
#include "diptych/io/wavefront/obj_names.hpp"

namespace diptych {

/// Checks the file's indices, triangulates its faces, welds their corners, and works out missing normals. Materials
/// are numbered as `names` lists them.
Mesh buildObjMesh(ObjFile file, const ObjNames& names, Report& report, Progress& progress);

}  // namespace diptych
