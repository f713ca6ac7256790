#pragma once

#include <map>

#include "diptych/core/background.hpp"
#include "diptych/geometry/detail.hpp"
#include "diptych/gl/objects.hpp"
#include "diptych/scene/stage.hpp"

namespace diptych {

/// Triangles are culled in runs of this many.
constexpr uint clusterSize = 512;

/// Where a mesh lies in the buffers.
struct MeshSlot {
    struct Level {
        Range triangles;  ///< Numbered on from the mesh's own.
        float error;
    };

    uint firstVertex = 0;
    uint firstTriangle = 0;
    std::vector<Level> levels;  ///< From fine to coarse; empty until they are built.
    std::vector<Box> clusterBounds;
};

/// Sets `array` to read `Vertex` from `vertices`.
void setVertexFormat(const gl::VertexArray& array, const gl::Buffer& vertices);

/// One vertex buffer and one triangle buffer for all meshes. The rasterizer draws from them, and both renderers'
/// shading fetches from them.
class GeometryBuffers {
public:
    /// Uploads again only if the stage has other meshes than before.
    void update(const Stage& stage);

    /// Starts simplifying large meshes in the background, and takes in the result once it is there; with `waits`, at
    /// once. Returns whether slots have moved.
    bool updateDetailLevels(bool waits);
    [[nodiscard]] bool isSimplifying() const { return simplifier_ != nullptr; }

    void bind() const;
    [[nodiscard]] const MeshSlot& slot(const Instance& instance) const { return meshes_.at(instance.mesh).slot; }
    [[nodiscard]] const gl::Buffer& vertices() const { return vertices_; }
    [[nodiscard]] const gl::VertexArray& triangleArray() const { return array_; }

private:
    using MeshPtr = std::shared_ptr<const Mesh>;
    struct Entry {
        MeshSlot slot;
        std::optional<std::vector<DetailLevel>> levels;
    };

    void uploadVertices();
    void uploadTriangles();

    std::map<MeshPtr, Entry> meshes_;
    gl::Buffer vertices_;
    gl::Buffer triangles_;
    gl::Texture vertexTexels_;
    gl::Texture triangleTexels_;
    gl::VertexArray array_;
    MeshPtr simplified_;
    std::unique_ptr<Background<std::vector<DetailLevel>>> simplifier_;
};

}  // namespace diptych
