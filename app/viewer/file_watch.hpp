#pragma once

#include <vector>

#include "diptych/io/files.hpp"

namespace diptych {

/// Notices changes to some files, by their sizes and times.
class FileWatch {
public:
    FileWatch() = default;
    explicit FileWatch(std::vector<fs::path> paths) : paths_(std::move(paths)), known_(stamps()), seen_(known_) {}

    /// Returns those that have changed, once, when two calls in a row find them alike: a file that is still being
    /// written is left alone.
    std::vector<fs::path> poll();

private:
    using Stamp = std::pair<fs::file_time_type, std::uintmax_t>;

    [[nodiscard]] std::vector<Stamp> stamps() const;

    std::vector<fs::path> paths_;
    std::vector<Stamp> known_;
    std::vector<Stamp> seen_;
};

}  // namespace diptych
