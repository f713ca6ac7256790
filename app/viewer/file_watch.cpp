#include "viewer/file_watch.hpp"

#include <algorithm>
#include <utility>

namespace diptych {

std::vector<FileWatch::Stamp> FileWatch::stamps() const {
    std::vector<Stamp> result(paths_.size());
    std::ranges::transform(paths_, result.begin(), [](const fs::path& path) {
        // A missing file gets a stamp of its own.
        std::error_code ignored;
        return Stamp(fs::last_write_time(path, ignored), fs::file_size(path, ignored));
    });
    return result;
}

std::vector<fs::path> FileWatch::poll() {
    const std::vector<Stamp> before = std::exchange(seen_, stamps());
    std::vector<fs::path> changed;
    if (seen_ != before) return changed;
    for (std::size_t i = 0; i < paths_.size(); ++i) {
        if (seen_[i] != known_[i]) changed.push_back(paths_[i]);
    }
    known_ = seen_;
    return changed;
}

}  // namespace diptych
