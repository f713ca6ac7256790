#include <stb_image.h>
#include <tinyexr.h>

#include <cmath>
#include <cstring>
#include <memory>
#include <optional>

#include "diptych/core/error.hpp"
#include "diptych/core/limits.hpp"
#include "diptych/core/parallel.hpp"
#include "diptych/io/files.hpp"
#include "diptych/io/image_file.hpp"
#include "diptych/io/jpeg_reader.hpp"

namespace diptych {
namespace {

template <class Pixel>
constexpr int channelsOf = 1;
template <class Channel>
constexpr int channelsOf<glm::vec<4, Channel>> = 4;

/// The brightest that a panorama may be; sums of many such values still fit a float.
constexpr float brightest = 1e9F;

/// A file's bytes, of an image whose size is within the limits.
class Encoded {
public:
    explicit Encoded(const fs::path& path) : name_(path.string()), bytes_(readFile(path, limits::imageBytes)) {
        if (isExr()) {
            readExrSize();
        } else if (isJpeg()) {
            size_ = jpeg_.emplace(name_, bytes_).readSize();
        } else if (int channels = 0; stbi_info_from_memory(data(), length(), &size_.x, &size_.y, &channels) == 0) {
            fail("not a PNG, JPEG, TGA, BMP, GIF, PSD, PNM, HDR or EXR image, or far too large");
        }
        // A BMP's height is negative if its rows run downwards.
        size_ = abs(size_);
        if (size_.x < 1 || size_.y < 1) fail("the image has no pixels");
        if (std::max(size_.x, size_.y) > limits::imageSide ||
            static_cast<double>(size_.x) * size_.y > limits::imagePixels) {
            throw Error("{}: {}x{} is over the limit of {} a side and {} megapixels", name_, size_.x, size_.y,
                        limits::imageSide, limits::imagePixels / 1'000'000);
        }
    }

    [[nodiscard]] bool isExr() const { return bytes_.starts_with("\x76\x2f\x31\x01"); }
    [[nodiscard]] bool isJpeg() const { return bytes_.starts_with("\xff\xd8"); }
    [[nodiscard]] bool isHdr() const { return stbi_is_hdr_from_memory(data(), length()) != 0; }

    /// `load` is one of stb_image's, and `Pixel` is as many channels of what it returns.
    template <class Pixel, class Channel>
    BasicImage<Pixel> decode(Channel* (*load)(const stbi_uc*, int, int*, int*, int*, int)) const {
        ivec2 size(0);
        int channels = 0;
        const std::unique_ptr<Channel, void (*)(void*)> pixels(
            load(data(), length(), &size.x, &size.y, &channels, channelsOf<Pixel>), stbi_image_free);
        if (!pixels) {
            const std::string_view reason = stbi_failure_reason() != nullptr ? stbi_failure_reason() : "damaged";
            if (reason == "outofmem") throw std::bad_alloc();
            fail(fmt::format("cannot be decoded ({})", reason));
        }
        return turnedOver<Pixel>(pixels.get(), size);
    }

    Image8 decodeBytes() { return jpeg_ ? jpeg_->readPixels() : decode<Rgba8>(stbi_load_from_memory); }

    [[nodiscard]] Image decodeExr() const {
        float* raw = nullptr;
        ivec2 size(0);
        if (LoadEXRFromMemory(&raw, &size.x, &size.y, data(), bytes_.size(), nullptr) != TINYEXR_SUCCESS) {
            fail("a damaged EXR image, or one compressed with DWA, B44 or PXR24");
        }
        const std::unique_ptr<float, void (*)(void*)> pixels(raw, std::free);
        return turnedOver<vec4>(raw, size);
    }

private:
    [[nodiscard]] const stbi_uc* data() const { return reinterpret_cast<const stbi_uc*>(bytes_.data()); }
    [[nodiscard]] int length() const { return static_cast<int>(bytes_.size()); }
    [[noreturn]] void fail(std::string_view cause) const { throw Error("{}: {}", name_, cause); }

    void readExrSize() {
        EXRVersion version{};
        EXRHeader header{};
        const bool isRead =
            ParseEXRVersionFromMemory(&version, data(), bytes_.size()) == TINYEXR_SUCCESS &&
            ParseEXRHeaderFromMemory(&header, &version, data(), bytes_.size(), nullptr) == TINYEXR_SUCCESS;
        const EXRBox2i window = header.data_window;
        FreeEXRHeader(&header);
        if (!isRead) fail("a damaged EXR image, or one compressed with DWA, B44 or PXR24");
        size_ = clamp(dvec2(window.max_x, window.max_y) - dvec2(window.min_x, window.min_y) + 1.0, 0.0, 1e9);
    }

    /// Files have their top row first.
    template <class Pixel>
    static BasicImage<Pixel> turnedOver(const void* rows, ivec2 size) {
        BasicImage<Pixel> image(size);
        const std::size_t rowBytes = static_cast<std::size_t>(size.x) * sizeof(Pixel);
        const auto* row = static_cast<const std::byte*>(rows);
        for (int y = size.y - 1; y >= 0; --y, row += rowBytes)
            std::memcpy(static_cast<void*>(&image.at(0, y)), row, rowBytes);
        return image;
    }

    std::string name_;
    std::string bytes_;
    ivec2 size_{0};
    std::optional<JpegReader> jpeg_;
};

template <class To, class From, class Convert>
BasicImage<To> converted(const BasicImage<From>& image, const Convert& convert) {
    BasicImage<To> result(image.size());
    parallelFor(
        image.pixels().size(), [&](std::size_t i) { result.pixels()[i] = convert(image.pixels()[i]); }, fineGrain);
    return result;
}

}  // namespace

Image8 readImage8(const fs::path& path) {
    Encoded file(path);
    if (!file.isExr()) return file.decodeBytes();
    return converted<Rgba8>(readImage(path), [](vec4 p) { return bytesFromUnit(vec4(srgbFromLinear(p), 1)); });
}

BasicImage<float> readHeights(const fs::path& path) {
    Encoded file(path);
    if (file.isExr()) return converted<float>(readImage(path), luminance);
    if (file.isJpeg()) {
        const auto luma = [](Rgba8 p) { return dot(vec3(unitFromBytes(p)), vec3(0.299F, 0.587F, 0.114F)); };
        return converted<float>(file.decodeBytes(), luma);
    }
    return converted<float>(file.decode<stbi_us>(stbi_load_16_from_memory),
                            [](float height) { return height / 65535; });
}

Image readImage(const fs::path& path) {
    Encoded file(path);
    if (!file.isExr() && !file.isHdr()) {
        const auto toLinear = [](Rgba8 p) { return vec4(linearFromSrgbBytes(p), 1); };
        return converted<vec4>(file.decodeBytes(), toLinear);
    }
    Image image = file.isExr() ? file.decodeExr() : file.decode<vec4>(stbi_loadf_from_memory);
    for (vec4& pixel : image.pixels()) pixel = clamp(mix(pixel, vec4(0), isnan(pixel)), 0.0F, brightest);
    return image;
}

}  // namespace diptych
