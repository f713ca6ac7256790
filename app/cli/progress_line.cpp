#include "cli/progress_line.hpp"

#include <fmt/format.h>

#include <cmath>

#include "system/platform.hpp"

namespace diptych {

ProgressLine::~ProgressLine() {
    if (isShown_) std::fputs("\r\033[K", stderr);
}

RenderWatcher ProgressLine::watcher(int index, int count) {
    return [this, index, count](double fraction) {
        const double done = (index + fraction) / count;
        const double seconds = stopwatch_.milliseconds() / 1000;
        if (platform::stderrIsTerminal() && seconds > 0.5 && done > 0 && done < 1) {
            const auto left = std::llround(seconds * (1 - done) / done);
            fmt::print(stderr, "\r\033[K{:3.0f}%, {}:{:02} left; Ctrl-C writes what there is", 100 * done, left / 60,
                       left % 60);
            isShown_ = true;
        }
        return !Interruption::hasCome();
    };
}

}  // namespace diptych
