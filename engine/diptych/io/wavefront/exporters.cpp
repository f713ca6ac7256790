#include "diptych/io/wavefront/exporters.hpp"

#include <algorithm>
#include <array>

#include "diptych/core/strings.hpp"
#include "diptych/io/files/statements.hpp"

namespace diptych {
namespace {

using enum MtlDialect;

/// Of two signatures that start at the same place, the earlier row wins. docs/obj-and-mtl.md lists these too.
constexpr auto exporters = std::to_array<Exporter>({
    {"Blender", "\nblender v2.8", UpHabit::Y, Principled, 900},
    {"Blender", "\nblender v2.9", UpHabit::Y, Principled, 900},
    {"Blender", "\nblender v2", UpHabit::Y},
    {"Blender", "\nblender3d ", UpHabit::Y},
    {"Blender", "\nblender ", UpHabit::Y, Principled},
    {"3ds Max", "\n3ds max wavefront"},
    {"Maya", "\nthis file uses centimeters as units", UpHabit::Y},
    {"ZBrush", "by zbrush", UpHabit::Y},
    {"MeshLab", "by meshlab"},

    {.name = "Blockbench", .signature = "\nmade in blockbench", .up = UpHabit::Y, .paintsTexels = true},
    {.name = "MagicaVoxel", .signature = "\nmagicavoxel", .up = UpHabit::Y, .paintsTexels = true},
    {.name = "Mineways", .signature = "by mineways", .up = UpHabit::Y, .paintsTexels = true},

    {"Tinkercad", "tinkercad", UpHabit::Z, SrgbColors},
    {"Fusion 360", "autodesk atf", UpHabit::Either, SrgbColors},
    {"Fusion 360", "fusion 360", UpHabit::Either, SrgbColors},
    {"Rhino", "\nrhino\n", UpHabit::Z},
    {"FreeCAD", "freecad", UpHabit::Z},
    {"OpenSCAD", "\nopenscad", UpHabit::Z},
    {"IfcOpenShell", "ifcopenshell", UpHabit::Z},

    {"Metashape", "agisoft", UpHabit::Either},
    {"OpenDroneMap", "odm_textured_model", UpHabit::Z},
    {"Pix4D", "pix4d", UpHabit::Z},
    {"Pix4D", "_simplified_3d_mesh.mtl", UpHabit::Z},
    {"RealityCapture", "realitycapture", UpHabit::Z},
    {"RealityCapture", "capturing reality", UpHabit::Z},
});

/// The comments and library names before the first vertex or material, in lower case and each between line ends.
std::string headerOf(std::string_view text) {
    constexpr std::size_t mostBytes = 4096;
    std::string header = "\n";
    for (Statements statements(text.substr(0, mostBytes)); statements.next();) {
        const std::string_view keyword = statements.keyword();
        if (keyword == "v" || keyword == "newmtl") break;
        if (!keyword.starts_with('#') && keyword != "mtllib") continue;
        const std::string line = std::string(keyword).append(" ").append(statements.arguments());
        header.append(trimmed(std::string_view(line).substr(line.find_first_not_of('#')))).push_back('\n');
    }
    return lowerCase(header);
}

}  // namespace

Exporter exporterOf(std::string_view text) {
    const std::string header = headerOf(text);
    const auto place = [&](const Exporter& exporter) { return header.find(exporter.signature); };
    const Exporter& first = *std::ranges::min_element(exporters, {}, place);
    return place(first) == std::string::npos ? Exporter() : first;
}

Exporter libraryExporter(const Exporter& inLibrary, const Exporter& inModel) {
    // Blender long gave its version in the model alone.
    return inLibrary.name.empty() || inLibrary.name == inModel.name ? inModel : inLibrary;
}

}  // namespace diptych
