#pragma once

#include "diptych/geometry/mesh.hpp"
#include "diptych/io/obj_file.hpp"

namespace diptych {

/// A name as an OBJ file has it, and the line on which it first does.
struct Mention {
    std::string text;
    std::size_t line = 0;
};

struct ObjMesh {
    Mesh mesh;
    std::vector<Mention> materials;  ///< As the mesh numbers them; faces that have none use an empty name.
    std::vector<Mention> libraries;
};

/// Checks the file's indices, triangulates its faces, welds their corners, and works out missing normals.
ObjMesh buildObjMesh(ObjFile file, Report& report, Progress& progress);

}  // namespace diptych
