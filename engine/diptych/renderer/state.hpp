#pragma once

#include "diptych/framing/enclosure.hpp"
#include "diptych/raster/shadow_maps.hpp"
#include "diptych/scene/stager.hpp"

namespace diptych {

/// What all of a renderer's views share.
struct RendererState {
    GpuScene gpu;
    ShadowMaps shadows;
    Stager stager;
    std::string environmentName;
    std::shared_ptr<const Environment> environment;

    /// Made when first asked for, and again after anything has moved.
    const Enclosure& enclosure();

    const std::optional<Enclosure::Viewpoint>& insideView(Up up);

    Camera camera(Settings settings, ivec2 size);

    /// Works out all that the settings leave automatic, and drops what has no meaning beside the rest.
    Shot shot(Settings settings, const Region& region);

private:
    std::optional<Enclosure> enclosure_;
    std::map<Up, std::optional<Enclosure::Viewpoint>> insideViews_;
    uint enclosureRevision_ = 0;
};

}  // namespace diptych
