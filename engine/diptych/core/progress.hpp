#pragma once

#include <atomic>

#include "diptych/core/error.hpp"

namespace diptych {

/// Shared between a long job and the thread that watches it.
class Progress {
public:
    /// Called by the job. Throws `Cancelled` once `cancel` has been called.
    void report(double fraction) {
        fraction_ = fraction;
        if (cancelled_) throw Cancelled();
    }
    void cancel() { cancelled_ = true; }
    [[nodiscard]] bool isCancelled() const { return cancelled_; }
    [[nodiscard]] double fraction() const { return fraction_; }

private:
    std::atomic<double> fraction_ = 0;
    std::atomic<bool> cancelled_ = false;
};

}  // namespace diptych
