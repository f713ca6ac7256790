#pragma once

#include <string_view>

#include "diptych/framing/up_axis.hpp"

namespace diptych {

/// What the numbers and maps of a material stand for.
enum class MtlDialect {
    Plain,       ///< What the format says.
    SrgbColors,  ///< `Kd` is the colour as it was picked, in sRGB.
    Principled,  ///< Blender's: `Ns` and `map_Ns` are roughness, `Ka` and `refl` metal, and a map replaces its value.
};

/// What one program means by the files that it writes. The defaults are for a program that is not known.
struct Exporter {
    std::string_view name;
    /// Words of its first comments, in lower case. A `\n` ties them to the start or the end of a comment.
    std::string_view signature;
    UpHabit up = UpHabit::Unknown;
    MtlDialect dialect = MtlDialect::Plain;
    float smoothestNs = 1000;   ///< In the principled dialect, the `Ns` of a roughness of 0.
    bool paintsTexels = false;  ///< Its textures are pixel art or palettes, whatever their size.
};

/// The program that is named first at the start of an OBJ or MTL file.
Exporter exporterOf(std::string_view text);

/// The writer of a library, given the programs that it and its model name.
Exporter libraryExporter(const Exporter& inLibrary, const Exporter& inModel);

}  // namespace diptych
