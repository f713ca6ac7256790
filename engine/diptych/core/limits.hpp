#pragma once

#include <cstddef>

/// Input past these is refused at once. docs/obj-and-mtl.md and docs/textures-and-archives.md list them.
namespace diptych::limits {

constexpr std::size_t mebibyte = std::size_t{1} << 20;

constexpr std::size_t modelBytes = 16384 * mebibyte;
constexpr std::size_t textBytes = 256 * mebibyte;  ///< MTL and scene files.
constexpr std::size_t lineBytes = 64 * mebibyte;
constexpr std::size_t imageBytes = 2047 * mebibyte;
constexpr std::size_t unpackedBytes = 4096 * mebibyte;      ///< One file in a .zip, or a .gz.
constexpr std::size_t denselyPackedBytes = 512 * mebibyte;  ///< One that grows by more than `packingRatio`.
constexpr std::size_t packingRatio = 100;
constexpr std::size_t archiveMembers = 200'000;
constexpr std::size_t triangles = 40'000'000;  ///< Three texels each fit a buffer texture of 2^27.
constexpr std::size_t vertices = 64'000'000;
constexpr std::size_t polygonCorners = 1'000'000;
constexpr std::size_t lights = 200;  ///< With the rig's and the derived ones they fit a 16 KiB uniform block.
constexpr int imageSide = 32768;
constexpr std::size_t imagePixels = std::size_t{16384} * 16384;
constexpr int outputSide = 32768;
constexpr std::size_t outputPixels = std::size_t{16384} * 16384;
constexpr int jsonDepth = 32;
constexpr double coordinate = 1e15;  ///< Its square still fits a float.

}  // namespace diptych::limits
