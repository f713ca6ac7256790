#pragma once

#include "diptych/trace/film.hpp"
#include "diptych/trace/slicer.hpp"

namespace diptych {

/// Whether the last picture's light still holds, as it does where only the camera or the resolution has changed.
enum class History { Dropped, Kept };

/// Runs shaders/trace/denoise_*.comp, and carries light over from one camera to the next.
class Denoiser {
public:
    /// Starts on a new picture.
    void restart(History history);
    /// Filters the film, in slices. Returns whether `result` is ready; the next call then starts again.
    bool run(const Frame& frame, const Film& film, int samples, Budget& budget);

    [[nodiscard]] const gl::Texture& result() const { return light_.front(); }
    /// The plan of each pass that one picture takes.
    [[nodiscard]] std::vector<const SlicePlan*> passes() const;

    Slicer prepareSlicer;
    Slicer filterSlicer;

private:
    struct Remembered {
        gl::Texture light;
        gl::Texture guide;
        mat4 historyFromStage{1};
        bool isValid = false;
    };

    bool prepare(const Frame& frame, const Film& film, int samples, Budget& budget);
    bool filter(const Frame& frame, int samples, Budget& budget);

    int level_ = 0;  ///< 0 is the preparation, and the filter's levels follow.
    std::array<gl::Texture, 2> light_;
    gl::Texture nextGuide_;
    Remembered history_;  ///< From the camera before.
    Remembered latest_;   ///< From this one, to become the history.
};

}  // namespace diptych
