#pragma once

#include "diptych/gl/queries.hpp"
#include "diptych/gpu/frame.hpp"
#include "diptych/trace/film.hpp"

namespace diptych {

/// The root mean square of the pixels' relative standard errors. The GPU sums them, and only a few sums come back.
class NoiseGauge {
public:
    /// The film must hold the features of `samples`.
    NoiseGauge(const Frame& frame, const Film& film, int samples);

    [[nodiscard]] bool hasArrived() const { return sums_.hasArrived(); }
    /// Waits, unless it has arrived.
    [[nodiscard]] double noise() const;

private:
    gl::Download sums_;
    int samples_;
};

}  // namespace diptych
