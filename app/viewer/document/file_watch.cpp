#include "viewer/document/file_watch.hpp"

#include <utility>

namespace diptych {

FileStamp stampOf(const fs::path& path) {
    std::error_code ignored;
    return {fs::last_write_time(path, ignored), fs::file_size(path, ignored)};
}

void FileWatch::follow(std::span<const fs::path> paths) {
    std::map<fs::path, Stamps> before = std::exchange(files_, {});
    for (const fs::path& path : paths) files_.insert(before.extract(path));
    for (const fs::path& path : paths) add(path);
}

std::vector<fs::path> FileWatch::poll() {
    bool isSettled = true;
    for (auto& [path, stamps] : files_) {
        const FileStamp now = stampOf(path);
        isSettled = std::exchange(stamps.seen, now) == now && isSettled;
    }
    std::vector<fs::path> changed;
    for (auto& [path, stamps] : files_) {
        if (isSettled && std::exchange(stamps.known, stamps.seen) != stamps.seen) changed.push_back(path);
    }
    return changed;
}

}  // namespace diptych
