#include "diptych/gpu/gpu_scene.hpp"

#include "diptych/core/parallel.hpp"
#include "diptych/gl/state.hpp"

namespace diptych {
namespace {

/// Leaves are gathered and uploaded this many at a time, so that there is no second copy of them all.
constexpr std::size_t leavesAtOnce = 1 << 16;

template <class T>
void writeAll(const gl::Buffer& buffer, const Gather<T>& gather) {
    for (std::size_t first = 0; const std::span<const T> array : gather.arrays) {
        stopIfCancelled();
        buffer.write(first, array);
        first += array.size();
    }
}

template <class T>
auto uploadTexels(GLenum format, const Gather<T>& gather) {
    auto texels = std::make_shared<const gl::TexelBuffer>(format, gather.count * sizeof(T));
    writeAll(texels->buffer, gather);
    return texels;
}

auto uploadStrokes(const Gather<uint>& gather) {
    auto buffer = std::make_shared<const gl::Buffer>(gather.count * sizeof(uint));
    writeAll(*buffer, gather);
    return buffer;
}

auto uploadArray(const PackedArray& array) {
    auto texture = std::make_shared<const gl::Texture>(
        gl::Texture::Layout{.format = static_cast<GLenum>(array.shape.isSrgb ? GL_SRGB8_ALPHA8 : GL_RGBA8),
                            .size = array.shape.size,
                            .levels = gl::mipLevels(array.shape.size),
                            .layers = static_cast<int>(array.layers.size())});
    texture->setFiltered(GL_REPEAT, GL_REPEAT);
    for (int layer = 0; const auto& mipmaps : array.layers) {
        for (std::size_t level = 0; level < mipmaps->count(); ++level) {
            stopIfCancelled();
            const Image8& image = mipmaps->level(level);
            glTextureSubImage3D(texture->id(), static_cast<GLint>(level), 0, 0, layer, image.width(), image.height(), 1,
                                GL_RGBA, GL_UNSIGNED_BYTE, image.pixels().data());
        }
        ++layer;
    }
    return texture;
}

auto uploadEnvironment(const PackedEnvironment& packed) {
    auto environment = std::make_shared<GpuEnvironment>();
    if (packed.source.isUniform()) return environment;
    environment->panorama = gl::Texture::fromImage(packed.source.panorama);
    environment->panorama.setFiltered(GL_REPEAT, GL_CLAMP_TO_EDGE);
    const BasicImage<float>& image = packed.distribution;
    environment->distribution = gl::Texture({.format = GL_R32F, .size = image.size()});
    glTextureSubImage2D(environment->distribution.id(), 0, 0, 0, image.width(), image.height(), GL_RED, GL_FLOAT,
                        image.pixels().data());
    return environment;
}

void writeLeaves(const gl::Buffer& buffer, const TreeSlot& slot) {
    const std::span<const uint> order = slot.tree->order;
    std::vector<LeafTriangle> leaves;
    for (std::size_t done = 0; done < order.size(); done += leaves.size()) {
        leaves.resize(std::min(leavesAtOnce, order.size() - done));
        parallelFor(leaves.size(), [&](std::size_t i) { leaves[i] = leafOf(*slot.piece, order[done + i]); }, fineGrain);
        buffer.write<LeafTriangle>(slot.firstLeaf + done, leaves);
    }
}

auto uploadTrees(std::span<const TreeSlot> slots) {
    const std::size_t nodes = slots.empty() ? 0 : slots.back().firstNode + slots.back().tree->nodes.size();
    const std::size_t leaves = slots.empty() ? 0 : slots.back().firstLeaf + slots.back().tree->order.size();
    auto trees = std::make_shared<const GpuTrees>(
        GpuTrees{{GL_RGBA32UI, nodes * sizeof(WideNode)}, {GL_RGBA32UI, leaves * sizeof(LeafTriangle)}});
    for (const TreeSlot& slot : slots) {
        trees->nodes.buffer.write<WideNode>(slot.firstNode, relocatedNodes(*slot.tree, slot.firstNode, slot.firstLeaf));
        writeLeaves(trees->leaves.buffer, slot);
    }
    return trees;
}

auto uploadTopTree(const PackedTrees& trees) {
    auto top = std::make_shared<const gl::TexelBuffer>(
        GL_RGBA32UI, (trees.topItems.size() + trees.topNodes.size()) * sizeof(WideNode));
    top->buffer.write<TopItem>(0, trees.topItems);
    top->buffer.write<WideNode>(trees.topItems.size(), trees.topNodes);
    return top;
}

}  // namespace

void GpuScene::bind() const {
    vertices->texels.bind(vertexUnit);
    triangles->texels.bind(triangleUnit);
    instances.bindStorage(instanceStorage);
    materials.bindStorage(materialStorage);
    maps.bindStorage(mapStorage);
    twinBits.bindStorage(twinStorage);
    for (uint index = 0; index < arrays.size(); ++index) arrays[index]->bind(firstMapUnit + index);
    environment->panorama.bind(panoramaUnit);
}

void GpuScene::bindForTracing() const {
    trees->nodes.texels.bind(nodeUnit);
    trees->leaves.texels.bind(leafUnit);
    topTree->texels.bind(topUnit);
    emitters->bindStorage(emitterStorage);
    environment->distribution.bind(distributionUnit);
}

TextureLimits textureLimits() {
    return {gl::limit(GL_MAX_TEXTURE_SIZE), static_cast<std::size_t>(gl::limit(GL_MAX_ARRAY_TEXTURE_LAYERS))};
}

GpuScenePtr upload(const PackedScenePtr& packed, const GpuScenePtr& previous) {
    if (previous && previous->packed == packed) return previous;
    static const PackedScene nothing;
    const PackedScene& last = previous ? *previous->packed : nothing;
    const GeometryLayout& geometry = packed->geometry;
    auto scene = std::make_shared<GpuScene>(GpuScene{
        .packed = packed,
        .vertices = previous && geometry.vertices == last.geometry.vertices
                        ? previous->vertices
                        : uploadTexels(GL_RGBA32UI, geometry.vertices),
        .triangles = previous && geometry.triangles == last.geometry.triangles
                         ? previous->triangles
                         : uploadTexels(GL_RGB32UI, geometry.triangles),
        .strokes =
            previous && geometry.strokes == last.geometry.strokes ? previous->strokes : uploadStrokes(geometry.strokes),
        .twinBits = gl::Buffer(geometry.twinBits),
        .instances = gl::Buffer(packed->instanceTable),
        .materials = gl::Buffer(packed->materials.materials),
        .maps = gl::Buffer(packed->materials.maps),
        .emitters =
            packed->lights == last.lights ? previous->emitters : std::make_shared<gl::Buffer>(packed->lights->emitters),
        .environment =
            packed->environment == last.environment ? previous->environment : uploadEnvironment(*packed->environment)});
    for (const PackedArray& array : packed->textures.arrays) {
        const auto& before = last.textures.arrays;
        const auto index =
            static_cast<std::size_t>(std::ranges::find(before, array.layers, &PackedArray::layers) - before.begin());
        scene->arrays.push_back(index < before.size() ? previous->arrays[index] : uploadArray(array));
    }
    if (packed->trees) {
        scene->trees = last.trees && last.trees->slots == packed->trees->slots ? previous->trees
                                                                               : uploadTrees(packed->trees->slots);
        scene->topTree = uploadTopTree(*packed->trees);
    }
    gl::checkErrors();
    return scene;
}

}  // namespace diptych
