#pragma once

#include "diptych/gpu/shader_settings.hpp"
#include "diptych/raster/rasterizer.hpp"
#include "diptych/renderer/rehearsals.hpp"
#include "diptych/renderer/scene_feed.hpp"

namespace diptych {

/// What all of a renderer's views share.
struct RendererState {
    explicit RendererState(const MakeSharedContext& makeShared)
        : feed(makeShared ? makeShared() : nullptr), rehearsals(makeShared ? makeShared() : nullptr) {}

    Device device{Device::Purpose::Drawing};
    RasterCommons commons;
    std::shared_ptr<const Shaders> shaders =
        std::make_shared<Shaders>(std::make_shared<gl::ShaderLibrary>(settingsPrelude()));
    SceneFeed feed;
    Rehearsals rehearsals;

    [[nodiscard]] const PackedScene& packed() const { return *feed.current()->packed; }
    /// Of the current scene.
    [[nodiscard]] Frame frameOf(Shot shot) { return {device, shaders, feed.current(), std::move(shot)}; }
};

}  // namespace diptych
