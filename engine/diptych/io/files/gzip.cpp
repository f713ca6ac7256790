#include "diptych/io/files/gzip.hpp"

#include <zlib.h>

#include <vector>

#include "diptych/io/files/unpack_limit.hpp"

namespace diptych {
namespace {

constexpr std::size_t bufferBytes = std::size_t{64} * 1024;

class GzipSource : public ByteSource {
public:
    GzipSource(std::unique_ptr<ByteSource> packed, std::string name, std::size_t limit)
        : packed_(std::move(packed)), name_(std::move(name)), limit_(limit) {
        constexpr int gzipWrapper = 16;
        if (inflateInit2(&stream_, MAX_WBITS + gzipWrapper) != Z_OK) throw std::bad_alloc();
    }
    GzipSource(const GzipSource&) = delete;
    GzipSource& operator=(const GzipSource&) = delete;
    ~GzipSource() override { inflateEnd(&stream_); }

    std::size_t read(std::span<char> buffer) override {
        std::span<char> rest = buffer;
        while (!rest.empty() && (isWithinPart_ || startNextPart())) rest = rest.subspan(inflateInto(rest));
        return buffer.size() - rest.size();
    }

    [[nodiscard]] std::size_t listedSize() const override { return packed_->listedSize(); }
    [[nodiscard]] std::size_t position() const override { return packed_->position() - stream_.avail_in; }
    [[nodiscard]] bool isDense() const { return isPackedDensely(unpacked_, position()); }

private:
    bool hasInput() {
        if (stream_.avail_in == 0) {
            stream_.avail_in = static_cast<uInt>(packed_->read(input_));
            stream_.next_in = reinterpret_cast<Bytef*>(input_.data());
        }
        return stream_.avail_in > 0;
    }

    /// Parallel packers write many parts, one after another. Zeros after the last are padding.
    bool startNextPart() {
        for (; hasInput() && *stream_.next_in == 0; --stream_.avail_in) ++stream_.next_in;
        isWithinPart_ = hasInput() && inflateReset(&stream_) == Z_OK;
        return isWithinPart_;
    }

    std::size_t inflateInto(std::span<char> buffer) {
        if (!hasInput()) throw Error("{}: the gzip file is cut short", name_);
        const auto room = static_cast<uInt>(std::min(buffer.size(), limits::mebibyte));
        stream_.next_out = reinterpret_cast<Bytef*>(buffer.data());
        stream_.avail_out = room;
        const int status = inflate(&stream_, Z_NO_FLUSH);
        if (status == Z_MEM_ERROR) throw std::bad_alloc();
        if (status != Z_OK && status != Z_STREAM_END)
            throw Error("{}: not a sound gzip file ({})", name_, stream_.msg != nullptr ? stream_.msg : "damaged");
        isWithinPart_ = status == Z_OK;
        unpacked_ += room - stream_.avail_out;
        checkUnpackedSize(name_, unpacked_, position(), limit_);
        return room - stream_.avail_out;
    }

    std::unique_ptr<ByteSource> packed_;
    std::string name_;
    std::size_t limit_;
    std::vector<char> input_ = std::vector<char>(bufferBytes);
    z_stream stream_{};
    std::size_t unpacked_ = 0;
    bool isWithinPart_ = true;
};

}  // namespace

std::unique_ptr<ByteSource> openGzipped(const std::function<std::unique_ptr<ByteSource>()>& openPacked,
                                        const std::string& name, std::size_t limit) {
    // Gzip states no size that can be trusted. A dry run, for as long as the file is oddly dense, meets the limit far
    // sooner than a parser would.
    GzipSource trial(openPacked(), name, limit);
    std::vector<char> discarded(bufferBytes * 4);
    while (trial.read(discarded) > 0 && trial.isDense()) continue;
    return std::make_unique<GzipSource>(openPacked(), name, limit);
}

}  // namespace diptych
