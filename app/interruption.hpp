#pragma once

#include <initializer_list>
#include <vector>

namespace diptych {

/// While this lives, the first of these signals is only noted, so that work can be saved. A second ends the program.
class Interruption {
public:
    Interruption(std::initializer_list<int> signals);
    Interruption(const Interruption&) = delete;
    Interruption& operator=(const Interruption&) = delete;
    ~Interruption();

    [[nodiscard]] static bool hasCome();

private:
    std::vector<int> signals_;
};

}  // namespace diptych
