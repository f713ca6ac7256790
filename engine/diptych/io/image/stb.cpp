// stb_image takes the end of its input for endless zeros: it then makes up pixels, or never returns. So it is compiled
// here, as C++, where the first byte that it reads past the end throws, and its memory is freed on the way out.
#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <vector>

#include "diptych/io/image/codecs.hpp"
#include "diptych/io/image/pixels.hpp"

namespace diptych {
namespace {

/// Owns what stb_image allocates on this thread for as long as it lives.
class StbMemory {
public:
    StbMemory() { current = this; }
    StbMemory(const StbMemory&) = delete;
    StbMemory& operator=(const StbMemory&) = delete;
    ~StbMemory() {
        for (void* block : blocks_) std::free(block);
    }

    static void* allocate(std::size_t bytes) {
        void*& block = current->blocks_.emplace_back();
        block = std::calloc(bytes + 1, 1);
        if (block == nullptr) throw std::bad_alloc();
        return block;
    }

    static void release(void* block) {
        std::erase(current->blocks_, block);
        std::free(block);
    }

    static void* reallocate(void* block, std::size_t oldBytes, std::size_t bytes) {
        void* const moved = allocate(bytes);
        if (block != nullptr) std::memcpy(moved, block, std::min(oldBytes, bytes));
        release(block);
        return moved;
    }

private:
    static inline thread_local StbMemory* current = nullptr;
    std::vector<void*> blocks_;
};

}  // namespace
}  // namespace diptych

#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_STATIC
#define STBI_NO_STDIO
#define STBI_ONLY_BMP
#define STBI_ONLY_GIF
#define STBI_ONLY_HDR
#define STBI_ONLY_PSD
#define STBI_ONLY_TGA
#define STBI_MALLOC diptych::StbMemory::allocate
#define STBI_FREE diptych::StbMemory::release
#define STBI_REALLOC_SIZED diptych::StbMemory::reallocate
#include <stb_image.h>

namespace diptych {
namespace {

class StbInput {
public:
    explicit StbInput(const EncodedImage& file) : file_(file), unread_(file.bytes) {}

    static int read(void* user, char* destination, int count) {
        StbInput& input = *static_cast<StbInput*>(user);
        // Its first read fills its own buffer, which may well come up short. Any other destination is pixels.
        if (input.buffer_ == nullptr) input.buffer_ = destination;
        const int needed = destination == input.buffer_ ? 1 : count;
        if (std::ssize(input.unread_) < needed) input.file_.failAsCutShort();
        const std::size_t given = input.unread_.copy(destination, static_cast<std::size_t>(count));
        input.unread_.remove_prefix(given);
        return static_cast<int>(given);
    }

    static void skip(void* user, int count) {
        std::string_view& unread = static_cast<StbInput*>(user)->unread_;
        unread.remove_prefix(std::min(unread.size(), static_cast<std::size_t>(count)));
    }

    static int isAtEnd(void* user) { return static_cast<StbInput*>(user)->unread_.empty() ? 1 : 0; }

private:
    const EncodedImage& file_;
    std::string_view unread_;
    const char* buffer_ = nullptr;
};

constexpr stbi_io_callbacks callbacks{StbInput::read, StbInput::skip, StbInput::isAtEnd};

void checkHeader(const EncodedImage& file) {
    const StbMemory memory;
    StbInput input(file);
    ivec2 size(0);
    if (stbi_info_from_callbacks(&callbacks, &input, &size.x, &size.y, nullptr) == 0) {
        throw Error("{}: not a PNG, JPEG, TIFF, WebP, DDS, TGA, BMP, GIF, PSD, PNM, HDR or EXR image that can be read",
                    file.name);
    }
    // A BMP's height is negative if its rows run downwards.
    std::ignore = file.checkedSize({size.x, std::abs(std::int64_t{size.y})});
}

template <class Channel>
auto decode(const EncodedImage& file, Channel* (*load)(const stbi_io_callbacks*, void*, int*, int*, int*, int)) {
    const StbMemory memory;
    StbInput input(file);
    ivec2 size(0);
    int channels = 0;
    const Channel* const values = load(&callbacks, &input, &size.x, &size.y, &channels, 4);
    if (values == nullptr) file.fail(stbi_failure_reason() != nullptr ? stbi_failure_reason() : "damaged");
    return imageFromTop(file.checkedSize(size), [&](std::size_t pixel) {
        const Channel* const rgba = values + 4 * pixel;
        return glm::vec<4, Channel>(rgba[0], rgba[1], rgba[2], rgba[3]);
    });
}

/// stb_image would unpack a 16-bit PSD's runs as those of an 8-bit one.
DecodedImage decodePsd(const EncodedImage& file) {
    constexpr std::size_t depthOffset = 22;
    constexpr std::size_t headerBytes = 26;
    constexpr int sectionsBeforePixels = 3;
    if (bigEndian(file.slice(depthOffset, 2)) != 16) return decode(file, stbi_load_from_callbacks);
    std::size_t offset = headerBytes;
    for (int section = 0; section < sectionsBeforePixels; ++section)
        offset += std::size_t{4} + bigEndian(file.slice(offset, 4));
    if (bigEndian(file.slice(offset, 2)) != 0) file.fail("a 16-bit PSD must not be compressed");
    return decode(file, stbi_load_16_from_callbacks);
}

/// A zero ends a GIF's pixels, however few there were.
bool isZeroTailedGif(const EncodedImage& file) {
    constexpr char trailer = ';';
    return file.bytes.starts_with("GIF") && file.endsInZeros() &&
           file.bytes[file.bytes.find_last_not_of('\0')] != trailer;
}

}  // namespace

DecodedImage decodeWithStb(const EncodedImage& file) {
    checkHeader(file);
    if (isZeroTailedGif(file)) file.failAsCutShort();
    if (file.bytes.starts_with("#?")) return decode(file, stbi_loadf_from_callbacks);
    if (file.bytes.starts_with("8BPS")) return decodePsd(file);
    return decode(file, stbi_load_from_callbacks);
}

}  // namespace diptych
