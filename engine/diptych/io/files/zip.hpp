#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <set>
#include <vector>

#include "diptych/io/files/files.hpp"

namespace diptych {

/// A .zip's table of contents. Members have forward slashes in their names, and the root is "".
class Zip {
public:
    /// The last few tables are remembered until their files change, since a model asks for many members.
    static std::shared_ptr<const Zip> at(const fs::path& path);

    explicit Zip(const fs::path& path);

    [[nodiscard]] std::vector<std::string> files() const;
    [[nodiscard]] bool hasFile(const std::string& member) const { return files_.contains(member); }
    [[nodiscard]] bool hasFolder(const std::string& member) const { return folders_.contains(member); }
    [[nodiscard]] std::vector<fs::path> namesIn(const std::string& folder) const;

    /// Each source reads the archive by itself, so threads need no lock.
    [[nodiscard]] std::unique_ptr<ByteSource> open(const std::string& member, std::size_t limit) const;

private:
    void add(std::string written, std::uint64_t entry);

    fs::path path_;
    std::map<std::string, std::uint64_t> files_;  ///< Each with its entry's number.
    std::map<std::string, std::set<std::string>> folders_;
};

}  // namespace diptych
