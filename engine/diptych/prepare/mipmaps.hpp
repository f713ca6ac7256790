#pragma once

#include "diptych/prepare/uv_coverage.hpp"
#include "diptych/scene/texture.hpp"

namespace diptych {

/// What one layer of a texture array is made from.
struct LayerSource {
    TexturePtr texture;
    ivec2 tile{0};
    bool isSrgb = false;
    ivec2 size{0};  ///< The array's.
    std::vector<TextureUser> users;

    bool operator==(const LayerSource&) const = default;
};

/// The size of one of a texture's tiles, or of all of it.
ivec2 tileSize(const Texture& texture);

/// A texture at every scale. They are made here, since OpenGL leaves their filter to the driver, and since only we know
/// which texels of an atlas belong to faces: the fill between them must not bleed into the seams.
class Mipmaps {
public:
    explicit Mipmaps(LayerSource source);

    [[nodiscard]] const LayerSource& source() const { return source_; }
    [[nodiscard]] std::size_t count() const { return levels_.size(); }
    [[nodiscard]] const Image8& level(std::size_t index) const {
        return levels_[index].empty() ? source_.texture->image : levels_[index];
    }

private:
    LayerSource source_;
    std::vector<Image8> levels_;  ///< The first is empty where it is the texture's own image.
};

}  // namespace diptych
