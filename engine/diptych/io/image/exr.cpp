#include <IexBaseExc.h>
#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfIO.h>
#include <ImfInputFile.h>
#include <ImfOutputFile.h>
#include <ImfStdIO.h>

#include <array>
#include <set>

#include "diptych/io/image/codecs.hpp"
#include "diptych/io/image/pixels.hpp"

namespace diptych {
namespace {

constexpr std::array<const char*, 4> rgbaNames{"R", "G", "B", "A"};

class ExrInput : public Imf::IStream {
public:
    explicit ExrInput(const EncodedImage& file) : IStream("EXR"), file_(file) {}

    /// OpenEXR catches its own errors where it can do without the bytes.
    bool read(char* destination, int count) override {
        const std::string_view rest = std::string_view(file_.bytes).substr(std::min(offset_, file_.bytes.size()));
        isOverrun_ = std::ssize(rest) < count;
        if (isOverrun_ || count < 0) throw Iex::InputExc("past the end");
        offset_ += rest.copy(destination, static_cast<std::size_t>(count));
        return offset_ < file_.bytes.size();
    }
    std::uint64_t tellg() override { return offset_; }
    void seekg(std::uint64_t offset) override { offset_ = offset; }

    [[nodiscard]] bool isOverrun() const { return isOverrun_; }

private:
    const EncodedImage& file_;
    std::size_t offset_ = 0;
    bool isOverrun_ = false;
};

/// Opening a file allocates for its sizes, so they are read by themselves first.
ivec2 checkedSize(ExrInput& input, const EncodedImage& file) {
    constexpr std::size_t versionOffset = 4;
    auto version = static_cast<int>(littleEndian(file.slice(versionOffset, 4)));
    Imf::Header header;
    input.seekg(versionOffset + 4);
    header.readFrom(input, version);
    input.seekg(0);
    if (header.hasTileDescription())
        std::ignore = file.checkedSize({header.tileDescription().xSize, header.tileDescription().ySize});
    const Imath::Box2i window = header.dataWindow();
    return file.checkedSize(glm::i64vec2(window.max.x, window.max.y) - glm::i64vec2(window.min.x, window.min.y) +
                            std::int64_t{1});
}

/// The channels that make the picture, as `asRgba` takes them: the colours of the first layer that has them, or a grey.
std::vector<std::string> pictureChannels(const Imf::ChannelList& channels, const EncodedImage& file) {
    if (channels.findChannel("RY") != nullptr) file.fail("it holds luminance and chroma; save it as RGB");
    std::set<std::string> layers;
    channels.layers(layers);
    layers.emplace();
    for (const std::string& layer : layers) {
        const std::string prefix = layer.empty() ? "" : layer + ".";
        const auto has = [&](const char* name) { return channels.findChannel(prefix + name) != nullptr; };
        if (has("R") && has("G")) return {prefix + "R", prefix + "G", prefix + "B", prefix + "A"};
        if (has("Y")) return {prefix + "Y", prefix + "A"};
    }
    std::vector<std::string> names;
    for (auto channel = channels.begin(); channel != channels.end(); ++channel) names.emplace_back(channel.name());
    if (names.size() != 1) file.fail("it has neither R, G and B, nor Y, nor just one channel");
    return names;
}

/// Lays one channel of `image`, from its top row down, over `window`.
Imf::Slice sliceOf(const Image& image, int channel, const Imath::Box2i& window, double fill) {
    const float* const topLeft = &image.at(0, image.height() - 1)[channel];
    // OpenEXR's strides are unsigned, but its sums wrap, so one can step backwards.
    const std::size_t rowStride = -(sizeof(vec4) * static_cast<std::size_t>(image.width()));
    return Imf::Slice::Make(Imf::FLOAT, topLeft, window, sizeof(vec4), rowStride, 1, 1, fill);
}

}  // namespace

Image decodeExr(const EncodedImage& file) {
    ExrInput input(file);
    try {
        const ivec2 size = checkedSize(input, file);
        Imf::InputFile exr(input);
        if (!exr.isComplete()) file.failAsCutShort();
        const Imath::Box2i window = exr.header().dataWindow();
        const std::vector<std::string> names = pictureChannels(exr.header().channels(), file);
        const auto count = static_cast<int>(names.size());
        Image image(size);
        Imf::FrameBuffer buffer;
        for (int channel = 0; const std::string& name : names) {
            const bool isAlpha = count > 1 && channel == count - 1;
            buffer.insert(name, sliceOf(image, channel++, window, isAlpha ? 1 : 0));
        }
        exr.setFrameBuffer(buffer);
        exr.readPixels(window.min.y, window.max.y);
        for (vec4& pixel : image.pixels()) pixel = asRgba(pixel, count);
        return image;
    } catch (const Iex::BaseExc&) {
        if (input.isOverrun()) file.failAsCutShort();
        file.fail("a damaged EXR image");
    } catch (const std::logic_error&) {
        file.fail("a damaged EXR header");
    }
}

std::string encodeExr(const Image& image, bool withAlpha) {
    Imf::Header header(image.width(), image.height());
    Imf::FrameBuffer buffer;
    for (int channel = 0; const char* name : std::span(rgbaNames).first(withAlpha ? 4 : 3)) {
        header.channels().insert(name, Imf::Channel(Imf::FLOAT));
        buffer.insert(name, sliceOf(image, channel++, header.dataWindow(), 0));
    }
    Imf::StdOSStream output;
    {
        // The table of lines is written as it closes.
        Imf::OutputFile exr(output, header);
        exr.setFrameBuffer(buffer);
        exr.writePixels(image.height());
    }
    return output.str();
}

}  // namespace diptych
