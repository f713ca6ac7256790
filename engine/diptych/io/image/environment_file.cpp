#include "diptych/io/image/environment_file.hpp"

#include "diptych/core/error.hpp"
#include "diptych/core/parallel.hpp"
#include "diptych/core/strings.hpp"
#include "diptych/io/image/image_file.hpp"
#include "diptych/settings/values.hpp"

namespace diptych {
namespace {

/// More would take gigabytes, and show no more on any screen at a usual field of view.
constexpr ivec2 largestPanorama{8192, 4096};

/// How a face's file name ends, before its extension.
using FaceNames = std::array<std::string_view, 4>;
constexpr std::array<FaceNames, 6> faceNames{{{"px", "posx", "xpos", "right"},
                                              {"nx", "negx", "xneg", "left"},
                                              {"py", "posy", "ypos", "top"},
                                              {"ny", "negy", "yneg", "bottom"},
                                              {"pz", "posz", "zpos", "front"},
                                              {"nz", "negz", "zneg", "back"}}};

fs::path findFace(const fs::path& folder, const FaceNames& names) {
    std::vector<fs::path> matches;
    for (const fs::path& entry : listFolder(folder)) {
        const std::string stem = lowerCase(entry.stem().string());
        if (std::ranges::any_of(names, [&](std::string_view name) { return stem.ends_with(name); }))
            matches.push_back(folder / entry);
    }
    if (matches.size() == 1) return matches.front();
    throw Error("{}: a folder of cube faces needs one image whose name ends in {}, but has {}", folder.string(),
                joined(names, " or "), matches.size());
}

}  // namespace

bool isEnvironmentPath(std::string_view value) {
    return std::ranges::count(builtInEnvironments, lowerCase(value)) == 0 && !parseColor(value);
}

std::vector<fs::path> environmentFiles(const std::string& value) {
    if (!isEnvironmentPath(value)) return {};
    if (!pathExists(value)) {
        throw Error("{}: no such file; environment takes {}, r,g,b or a path", value, joined(builtInEnvironments));
    }
    if (!isFolder(value)) return {value};
    std::vector<fs::path> faces(faceNames.size());
    std::ranges::transform(faceNames, faces.begin(), [&](const FaceNames& names) { return findFace(value, names); });
    return faces;
}

Environment loadEnvironment(const std::string& value) {
    if (lowerCase(value) == "studio") return studioEnvironment();
    if (lowerCase(value) == "sky") return skyEnvironment();
    const std::vector<fs::path> files = environmentFiles(value);
    if (files.empty()) return uniformEnvironment(parseColor(value).value_or(vec3(0)));
    if (files.size() == 1) {
        Image panorama = readImage(files.front());
        const ivec2 size = min(panorama.size(), largestPanorama);
        return {size == panorama.size() ? std::move(panorama) : resized(panorama, size)};
    }
    std::array<Image, 6> faces;
    parallelFor(faces.size(), [&](std::size_t i) { faces.at(i) = readImage(files[i]); });
    return {panoramaFromCube(faces)};
}

}  // namespace diptych
