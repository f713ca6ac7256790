// Netpbm's PGM and PPM. stb_image ignores their largest value, swaps the bytes of 16-bit samples, and overruns them.
#include <charconv>

#include "diptych/io/image/codecs.hpp"
#include "diptych/io/image/pixels.hpp"

namespace diptych {
namespace {

class PnmReader {
public:
    explicit PnmReader(const EncodedImage& file) : file_(file) {}

    DecodedImage read() {
        const std::uint32_t width = nextNumber();
        size_ = file_.checkedSize({width, nextNumber()});
        largest_ = nextNumber();
        if (largest_ < 1 || largest_ > fullValue<std::uint16_t>) file_.fail("its largest value is not 1 to 65535");
        if (largest_ > fullValue<std::uint8_t>) return readPixels<std::uint16_t>();
        return readPixels<std::uint8_t>();
    }

private:
    std::uint32_t nextNumber() {
        const std::string& text = file_.bytes;
        while (true) {
            offset_ = text.find_first_not_of(" \t\n\v\f\r", offset_);
            if (file_.slice(offset_, 1) != "#") break;
            offset_ = text.find_first_of("\r\n", offset_);
        }
        std::uint32_t number = 0;
        const auto [end, problem] = std::from_chars(&text[offset_], text.data() + text.size(), number);
        if (problem != std::errc()) file_.fail("a number is damaged");
        offset_ = static_cast<std::size_t>(end - text.data());
        return number;
    }

    /// Turns the plain formats' decimal samples into the raw formats' big-endian ones.
    std::string rawFromPlain(std::size_t samples, std::size_t sampleBytes) {
        std::string raw;
        for (std::size_t i = 0; i < samples; ++i) {
            const std::uint32_t sample = std::min(nextNumber(), largest_);
            if (sampleBytes == 2) raw += static_cast<char>(sample >> 8U);
            raw += static_cast<char>(sample);
        }
        return raw;
    }

    template <class Channel>
    BasicImage<glm::vec<4, Channel>> readPixels() {
        const char kind = file_.bytes[1];
        const std::size_t channels = kind == '3' || kind == '6' ? 3 : 1;
        const std::size_t samples = channels * static_cast<std::size_t>(size_.x) * static_cast<std::size_t>(size_.y);
        const std::string fromPlain = kind <= '3' ? rawFromPlain(samples, sizeof(Channel)) : "";
        // One blank ends the header.
        const std::string_view raw = kind <= '3' ? fromPlain : file_.slice(offset_ + 1, samples * sizeof(Channel));
        return imageFromTop(size_, [&](std::size_t pixel) {
            glm::vec<4, Channel> values(0);
            for (std::size_t i = 0; i < channels; ++i) {
                const std::uint32_t sample = std::min(
                    bigEndian(raw.substr((pixel * channels + i) * sizeof(Channel), sizeof(Channel))), largest_);
                values[static_cast<int>(i)] =
                    static_cast<Channel>((sample * fullValue<Channel> + largest_ / 2) / largest_);
            }
            return asRgba(values, static_cast<int>(channels));
        });
    }

    const EncodedImage& file_;
    std::size_t offset_ = 2;
    ivec2 size_{0};
    std::uint32_t largest_ = 0;
};

}  // namespace

DecodedImage decodePnm(const EncodedImage& file) {
    return PnmReader(file).read();
}

}  // namespace diptych
