#pragma once

#include <algorithm>
#include <limits>

#include "diptych/core/stopwatch.hpp"

namespace diptych {

/// How much work one call may send to the GPU. It starts when it is made.
class Budget {
public:
    enum class Manner {
        Live,    ///< It never waits, so it counts what the work is expected to cost.
        Whole,   ///< It neither waits nor ends, for work that was sized to fit.
        Patient  ///< It may wait for the GPU.
    };

    Budget(double milliseconds, Manner manner) : milliseconds_(milliseconds), manner_(manner) {}
    explicit Budget(Manner manner) : Budget(std::numeric_limits<double>::infinity(), manner) {}

    [[nodiscard]] Manner manner() const { return manner_; }
    /// The clock counts too, since a software driver does the work within the call.
    [[nodiscard]] double left() const { return milliseconds_ - std::max(stopwatch_.milliseconds(), charged_); }
    void charge(double milliseconds) { charged_ += manner_ == Manner::Live ? milliseconds : 0; }

private:
    double milliseconds_;
    Manner manner_;
    double charged_ = 0;
    Stopwatch stopwatch_;
};

}  // namespace diptych
