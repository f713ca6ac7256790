#pragma once

#include "diptych/core/progress.hpp"
#include "diptych/io/files/files.hpp"
#include "diptych/io/wavefront/exporters.hpp"
#include "diptych/io/wavefront/obj_block.hpp"

namespace diptych {

/// An OBJ file's blocks joined up: vertex data is in one piece, and indices and lines count from the file's start.
struct ObjFile {
    std::string name;
    Exporter exporter;
    std::vector<dvec3> positions;
    std::vector<PositionRun> positionRuns;
    std::vector<vec2> uvs;
    std::vector<uint> normals;
    std::vector<Rgba8> colors;     ///< Empty, or one for each position.
    std::vector<ObjBlock> blocks;  ///< Only their elements, corners and states are left.

    /// The line of a position, which counts from 0.
    [[nodiscard]] std::size_t lineOf(std::size_t position) const;
};

/// Parses the file's blocks on all cores while it is being read.
ObjFile readObjFile(const fs::path& path, Report& report, Progress& progress);

}  // namespace diptych
