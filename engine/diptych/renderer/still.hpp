#pragma once

#include "diptych/renderer/view_work.hpp"

namespace diptych {

struct Tile {
    ivec2 corner;
    ivec2 size;
    Region drawn;  ///< With its apron.
};

/// Larger pictures are drawn in tiles, which bounds the GPU's memory and keeps under any driver's largest texture.
std::vector<Tile> tilesOf(const Settings& settings);

/// Renders the current scene to the end, or until `watcher` says otherwise, and calls `take` while `work` holds each
/// finished tile. However it ends, the tiles of a traced picture have equally many samples, unless each has reached the
/// `noise` setting.
void renderStill(ViewWork& work, const Settings& settings, const RenderWatcher& watcher,
                 const std::function<void(const Tile&)>& take);

/// How long a render works between two calls of its watcher.
constexpr double watchMilliseconds = 20;

}  // namespace diptych
