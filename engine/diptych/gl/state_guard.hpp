#pragma once

#include <functional>
#include <vector>

namespace diptych::gl {

/// Sets the state that the engine assumes, and puts the caller's back. Texture, image, sampler and indexed buffer
/// bindings are not put back.
class StateGuard {
public:
    StateGuard();
    StateGuard(const StateGuard&) = delete;
    StateGuard& operator=(const StateGuard&) = delete;
    ~StateGuard();

private:
    template <class Set, class... Values>
    void restoreBy(Set set, Values... values) {
        restorers_.emplace_back([=] { set(values...); });
    }
    void guardCapabilities();
    void guardBindings();
    void guardRasterization();
    void guardOutput();
    void guardPixelTransfers();

    std::vector<std::function<void()>> restorers_;
};

}  // namespace diptych::gl
