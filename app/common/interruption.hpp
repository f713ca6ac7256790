#pragma once

namespace diptych {

/// While this lives, a first Ctrl-C is only noted, so that work can be saved. A second ends the program.
class Interruption {
public:
    Interruption();
    Interruption(const Interruption&) = delete;
    Interruption& operator=(const Interruption&) = delete;
    ~Interruption();

    [[nodiscard]] static bool hasCome();

private:
    void (*handlerBefore_)(int);
};

}  // namespace diptych
