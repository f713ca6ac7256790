#include "diptych/gpu/geometry_buffers.hpp"

#include <cstddef>

#include "diptych/core/parallel.hpp"
#include "diptych/prepare/shared.hpp"

namespace diptych {
namespace {

/// Smaller meshes draw quickly enough as they are.
constexpr std::size_t fewestToSimplify = 16'000;

std::vector<Box> boundClusters(const Mesh& mesh) {
    std::vector<Box> bounds((mesh.triangles.size() + clusterSize - 1) / clusterSize);
    parallelFor(bounds.size(), [&](std::size_t cluster) {
        Box box;
        const std::size_t end = std::min((cluster + 1) * clusterSize, mesh.triangles.size());
        for (std::size_t triangle = cluster * clusterSize; triangle < end; ++triangle)
            box.add(mesh.triangleBounds(triangle));
        bounds[cluster] = box;
    });
    return bounds;
}

}  // namespace

void setVertexFormat(const gl::VertexArray& array, const gl::Buffer& vertices) {
    glVertexArrayVertexBuffer(array.id(), 0, vertices.id(), 0, sizeof(Vertex));
    glVertexArrayAttribFormat(array.id(), 0, 3, GL_FLOAT, GL_FALSE, offsetof(Vertex, position));
    glVertexArrayAttribFormat(array.id(), 1, 2, GL_FLOAT, GL_FALSE, offsetof(Vertex, uv));
    glVertexArrayAttribFormat(array.id(), 2, 4, GL_UNSIGNED_BYTE, GL_TRUE, offsetof(Vertex, color));
    glVertexArrayAttribIFormat(array.id(), 3, 1, GL_UNSIGNED_INT, offsetof(Vertex, material));
    for (uint attribute = 0; attribute < 4; ++attribute) {
        glVertexArrayAttribBinding(array.id(), attribute, 0);
        glEnableVertexArrayAttrib(array.id(), attribute);
    }
}

void GeometryBuffers::update(const Stage& stage) {
    std::map<MeshPtr, Entry> wanted;
    for (const Instance& instance : stage.instances) wanted.try_emplace(instance.mesh);
    const auto meshOf = [](const auto& entry) { return entry.first.get(); };
    if (triangleTexels_.id() != 0 && std::ranges::equal(wanted, meshes_, {}, meshOf, meshOf)) return;
    for (auto& [mesh, entry] : wanted) {
        if (const auto known = meshes_.find(mesh); known != meshes_.end()) {
            entry = std::move(known->second);
        } else {
            entry.slot.clusterBounds = boundClusters(*mesh);
        }
    }
    meshes_ = std::move(wanted);
    // Until both are there again, a failure leaves this marked as not uploaded.
    triangleTexels_ = {};
    uploadVertices();
    uploadTriangles();
}

void GeometryBuffers::uploadVertices() {
    std::size_t count = 0;
    for (auto& [mesh, entry] : meshes_) {
        entry.slot.firstVertex = static_cast<uint>(count);
        count += mesh->vertices.size();
    }
    vertices_ = gl::Buffer(count * sizeof(Vertex));
    for (const auto& [mesh, entry] : meshes_) vertices_.write<Vertex>(entry.slot.firstVertex, mesh->vertices);
    vertexTexels_ = gl::Texture(GL_RGBA32UI, vertices_);
    setVertexFormat(array_, vertices_);
}

void GeometryBuffers::uploadTriangles() {
    std::vector<std::pair<std::size_t, std::span<const uvec3>>> runs;
    std::size_t count = 0;
    const auto place = [&](std::span<const uvec3> triangles) {
        runs.emplace_back(std::exchange(count, count + triangles.size()), triangles);
    };
    for (auto& [mesh, entry] : meshes_) {
        entry.slot.firstTriangle = static_cast<uint>(count);
        entry.slot.levels.clear();
        place(mesh->triangles);
        if (!entry.levels) continue;
        for (const DetailLevel& level : *entry.levels) {
            const Range range{static_cast<uint>(count) - entry.slot.firstTriangle,
                              static_cast<uint>(level.triangles.size())};
            entry.slot.levels.push_back({range, level.error});
            place(level.triangles);
        }
    }
    triangles_ = gl::Buffer(count * sizeof(uvec3));
    for (const auto& [first, triangles] : runs) triangles_.write(first, triangles);
    triangleTexels_ = gl::Texture(GL_RGB32UI, triangles_);
    glVertexArrayElementBuffer(array_.id(), triangles_.id());
}

bool GeometryBuffers::updateDetailLevels(bool waits) {
    bool hasMoved = false;
    while (!simplifier_ || waits || simplifier_->isDone()) {
        if (simplifier_) {
            std::vector<DetailLevel> levels = std::exchange(simplifier_, nullptr)->take();
            if (const auto entry = meshes_.find(std::exchange(simplified_, nullptr)); entry != meshes_.end()) {
                entry->second.levels = std::move(levels);
                hasMoved = true;
            }
        }
        const auto next = std::ranges::find_if(meshes_, [](const auto& entry) {
            return !entry.second.levels && entry.first->triangles.size() >= fewestToSimplify;
        });
        if (next == meshes_.end()) break;
        simplified_ = next->first;
        simplifier_ = std::make_unique<Background<std::vector<DetailLevel>>>(
            [mesh = simplified_](Progress& progress) { return buildDetailLevels(*mesh, progress); });
    }
    if (hasMoved) uploadTriangles();
    return hasMoved;
}

void GeometryBuffers::bind() const {
    vertexTexels_.bind(vertexUnit);
    triangleTexels_.bind(triangleUnit);
}

}  // namespace diptych
