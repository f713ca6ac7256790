#include "diptych/io/image/texture_file.hpp"

#include "diptych/io/image/image_file.hpp"
#include "diptych/io/image/mosaic.hpp"
#include "diptych/scene/patterns.hpp"

namespace diptych {
namespace {

template <class Pixel>
using Reader = BasicImage<Pixel> (*)(const fs::path&);

/// One image file, or a set of tiles.
class TextureFiles {
public:
    explicit TextureFiles(const fs::path& source) : source_(source), tiles_(tilesOf(source)) {
        if (tiles_.empty() && namesTiles(source) && !isFile(source))
            throw Error("{}: no tile of this set was found", source.string());
    }

    [[nodiscard]] std::optional<ivec2> grid() const {
        return tiles_.empty() ? std::nullopt : std::optional(gridOf(tiles_));
    }

    [[nodiscard]] Image8 bytes(TextureUse use) const {
        const bool isSrgb = use == TextureUse::Colors;
        return read<Rgba8>(isSrgb ? readImage8 : readValues8,
                           [&](const Image8& tile, ivec2 size) { return resized(tile, size, isSrgb); });
    }

    [[nodiscard]] BasicImage<float> heights() const {
        return read<float>(readHeights, [](const BasicImage<float>& tile, ivec2 size) { return resized(tile, size); });
    }

private:
    template <class Pixel, class Resize>
    BasicImage<Pixel> read(Reader<Pixel> reader, const Resize& resize) const {
        return tiles_.empty() ? reader(source_) : readMosaic(tiles_, reader, resize);
    }

    fs::path source_;
    std::vector<Tile> tiles_;
};

}  // namespace

TexturePtr loadTexture(const std::string& source, TextureUse use) {
    if (source.starts_with(patternPrefix)) return makePattern(source);
    const std::string absolute = fs::absolute(source).string();
    const TextureFiles files(source);
    if (use != TextureUse::Heights) {
        Image8 image = files.bytes(use);
        if (use != TextureUse::Relief || looksLikeNormalMap(image))
            return makeTexture(absolute, std::move(image), files.grid());
    }
    return makeSlopeTexture(absolute, files.heights(), files.grid());
}

TextureUse usualUse(MapSlot slot, const fs::path& file) {
    switch (slot) {
        case MapSlot::Diffuse:
        case MapSlot::Specular:
        case MapSlot::Emission: return TextureUse::Colors;
        case MapSlot::Opacity:
            return extensionOf(file) == ".exr" || extensionOf(file) == ".hdr" ? TextureUse::Plain : TextureUse::Colors;
        case MapSlot::Bump: return TextureUse::Relief;
        default: return TextureUse::Plain;
    }
}

}  // namespace diptych
