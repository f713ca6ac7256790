#pragma once

#include <span>
#include <string_view>

namespace diptych {

/// A file that the build put into the program (cmake/Embed.cmake).
struct EmbeddedFile {
    std::string_view name;
    std::string_view bytes;
};

std::span<const EmbeddedFile> embeddedShaders();
std::span<const EmbeddedFile> embeddedDemos();
/// Only the app links this one.
std::span<const EmbeddedFile> embeddedFonts();

}  // namespace diptych
