#include <stb_image_write.h>

#include <bit>

#include "diptych/core/error.hpp"
#include "diptych/core/strings.hpp"
#include "diptych/io/files/files.hpp"
#include "diptych/io/image/codecs.hpp"
#include "diptych/io/image/image_file.hpp"

namespace diptych {
namespace {

constexpr int jpegQuality = 95;

/// The first `channels` of each pixel.
template <class Pixel>
std::vector<typename Pixel::value_type> interleave(const BasicImage<Pixel>& image, int channels, bool topFirst) {
    std::vector<typename Pixel::value_type> values(image.pixels().size() * static_cast<std::size_t>(channels));
    auto out = values.begin();
    for (int row = 0; row < image.height(); ++row) {
        for (int x = 0; x < image.width(); ++x) {
            const Pixel& pixel = image.at(x, topFirst ? image.height() - 1 - row : row);
            for (int channel = 0; channel < channels; ++channel) *out++ = pixel[channel];
        }
    }
    return values;
}

void append(void* bytes, void* data, int size) {
    static_cast<std::string*>(bytes)->append(static_cast<const char*>(data), static_cast<std::size_t>(size));
}

std::string encodePfm(const Image& image) {
    const std::vector<float> values = interleave(image, 3, false);
    return fmt::format("PF\n{} {}\n{}\n", image.width(), image.height(),
                       std::endian::native == std::endian::little ? "-1.0" : "1.0")
        .append(reinterpret_cast<const char*>(values.data()), values.size() * sizeof(float));
}

void writeEncoded(const fs::path& path, std::string_view bytes) {
    if (bytes.empty()) throw Error("{}: there is not enough memory to encode the picture", path.string());
    writeFile(path, bytes);
}

}  // namespace

bool isLinearFormat(const fs::path& path) {
    const std::string extension = extensionOf(path);
    if (extension == ".exr" || extension == ".hdr" || extension == ".pfm") return true;
    if (extension == ".png" || extension == ".jpg" || extension == ".jpeg") return false;
    throw Error("{}: a picture's name must end in .png, .jpg, .exr, .hdr or .pfm", path.string());
}

bool holdsAlpha(const fs::path& path) {
    return extensionOf(path) == ".png" || extensionOf(path) == ".exr";
}

void writeImage(const fs::path& path, const Image& image, bool withAlpha) {
    if (!isLinearFormat(path)) throw Error("{}: linear values need .exr, .hdr or .pfm", path.string());
    std::string bytes;
    if (extensionOf(path) == ".hdr") {
        std::vector<float> values = interleave(image, 3, true);
        // The format has no sign.
        for (float& value : values) value = std::max(value, 0.0F);
        stbi_write_hdr_to_func(append, &bytes, image.width(), image.height(), 3, values.data());
    } else {
        bytes = extensionOf(path) == ".exr" ? encodeExr(image, withAlpha) : encodePfm(image);
    }
    writeEncoded(path, bytes);
}

void writeImage(const fs::path& path, const Image8& image, bool withAlpha) {
    if (isLinearFormat(path)) throw Error("{}: an 8-bit picture needs .png or .jpg", path.string());
    const bool isPng = extensionOf(path) == ".png";
    const int channels = withAlpha && isPng ? 4 : 3;
    const std::vector<std::uint8_t> values = interleave(image, channels, true);
    std::string bytes;
    if (isPng) {
        bytes = encodePng(values, image.size(), channels);
    } else {
        stbi_write_jpg_to_func(append, &bytes, image.width(), image.height(), channels, values.data(), jpegQuality);
    }
    writeEncoded(path, bytes);
}

}  // namespace diptych
