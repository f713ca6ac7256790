#pragma once

#include <cstdint>
#include <filesystem>

namespace diptych {

enum class CardKind { Software, Integrated, Discrete };

/// The greater is the likelier to be fast. EGL lists devices in no such order.
struct CardRank {
    CardKind kind = CardKind::Integrated;
    std::uint64_t memoryBytes = 0;  ///< Where the driver tells.

    auto operator<=>(const CardRank&) const = default;
};

/// Judges a device by its folder under /sys, which is named by its PCI address.
CardRank rankCard(const std::filesystem::path& folder);

}  // namespace diptych
