#pragma once

#include "diptych/io/wavefront/obj_file.hpp"

namespace diptych {

/// A name as an OBJ file has it, and the line on which it first does.
struct Mention {
    std::string text;
    std::size_t line = 0;
};

/// All that is needed to load a file's materials, so that they need not wait for its mesh.
struct ObjNames {
    std::vector<Mention> materials;  ///< Those that elements use, in order; elements with none use an empty name.
    std::vector<Mention> libraries;
};

ObjNames namesIn(const ObjFile& file);

}  // namespace diptych
