#pragma once

#include <bit>
#include <cmath>

#include "diptych/core/error.hpp"
#include "diptych/core/image.hpp"
#include "diptych/core/limits.hpp"
#include "diptych/core/parallel.hpp"
#include "diptych/io/files/tiles.hpp"

namespace diptych {

/// The columns and rows that hold all of `tiles`, from the first place on.
inline ivec2 gridOf(std::span<const Tile> tiles) {
    ivec2 grid(0);
    for (const Tile& tile : tiles) grid = max(grid, tile.place + 1);
    return grid;
}

/// The largest power of two that a tile's side may be, for the whole to keep within an image's limits.
inline int largestTileSide(ivec2 grid) {
    const double byArea = std::sqrt(static_cast<double>(limits::imagePixels) / (grid.x * grid.y));
    return static_cast<int>(std::bit_floor(
        static_cast<uint>(std::min(static_cast<int>(byArea), limits::imageSide / std::max(grid.x, grid.y)))));
}

/// Lays the tiles side by side, each at the size of the largest. Gaps take the mean of a tile, so that they add no
/// holes, and little of another colour to the coarse mipmaps.
template <class Pixel, class Resize>
BasicImage<Pixel> readMosaic(std::span<const Tile> tiles, BasicImage<Pixel> (*read)(const fs::path&),
                             const Resize& resize) {
    const ivec2 grid = gridOf(tiles);
    std::vector<BasicImage<Pixel>> images(tiles.size());
    const auto fit = [&](BasicImage<Pixel>& image, ivec2 size) {
        if (image.size() != size) image = resize(image, size);
    };
    parallelFor(tiles.size(), [&](std::size_t i) {
        images[i] = read(tiles[i].path);
        fit(images[i], min(images[i].size(), largestTileSide(grid)));
    });
    ivec2 cell(0);
    for (const BasicImage<Pixel>& image : images) cell = max(cell, image.size());

    const bool hasGaps = std::ssize(tiles) < grid.x * grid.y;
    BasicImage<Pixel> mosaic(grid * cell, hasGaps ? resize(images.front(), {1, 1}).at(0, 0) : Pixel(0));
    parallelFor(tiles.size(), [&](std::size_t i) {
        BasicImage<Pixel> image = std::move(images[i]);
        fit(image, cell);
        mosaic.paste(image, {0, 0}, cell, tiles[i].place * cell);
    });
    return mosaic;
}

}  // namespace diptych
