#pragma once

#include <atomic>
#include <cstdint>

namespace diptych {

/// Names something for as long as the process runs. Unlike an address, it is never given out again.
enum class Id : std::uint64_t { None };

inline Id newId() {
    static std::atomic<std::uint64_t> last = 0;
    return Id{++last};
}

}  // namespace diptych
