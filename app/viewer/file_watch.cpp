#include "viewer/file_watch.hpp"

#include <algorithm>
#include <utility>

namespace diptych {

FileStamp stampOf(const fs::path& path) {
    std::error_code ignored;
    return {fs::last_write_time(path, ignored), fs::file_size(path, ignored)};
}

std::vector<FileStamp> FileWatch::stamps() const {
    std::vector<FileStamp> result(paths_.size());
    std::ranges::transform(paths_, result.begin(), stampOf);
    return result;
}

std::vector<fs::path> FileWatch::poll() {
    const std::vector<FileStamp> before = std::exchange(seen_, stamps());
    std::vector<fs::path> changed;
    if (seen_ != before) return changed;
    for (std::size_t i = 0; i < paths_.size(); ++i) {
        if (seen_[i] != known_[i]) changed.push_back(paths_[i]);
    }
    known_ = seen_;
    return changed;
}

}  // namespace diptych
