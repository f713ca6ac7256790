#pragma once

#include <utility>
#include <vector>

namespace diptych {

/// While this lives, these signals are only noted, so that work can be saved.
class Interruption {
public:
    /// What a signal does that comes again.
    enum class Repeat { Ends, Waits };

    Interruption(const std::vector<int>& signals, Repeat repeat);
    Interruption(const Interruption&) = delete;
    Interruption& operator=(const Interruption&) = delete;
    ~Interruption();

    [[nodiscard]] static bool hasCome();

private:
    std::vector<std::pair<int, void (*)(int)>> handlersBefore_;
};

}  // namespace diptych
