#include "diptych/core/overloaded.hpp"
#include "diptych/io/files/files.hpp"
#include "diptych/io/image/codecs.hpp"
#include "diptych/io/image/image_file.hpp"
#include "diptych/io/image/pixels.hpp"

namespace diptych {
namespace {

using namespace std::string_view_literals;

/// The brightest that a panorama may be; sums of many such values still fit a float.
constexpr float brightest = 1e9F;

constexpr std::string_view pngSignature = "\x89PNG";

EncodedImage readEncoded(const fs::path& path) {
    return {path.string(), readFile(path, limits::imageBytes)};
}

DecodedImage decodeByFormat(const EncodedImage& file) {
    const auto startsWith = [&](auto... signatures) { return (file.bytes.starts_with(signatures) || ...); };
    if (file.bytes.empty()) file.fail("the file is empty");
    if (startsWith(pngSignature)) return decodePng(file);
    if (startsWith("\xff\xd8")) return decodeJpeg(file);
    if (startsWith("\x76\x2f\x31\x01")) return decodeExr(file);
    if (startsWith("II*\0"sv, "MM\0*"sv, "II+\0"sv, "MM\0+"sv)) return decodeTiff(file);
    if (startsWith("RIFF")) return decodeWebp(file);
    if (startsWith("DDS ")) return decodeDds(file);
    if (startsWith("P2", "P3", "P5", "P6")) return decodePnm(file);
    return decodeWithStb(file);
}

template <class From, class Convert>
auto converted(const BasicImage<From>& image, const Convert& convert) {
    BasicImage<decltype(convert(From()))> result(image.size());
    parallelFor(
        image.pixels().size(), [&](std::size_t i) { result.pixels()[i] = convert(image.pixels()[i]); }, fineGrain);
    return result;
}

template <class Channel>
vec4 unitFrom(const glm::vec<4, Channel>& pixel) {
    return vec4(pixel) / static_cast<float>(fullValue<Channel>);
}

Image8 readBytes(const fs::path& path, Rgba8 (*fromFloats)(const vec4&)) {
    return std::visit(Overloaded{[](Image8&& image) { return std::move(image); },
                                 [](Image16&& image) {
                                     return converted(image, [](Rgba16 p) { return bytesFromUnit(unitFrom(p)); });
                                 },
                                 [&](Image&& image) { return converted(image, fromFloats); }},
                      decodeImage(readEncoded(path)));
}

/// Formats of linear light hold a colour multiplied by its alpha, and a texture holds the two apart.
Rgba8 srgbBytesFromLight(const vec4& light) {
    const vec3 color = light.a > 0 && light.a < 1 ? vec3(light) / light.a : vec3(light);
    return bytesFromUnit(vec4(srgbFromLinear(color), light.a));
}

}  // namespace

DecodedImage decodeImage(const EncodedImage& file) {
    DecodedImage decoded = decodeByFormat(file);
    if (Image* const floats = std::get_if<Image>(&decoded)) {
        for (vec4& pixel : floats->pixels()) pixel = clamp(mix(pixel, vec4(0), isnan(pixel)), 0.0F, brightest);
    }
    return decoded;
}

Image8 readImage8(const fs::path& path) {
    return readBytes(path, srgbBytesFromLight);
}

Image8 readValues8(const fs::path& path) {
    return readBytes(path, bytesFromUnit);
}

BasicImage<float> readHeights(const fs::path& path) {
    const EncodedImage file = readEncoded(path);
    if (file.bytes.starts_with(pngSignature))
        return converted(decodeGreyPng(file), [](float height) { return height / 65535; });
    const auto lumaOf = [](const auto& pixel) { return dot(vec3(unitFrom(pixel)), lumaWeights); };
    return std::visit(Overloaded{[](const Image& image) { return converted(image, luminance); },
                                 [&](const auto& image) { return converted(image, lumaOf); }},
                      decodeImage(file));
}

Image readImage(const fs::path& path) {
    const auto fromBytes = [](Rgba8 pixel) { return vec4(linearFromSrgbBytes(pixel), 1); };
    const auto fromWords = [](Rgba16 pixel) { return vec4(linearFromSrgb(unitFrom(pixel)), 1); };
    return std::visit(Overloaded{[&](Image8&& image) { return converted(image, fromBytes); },
                                 [&](Image16&& image) { return converted(image, fromWords); },
                                 [](Image&& image) { return std::move(image); }},
                      decodeImage(readEncoded(path)));
}

}  // namespace diptych
