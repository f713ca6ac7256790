#pragma once

#include <cstddef>
#include <span>

namespace diptych {

/// A file's contents from start to end, wherever they are kept.
class ByteSource {
public:
    virtual ~ByteSource() = default;

    /// Fills `buffer`, unless the contents end first, and returns how many bytes it gave. Damage is an `Error`.
    virtual std::size_t read(std::span<char> buffer) = 0;

    /// The size of the file as its folder lists it, which for a gzipped one is before unpacking.
    [[nodiscard]] virtual std::size_t listedSize() const = 0;
    /// How much of that has been read.
    [[nodiscard]] virtual std::size_t position() const = 0;
};

}  // namespace diptych
