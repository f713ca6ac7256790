#pragma once

#include <string_view>

#include "diptych/core/error.hpp"
#include "diptych/core/limits.hpp"

namespace diptych {

/// Whether so few bytes hold so many that they cannot be a real model's, which pack to about a fifth.
inline bool isPackedDensely(std::size_t unpacked, std::size_t packed) {
    return unpacked / limits::packingRatio > packed;
}

/// Refuses a packed file that goes past `limit`, or past the limits on unpacking.
inline void checkUnpackedSize(std::string_view name, std::size_t unpacked, std::size_t packed, std::size_t limit) {
    limit = std::min(limit, limits::unpackedBytes);
    if (unpacked > limit) throw Error("{}: unpacks to more than the limit of {} MiB", name, limit / limits::mebibyte);
    if (unpacked > limits::denselyPackedBytes && isPackedDensely(unpacked, packed)) {
        throw Error("{}: unpacks to more than the limit of {} MiB for a file that grows over {} times", name,
                    limits::denselyPackedBytes / limits::mebibyte, limits::packingRatio);
    }
}

}  // namespace diptych
