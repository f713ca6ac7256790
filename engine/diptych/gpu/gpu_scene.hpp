#pragma once

#include "diptych/gpu/environment_maps.hpp"
#include "diptych/gpu/geometry_buffers.hpp"
#include "diptych/gpu/material_buffers.hpp"
#include "diptych/gpu/trees.hpp"
#include "diptych/scene/emitters.hpp"

namespace diptych {

/// How a material lets light past, which decides when and how the rasterizer draws it. The values are bits.
enum Coverage : uint { Opaque = 1, Holed = 2, Faint = 4, Glassy = 8, AnyCoverage = 15 };

/// Consecutive triangles of one coverage.
struct DrawRun {
    Range triangles;
    Coverage coverage;

    bool operator==(const DrawRun&) const = default;
};

/// A stage on the GPU, for all views and both renderers. It uploads what changed, and builds what only some renderers
/// need when they first ask.
class GpuScene {
public:
    GpuScene();

    void update(Stage stage, const std::shared_ptr<const Environment>& environment);
    /// See `GeometryBuffers::updateDetailLevels`.
    void updateDetailLevels(bool waits);
    /// Returns whether the tracer can run; if not, trees are being built in the background.
    bool prepareTrees(bool waits);

    /// What both renderers' shading reads.
    void bind() const;
    void bindGgxTable();
    void bindEmitters();

    [[nodiscard]] const Stage& stage() const { return stage_; }
    /// Goes up with every change.
    [[nodiscard]] uint revision() const { return revision_; }
    /// Goes up with the changes that alter shadows.
    [[nodiscard]] uint shapeRevision() const { return shapeRevision_; }
    /// What the scene uses, for shaders to leave the rest out.
    [[nodiscard]] const gl::Constants& constants() const { return constants_; }
    [[nodiscard]] std::span<const DrawRun> runsOf(std::size_t instance) const { return runs_[instance]; }
    /// The bits of all runs.
    [[nodiscard]] uint coverages() const { return coverages_; }
    [[nodiscard]] const std::vector<Light>& derivedLights();
    [[nodiscard]] const std::string& warning() const { return materials_.warning(); }

    [[nodiscard]] gl::ShaderLibrary& shaders() { return shaders_; }
    [[nodiscard]] const GeometryBuffers& geometry() const { return geometry_; }
    [[nodiscard]] const Trees& trees() const { return trees_; }
    [[nodiscard]] EnvironmentMaps& environment() { return *environment_; }
    /// Makes views draw again after shaders were replaced.
    void touch() { ++revision_; }

private:
    void uploadInstances();
    void findRuns();

    gl::ShaderLibrary shaders_;
    Stage stage_;
    bool isUploaded_ = false;
    uint revision_ = 0;
    uint shapeRevision_ = 0;
    gl::Constants constants_;

    GeometryBuffers geometry_;
    MaterialBuffers materials_;
    std::vector<GpuInstance> instances_;
    gl::Buffer instanceBuffer_;
    std::vector<std::vector<DrawRun>> runs_;
    uint coverages_ = 0;

    Trees trees_;
    bool treesAreCurrent_ = false;
    std::optional<EnvironmentMaps> environment_;
    gl::Texture ggxTable_;
    std::vector<Emitter> emitters_;
    std::vector<GpuEmitter> emitterTable_;
    gl::Buffer emitterBuffer_;
    std::optional<std::vector<Light>> derivedLights_;
};

}  // namespace diptych
