#pragma once

#include <optional>

#include "diptych/io/files/files.hpp"
#include "diptych/io/wavefront/exporters.hpp"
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
    std::optional<vec3> ka, kd, ks, ke, tf;
    std::optional<float> ns, ni, d, tr, pr, pm;
    int illum = 2;
    std::optional<bool> isSharp;  ///< By `interpolateMode`.
    std::array<std::optional<MtlMap>, mapNames.size()> maps;
    /// These have no slot of their own, but may be given one that is free.
    std::optional<MtlMap> ambientMap, reflectionMap;

    // What holds throughout its library.
    Exporter exporter;
    bool trIsOpacity = false;

    [[nodiscard]] const std::optional<MtlMap>& map(MapSlot slot) const {
        return maps.at(static_cast<std::size_t>(slot));
    }
    /// The map to load for `slot`: its own, or one that stands in for it.
    [[nodiscard]] const std::optional<MtlMap>& mapFor(MapSlot slot) const;
};

/// A statement that cannot be read is reported and passed over, since it should not stop the model.
std::vector<MtlMaterial> readMtlFile(const fs::path& path, const Exporter& modelExporter, Report& report);

}  // namespace diptych
