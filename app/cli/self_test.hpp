#pragma once

#include "diptych/diptych.hpp"

namespace diptych {

struct Verdict {
    bool passed = false;
    std::string figures;
};

/// A check of the driver against an answer that is known without it.
struct SelfTest {
    std::string_view name;
    Verdict (*run)(Renderer&);
};

std::span<const SelfTest> selfTests();

}  // namespace diptych
