#pragma once

#include "common/interruption.hpp"
#include "diptych/core/stopwatch.hpp"
#include "diptych/renderer/renderer.hpp"

namespace diptych {

/// Shows progress and the time left on a terminal. While it lives, a first Ctrl-C ends the render, not the program.
class ProgressLine {
public:
    ProgressLine() = default;
    ProgressLine(const ProgressLine&) = delete;
    ProgressLine& operator=(const ProgressLine&) = delete;
    ~ProgressLine();

    /// For one of `count` equal pictures.
    [[nodiscard]] RenderWatcher watcher(int index, int count);

private:
    Interruption interruption_;
    Stopwatch stopwatch_;
    bool isShown_ = false;
};

}  // namespace diptych
