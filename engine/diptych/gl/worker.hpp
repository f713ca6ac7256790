#pragma once

#include "diptych/gl/context.hpp"
#include "diptych/gl/state.hpp"

namespace diptych::gl {

/// Runs `work` with `context` current on this thread. Once it returns, other contexts may use what that made.
template <class Work>
auto runIn(SharedContext& context, const Work& work) {
    struct Loan {
        SharedContext& lent;
        ~Loan() {
            glFinish();
            lent.setCurrent(false);
        }
    };
    context.setCurrent(true);
    const Loan loan{context};
    return work();
}

}  // namespace diptych::gl
