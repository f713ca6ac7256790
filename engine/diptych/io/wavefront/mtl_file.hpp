#pragma once

#include <optional>

#include "diptych/io/files/files.hpp"
#include "diptych/scene/material.hpp"
#include "diptych/scene/report.hpp"

namespace diptych {

struct MtlMap {
    std::string file;  ///< As written; it may end in a comment.
    std::size_t line = 0;
    Map options;
    float bumpMultiplier = 1;
    bool isNormalMap = false;  ///< Given by `norm`, so there is nothing to guess.
};

/// What an MTL file says of one material, before any interpretation.
struct MtlMaterial {
    std::string name;
    fs::path library;
    std::size_t line = 0;
    std::optional<vec3> kd, ks, ke, tf;
    std::optional<float> ns, ni, d, tr, pr, pm;
    int illum = 2;
    std::array<std::optional<MtlMap>, mapNames.size()> maps;
};

/// A statement that cannot be read is reported and passed over, since it should not stop the model.
std::vector<MtlMaterial> readMtlFile(const fs::path& path, Report& report);

}  // namespace diptych
