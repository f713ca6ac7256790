#pragma once

#include <map>

#include "diptych/gl/shader_library.hpp"
#include "diptych/scene/material.hpp"

namespace diptych {

/// The materials, their maps, and the texture arrays that those lie in.
class MaterialBuffers {
public:
    /// Textures are uploaded again only if there is a new one. `emitterPower` is the scene's total.
    void update(std::span<const Material> materials, double emitterPower);
    void bind() const;

    /// What the materials use, for shaders to leave the rest out.
    [[nodiscard]] const gl::Constants& constants() const { return constants_; }
    /// Names the textures that had to be scaled down; empty if none did.
    [[nodiscard]] const std::string& warning() const { return warning_; }

private:
    /// A texture, and whether it is read as sRGB.
    using Use = std::pair<TexturePtr, bool>;
    struct Layer {
        uint array = 0;
        int layer = 0;
    };

    void uploadTextures(const std::set<Use>& uses);

    gl::Buffer materials_;
    gl::Buffer maps_;
    std::vector<gl::Texture> arrays_;
    std::map<Use, Layer> layers_;
    gl::Constants constants_;
    std::string warning_;
};

}  // namespace diptych
