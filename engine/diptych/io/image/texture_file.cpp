#include "diptych/io/image/texture_file.hpp"

#include "diptych/io/image/image_file.hpp"
#include "diptych/scene/patterns.hpp"

namespace diptych {

TexturePtr loadTexture(const std::string& source, TextureUse use) {
    if (source.starts_with(patternPrefix)) return makePattern(source);
    const std::string absolute = fs::absolute(source).string();
    if (use != TextureUse::Heights) {
        Image8 image = readImage8(source);
        if (use == TextureUse::Plain || looksLikeNormalMap(image)) return makeTexture(absolute, std::move(image));
    }
    return makeSlopeTexture(absolute, readHeights(source));
}

}  // namespace diptych
