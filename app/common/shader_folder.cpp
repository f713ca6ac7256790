#include "common/shader_folder.hpp"

#include <set>

#include "diptych/core/error.hpp"
#include "diptych/core/limits.hpp"
#include "diptych/io/files/text.hpp"

namespace diptych {

std::map<std::string, std::string> readShaderFolder(const fs::path& folder) {
    static const std::set<std::string> extensions{".glsl", ".vert", ".frag", ".comp", ".h"};
    std::map<std::string, std::string> files;
    std::error_code problem;
    for (fs::recursive_directory_iterator entry(folder, problem); !problem && entry != end(entry);
         entry.increment(problem)) {
        // Editors leave lock files that are links to nothing.
        if (!extensions.contains(extensionOf(*entry)) || entry->path().filename().string().starts_with('.')) continue;
        files[entry->path().lexically_relative(folder).generic_string()] = readText(*entry, limits::mebibyte);
    }
    if (problem) throw Error("{}: {}", folder.string(), problem.message());
    if (files.empty()) throw Error("{}: there are no shaders in this folder", folder.string());
    return files;
}

}  // namespace diptych
