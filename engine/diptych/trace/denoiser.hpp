#pragma once

#include "diptych/gpu/frame.hpp"
#include "diptych/trace/film.hpp"
#include "diptych/trace/slicer.hpp"

namespace diptych {

/// Runs shaders/trace/denoise_*.comp, and carries light over from one camera to the next.
class Denoiser {
public:
    /// Starts on a new picture. With `keepsHistory`, only the camera or the resolution has changed.
    void restart(bool keepsHistory);
    /// Filters the film, in slices. Returns whether `result` is ready; the next call then starts again.
    bool run(const Frame& frame, const Film& film, int samples, const Budget& budget);

    [[nodiscard]] const gl::Texture& result() const;
    [[nodiscard]] double estimate(ivec2 size) const;

private:
    struct History {
        gl::Texture light;
        gl::Texture guide;
        mat4 historyFromStage{1};
        bool isValid = false;
    };

    bool prepare(const Frame& frame, int samples, const Budget& budget);
    bool filter(const Frame& frame, int samples, const Budget& budget);

    int level_ = 0;  ///< 0 is the preparation, and the filter's levels follow.
    Slicer prepareSlicer_;
    Slicer filterSlicer_;
    std::array<gl::Texture, 2> light_;
    gl::Texture nextGuide_;
    History history_;  ///< From the camera before.
    History latest_;   ///< From this one, to become the history.
};

}  // namespace diptych
