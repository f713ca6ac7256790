#pragma once

#include "diptych/gl/objects.hpp"
#include "diptych/prepare/packed_scene.hpp"

namespace diptych {

/// The environment as rough surfaces reflect it, and as matte ones do.
struct PrefilteredEnvironment {
    gl::Texture glossy;
    gl::Texture irradiance;
};

struct GpuEnvironment {
    gl::Texture panorama;
    gl::Texture distribution;
    Lazy<PrefilteredEnvironment> prefiltered;  ///< By the version of the shaders; see gpu/tables.hpp.
};

struct GpuTrees {
    gl::TexelBuffer nodes;
    gl::TexelBuffer leaves;
};

/// A packed scene on the GPU, for all views and both renderers. Like that, it never changes, and shares with the one
/// before it all that is the same. Any context that shares objects may make it, use it or drop it.
struct GpuScene {
    template <class T>
    using Shared = std::shared_ptr<const T>;

    PackedScenePtr packed;
    Shared<gl::TexelBuffer> vertices;
    Shared<gl::TexelBuffer> triangles;
    Shared<gl::Buffer> strokes;
    gl::Buffer twinBits;
    gl::Buffer instances;
    gl::Buffer materials;
    gl::Buffer maps;
    Shared<gl::Buffer> emitters;
    std::vector<Shared<gl::Texture>> arrays;
    Shared<GpuEnvironment> environment;
    /// Null until the scene has `Extra::Trees`.
    Shared<GpuTrees> trees;
    Shared<gl::TexelBuffer> topTree;

    /// What both renderers' shading reads.
    void bind() const;
    void bindForTracing() const;
};
using GpuScenePtr = std::shared_ptr<const GpuScene>;

TextureLimits textureLimits();

/// Uploads what differs from `previous`, which may be null. Returns that if it holds `packed` already.
GpuScenePtr upload(const PackedScenePtr& packed, const GpuScenePtr& previous);

}  // namespace diptych
