#pragma once

#include <vector>

#include "diptych/core/math.hpp"
#include "diptych/io/files/files.hpp"

/// A file name with `<UDIM>` or `<UVTILE>` in it, in any letter case, stands for one image for each square of texture
/// coordinates: `1001` or `u1_v1` from (0, 0) to (1, 1), `1002` or `u2_v1` to its right, `1011` or `u1_v2` above it.
namespace diptych {

struct Tile {
    ivec2 place;  ///< Its lowest texture coordinates.
    fs::path path;
};

bool namesTiles(const fs::path& path);

/// The files of the set that `path` names, one for each place; none if it names no set.
std::vector<Tile> tilesOf(const fs::path& path);

}  // namespace diptych
