#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "diptych/core/color.hpp"

namespace diptych {

/// Pixels in rows from the bottom up, as OpenGL and texture coordinates have them.
template <class Pixel>
class BasicImage {
public:
    BasicImage() = default;
    explicit BasicImage(ivec2 size, Pixel fill = Pixel(0))
        : size_(size), pixels_(static_cast<std::size_t>(size.x) * static_cast<std::size_t>(size.y), fill) {}

    [[nodiscard]] ivec2 size() const { return size_; }
    [[nodiscard]] int width() const { return size_.x; }
    [[nodiscard]] int height() const { return size_.y; }
    [[nodiscard]] bool empty() const { return pixels_.empty(); }
    [[nodiscard]] std::span<Pixel> pixels() { return pixels_; }
    [[nodiscard]] std::span<const Pixel> pixels() const { return pixels_; }
    [[nodiscard]] Pixel& at(int x, int y) { return pixels_[index(x, y)]; }
    [[nodiscard]] const Pixel& at(int x, int y) const { return pixels_[index(x, y)]; }

    /// Copies the `size` pixels at `from` in `source` to `to`.
    void paste(const BasicImage& source, ivec2 from, ivec2 size, ivec2 to) {
        for (int y = 0; y < size.y; ++y) std::copy_n(&source.at(from.x, from.y + y), size.x, &at(to.x, to.y + y));
    }

    bool operator==(const BasicImage&) const = default;

private:
    [[nodiscard]] std::size_t index(int x, int y) const {
        return static_cast<std::size_t>(y) * static_cast<std::size_t>(size_.x) + static_cast<std::size_t>(x);
    }

    ivec2 size_{0};
    std::vector<Pixel> pixels_;
};

using Image = BasicImage<vec4>;    ///< Linear.
using Image8 = BasicImage<Rgba8>;  ///< As in a PNG file.

/// Filters `image` to another size; in linear light if `srgb`.
Image8 resized(const Image8& image, ivec2 size, bool srgb);
Image resized(const Image& image, ivec2 size);
BasicImage<float> resized(const BasicImage<float>& image, ivec2 size);

}  // namespace diptych
