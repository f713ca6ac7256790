#include "diptych/io/files/archive.hpp"

#include "diptych/io/files/zip.hpp"

namespace diptych {

bool isArchive(const fs::path& path) {
    std::error_code ignored;
    return extensionOf(path) == ".zip" && fs::is_regular_file(path, ignored);
}

std::vector<fs::path> modelsIn(const fs::path& archive) {
    std::vector<fs::path> models;
    for (const std::string& member : Zip::at(archive)->files()) {
        if (extensionOf(unpackedName(member)) == ".obj") models.push_back(archive / member);
    }
    return models;
}

fs::path fileOnDisk(const fs::path& path) {
    fs::path start;
    for (const fs::path& step : path) {
        start /= step;
        if (isArchive(start)) return start;
    }
    return path;
}

}  // namespace diptych
