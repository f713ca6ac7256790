#pragma once

#include "diptych/core/lazy.hpp"
#include "diptych/gl/commands.hpp"
#include "diptych/gl/shader_library.hpp"

namespace diptych {

/// One version of the shaders, and the table that they compute for themselves.
struct Shaders {
    explicit Shaders(std::shared_ptr<gl::ShaderLibrary> own) : library(std::move(own)) {}

    std::shared_ptr<gl::ShaderLibrary> library;
    Lazy<gl::Texture> ggxTable;
};

/// One OpenGL context, and what its driver can do.
struct Device {
    enum class Purpose {
        Drawing,
        Rehearsal,  ///< Every pass runs, on next to nothing, so that the driver compiles it.
    };

    explicit Device(Purpose own);

    Purpose purpose;
    bool isSoftware;
    /// Whether it has the multisampled integer textures that MSAA needs; OpenGL 4.5 does not promise them.
    bool canMultisample;
    /// Corners snap to a grid, which puts the depth of coplanar faces this far apart, in pixels of their slope.
    float snappingSlope;
    gl::Commands commands;
};

}  // namespace diptych
