#pragma once

#include <vector>

#include "diptych/io/files.hpp"

namespace diptych {

/// A file's time and size. A missing file has a stamp of its own.
using FileStamp = std::pair<fs::file_time_type, std::uintmax_t>;
FileStamp stampOf(const fs::path& path);

/// Notices changes to some files, by their stamps.
class FileWatch {
public:
    FileWatch() = default;
    explicit FileWatch(std::vector<fs::path> paths) : paths_(std::move(paths)), known_(stamps()), seen_(known_) {}

    /// Returns those that have changed, once, when two calls in a row find them alike: a file that is still being
    /// written is left alone.
    std::vector<fs::path> poll();

private:
    [[nodiscard]] std::vector<FileStamp> stamps() const;

    std::vector<fs::path> paths_;
    std::vector<FileStamp> known_;
    std::vector<FileStamp> seen_;
};

}  // namespace diptych
