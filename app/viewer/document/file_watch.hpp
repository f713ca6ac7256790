#pragma once

#include <map>
#include <vector>

#include "diptych/io/files/files.hpp"

namespace diptych {

/// A file's time and size. A missing file has a stamp of its own.
using FileStamp = std::pair<fs::file_time_type, std::uintmax_t>;
FileStamp stampOf(const fs::path& path);

/// Notices changes to some files, by their stamps.
class FileWatch {
public:
    /// Watches just these from now on. A change to one that it watched already is still to be told.
    void follow(std::span<const fs::path> paths);
    void add(const fs::path& path) {
        if (!files_.contains(path)) know(path, stampOf(path));
    }
    /// Takes this for the file's known state.
    void know(const fs::path& path, FileStamp stamp) { files_[path] = {stamp, stamp}; }

    /// Returns those that have changed, once, when two calls in a row find them alike: a file that is still being
    /// written is left alone.
    std::vector<fs::path> poll();

private:
    struct Stamps {
        FileStamp known;
        FileStamp seen;
    };

    std::map<fs::path, Stamps> files_;
};

}  // namespace diptych
