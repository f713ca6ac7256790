#pragma once

#include "diptych/prepare/geometry_layout.hpp"
#include "diptych/prepare/shared.hpp"

namespace diptych {

/// How a material lets light past, which decides when and how the rasterizer draws it. The values are bits.
enum Coverage : uint { Opaque = 1, Holed = 2, Faint = 4, Glassy = 8, AnyCoverage = 15 };
Coverage coverageOf(const Material& material);

/// Consecutive triangles of one coverage.
struct DrawRun {
    Range triangles;
    Coverage coverage;
};

/// What a stage's instance is drawn from.
struct PackedInstance {
    Id id = Id::None;            ///< It stays with an object, or a part, as that is moved or edited.
    dmat4 lastWorldFromMesh{1};  ///< Before the last edit of the scene.
    std::vector<DrawRun> runs;
    /// Those of its triangles that may lie on earlier ones, its own or another instance's.
    std::shared_ptr<const Ranges> decalZones;
    bool touchesEarlier = false;  ///< Then any of its triangles may.
};

struct PackedScene;

/// `scene` needs its stage, pieces and extras.
std::vector<PackedInstance> packInstances(const PackedScene& scene, const PackedScene& previous);

std::vector<GpuInstance> tabulateInstances(const Stage& stage, const Pieces& pieces, const GeometryLayout& layout);

}  // namespace diptych
