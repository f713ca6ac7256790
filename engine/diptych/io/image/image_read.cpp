#include <stb_image.h>
#include <tinyexr.h>

#include <cmath>
#include <cstring>
#include <memory>

#include "diptych/core/parallel.hpp"
#include "diptych/io/files/files.hpp"
#include "diptych/io/image/codecs.hpp"
#include "diptych/io/image/image_file.hpp"

namespace diptych {
namespace {

template <class Pixel>
constexpr int channelsOf = 1;
template <class Channel>
constexpr int channelsOf<glm::vec<4, Channel>> = 4;

/// The brightest that a panorama may be; sums of many such values still fit a float.
constexpr float brightest = 1e9F;

EncodedImage readEncoded(const fs::path& path) {
    return {path.string(), readFile(path, limits::imageBytes)};
}

/// Files have their top row first.
template <class Pixel>
BasicImage<Pixel> turnedOver(const void* rows, ivec2 size) {
    BasicImage<Pixel> image(size);
    const std::size_t rowBytes = static_cast<std::size_t>(size.x) * sizeof(Pixel);
    const auto* row = static_cast<const std::byte*>(rows);
    for (int y = size.y - 1; y >= 0; --y, row += rowBytes)
        std::memcpy(static_cast<void*>(&image.at(0, y)), row, rowBytes);
    return image;
}

/// `load` is one of stb_image's, and `Pixel` is as many channels of what it returns.
template <class Pixel, class Channel>
BasicImage<Pixel> decodeOther(const EncodedImage& file, Channel* (*load)(const stbi_uc*, int, int*, int*, int*, int)) {
    const auto length = static_cast<int>(file.bytes.size());
    ivec2 size(0);
    int channels = 0;
    if (stbi_info_from_memory(file.data(), length, &size.x, &size.y, &channels) == 0)
        throw Error("{}: not a PNG, JPEG, TGA, BMP, GIF, PSD, PNM, HDR or EXR image, or far too large", file.name);
    // A BMP's height is negative if its rows run downwards.
    file.checkSize(abs(size));
    const std::unique_ptr<Channel, void (*)(void*)> pixels(
        load(file.data(), length, &size.x, &size.y, &channels, channelsOf<Pixel>), stbi_image_free);
    if (!pixels) {
        const std::string_view reason = stbi_failure_reason() != nullptr ? stbi_failure_reason() : "damaged";
        if (reason == "outofmem") throw std::bad_alloc();
        file.fail(reason);
    }
    return turnedOver<Pixel>(pixels.get(), size);
}

Image decodeExr(const EncodedImage& file) {
    constexpr std::string_view cause = "a damaged EXR image, or one compressed with DWA, B44 or PXR24";
    EXRVersion version{};
    EXRHeader header{};
    const bool isRead =
        ParseEXRVersionFromMemory(&version, file.data(), file.bytes.size()) == TINYEXR_SUCCESS &&
        ParseEXRHeaderFromMemory(&header, &version, file.data(), file.bytes.size(), nullptr) == TINYEXR_SUCCESS;
    const EXRBox2i window = header.data_window;
    FreeEXRHeader(&header);
    if (!isRead) file.fail(cause);
    ivec2 size = clamp(dvec2(window.max_x, window.max_y) - dvec2(window.min_x, window.min_y) + 1.0, 0.0, 1e9);
    file.checkSize(size);

    float* raw = nullptr;
    if (LoadEXRFromMemory(&raw, &size.x, &size.y, file.data(), file.bytes.size(), nullptr) != TINYEXR_SUCCESS)
        file.fail(cause);
    const std::unique_ptr<float, void (*)(void*)> pixels(raw, std::free);
    return turnedOver<vec4>(raw, size);
}

Image8 decodeBytes(const EncodedImage& file) {
    if (file.isPng()) return decodePng(file);
    return file.isJpeg() ? decodeJpeg(file) : decodeOther<Rgba8>(file, stbi_load_from_memory);
}

template <class To, class From, class Convert>
BasicImage<To> converted(const BasicImage<From>& image, const Convert& convert) {
    BasicImage<To> result(image.size());
    parallelFor(
        image.pixels().size(), [&](std::size_t i) { result.pixels()[i] = convert(image.pixels()[i]); }, fineGrain);
    return result;
}

Image decodeLinear(const EncodedImage& file) {
    if (!file.isExr() && stbi_is_hdr_from_memory(file.data(), static_cast<int>(file.bytes.size())) == 0)
        return converted<vec4>(decodeBytes(file), [](Rgba8 p) { return vec4(linearFromSrgbBytes(p), 1); });
    Image image = file.isExr() ? decodeExr(file) : decodeOther<vec4>(file, stbi_loadf_from_memory);
    for (vec4& pixel : image.pixels()) pixel = clamp(mix(pixel, vec4(0), isnan(pixel)), 0.0F, brightest);
    return image;
}

}  // namespace

Image8 readImage8(const fs::path& path) {
    const EncodedImage file = readEncoded(path);
    if (!file.isExr()) return decodeBytes(file);
    return converted<Rgba8>(decodeLinear(file), [](vec4 p) { return bytesFromUnit(vec4(srgbFromLinear(p), 1)); });
}

BasicImage<float> readHeights(const fs::path& path) {
    const EncodedImage file = readEncoded(path);
    if (file.isExr()) return converted<float>(decodeLinear(file), luminance);
    if (file.isJpeg())
        return converted<float>(decodeJpeg(file), [](Rgba8 p) { return dot(vec3(unitFromBytes(p)), lumaWeights); });
    return converted<float>(file.isPng() ? decodeGreyPng(file) : decodeOther<stbi_us>(file, stbi_load_16_from_memory),
                            [](float height) { return height / 65535; });
}

Image readImage(const fs::path& path) {
    return decodeLinear(readEncoded(path));
}

}  // namespace diptych
