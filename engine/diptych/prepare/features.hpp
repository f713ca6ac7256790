#pragma once

#include "diptych/core/math.hpp"

namespace diptych {

/// What a scene uses. Shaders get each member as a constant of the same name, so that the rest costs nothing.
struct SceneFeatures {
    bool hasOneInstance = false;
    bool hasMirroredInstances = false;
    bool hasExactSpheres = false;
    bool hasVertexColors = false;
    bool hasLinesOrPoints = false;
    bool hasTies = false;  ///< Faces that coincide could look different.
    bool hasTwins = false;
    bool hasEmitters = false;
    uint coverages = 0;  ///< The bits of `Coverage`.
    int stackSize = 8;   ///< The entries that a walk down its trees needs.

    bool hasOneMaterial = false;
    bool hasGloss = false;
    bool hasMirrors = false;
    bool hasGlass = false;
    bool hasBlur = false;
    bool hasEmission = false;
    bool hasSeeThrough = false;
    uint mapSlots = 0;  ///< A bit for each slot that any material fills.
    int mapArrayCount = 0;
    bool hasSharpMaps = false;
    bool hasTiledMaps = false;

    bool hasEnvironment = false;
    bool hasPanorama = false;
    bool hasBackdrop = false;

    bool operator==(const SceneFeatures&) const = default;
};

}  // namespace diptych
