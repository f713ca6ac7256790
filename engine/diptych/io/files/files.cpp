#include "diptych/io/files/files.hpp"

#include <algorithm>
#include <cerrno>
#include <optional>
#include <random>
#include <system_error>

#include "diptych/core/error.hpp"
#include "diptych/core/limits.hpp"
#include "diptych/core/strings.hpp"
#include "diptych/io/files/archive.hpp"
#include "diptych/io/files/gzip.hpp"
#include "diptych/io/files/tiles.hpp"
#include "diptych/io/files/zip.hpp"

namespace diptych {
namespace {

std::string lastSystemError() {
    return std::generic_category().message(errno);
}

struct MemberPath {
    fs::path archive;
    std::string name;
};

/// Where `path` leads, if that is inside an archive. `scan.zip/` is its root, and `scan.zip` the file itself.
std::optional<MemberPath> memberAt(const fs::path& path) {
    const fs::path archive = fileOnDisk(path);
    if (archive == path) return std::nullopt;
    std::string name = path.lexically_relative(archive).lexically_normal().generic_string();
    if (name.ends_with('/')) name.pop_back();
    return MemberPath{archive, name == "." ? "" : name};
}

/// Nothing is in an archive that cannot be read. Opening a member tells why.
template <class Answer>
Answer askArchive(const fs::path& path, Answer (Zip::*question)(const std::string&) const) {
    try {
        const std::optional<MemberPath> member = memberAt(path);
        return member ? (*Zip::at(member->archive).*question)(member->name) : Answer();
    } catch (const Error&) {
        return {};
    }
}

class DiskSource : public ByteSource {
public:
    DiskSource(const fs::path& path, std::size_t limit)
        : name_(path.string()), stream_(openOnDisk(path)), size_(fs::file_size(path)) {
        if (size_ > limit) throw Error("{}: larger than the limit of {} MiB", name_, limit / limits::mebibyte);
    }

    std::size_t read(std::span<char> buffer) override {
        const std::size_t count = std::min(buffer.size(), size_ - position_);
        if (!stream_.read(buffer.data(), static_cast<std::streamsize>(count)))
            throw Error("{}: could not be read to its end", name_);
        position_ += count;
        return count;
    }

    [[nodiscard]] std::size_t listedSize() const override { return size_; }
    [[nodiscard]] std::size_t position() const override { return position_; }

private:
    std::string name_;
    std::ifstream stream_;
    std::size_t size_;
    std::size_t position_ = 0;
};

/// A file beside `path` that takes its place once it is complete, and is removed otherwise.
class Draft {
public:
    explicit Draft(const fs::path& path) : name_(path.string()) {
        std::error_code ignored;
        // Writing through a link keeps the link.
        target_ = fs::is_symlink(path, ignored) && fs::exists(path, ignored) ? fs::canonical(path) : path;
        const fs::file_status status = fs::status(target_, ignored);
        if (fs::exists(status) && !fs::is_regular_file(status))
            throw Error("{}: cannot write: not a regular file", name_);
        if (fs::exists(status) && !std::ofstream(target_, std::ios::app)) fail(lastSystemError());
        draft_ = target_.parent_path() / fmt::format(".diptych-{:x}.part", std::random_device()());
        stream_.open(draft_, std::ios::binary);
        if (!stream_) fail(lastSystemError());
        if (fs::exists(status)) fs::permissions(draft_, status.permissions(), ignored);
    }
    Draft(const Draft&) = delete;
    Draft& operator=(const Draft&) = delete;
    ~Draft() {
        std::error_code ignored;
        fs::remove(draft_, ignored);
    }

    void commit(std::string_view bytes) {
        stream_.write(bytes.data(), std::ssize(bytes));
        stream_.close();
        if (!stream_) fail(lastSystemError());
        std::error_code problem;
        fs::rename(draft_, target_, problem);
        if (problem) fail(problem.message());
    }

private:
    [[noreturn]] void fail(std::string_view cause) const { throw Error("{}: cannot write: {}", name_, cause); }

    std::string name_;
    fs::path target_;
    fs::path draft_;
    std::ofstream stream_;
};

}  // namespace

std::ifstream openOnDisk(const fs::path& path) {
    std::error_code problem;
    const fs::file_status status = fs::status(path, problem);
    if (problem) throw Error("{}: {}", path.string(), problem.message());
    if (fs::is_directory(status)) throw Error("{}: this is a folder, not a file", path.string());
    if (!fs::is_regular_file(status)) throw Error("{}: this is a device or a pipe, not a regular file", path.string());
    std::ifstream stream(path, std::ios::binary);
    if (!stream) throw Error("{}: {}", path.string(), lastSystemError());
    return stream;
}

std::unique_ptr<ByteSource> openFile(const fs::path& path, std::size_t limit) {
    const auto openListed = [&]() -> std::unique_ptr<ByteSource> {
        if (const auto member = memberAt(path)) return Zip::at(member->archive)->open(member->name, limit);
        return std::make_unique<DiskSource>(path, limit);
    };
    return unpackedName(path) == path ? openListed() : openGzipped(openListed, path.string(), limit);
}

std::string readFile(const fs::path& path, std::size_t limit) {
    const std::unique_ptr<ByteSource> source = openFile(path, limit);
    std::string bytes;
    // One more than is listed, so that a plain file ends in the first round.
    for (std::size_t room = source->listedSize() + 1;; room = bytes.size()) {
        const std::size_t start = bytes.size();
        bytes.resize(start + room);
        bytes.resize(start + source->read(std::span(bytes).subspan(start)));
        if (bytes.size() < start + room) return bytes;
    }
}

bool isFile(const fs::path& path) {
    std::error_code ignored;
    if (fs::is_regular_file(path, ignored)) return true;
    return askArchive(path, &Zip::hasFile);
}

bool isFolder(const fs::path& path) {
    std::error_code ignored;
    return fs::is_directory(path, ignored) || askArchive(path, &Zip::hasFolder);
}

bool pathExists(const fs::path& path) {
    std::error_code ignored;
    return fs::exists(path, ignored) || askArchive(path, &Zip::hasFile) || askArchive(path, &Zip::hasFolder);
}

std::vector<fs::path> listFolder(const fs::path& folder) {
    std::vector<fs::path> names = askArchive(folder / "", &Zip::namesIn);
    std::error_code ignored;
    for (fs::directory_iterator entry(folder.empty() ? "." : folder, ignored); entry != fs::directory_iterator();
         entry.increment(ignored)) {
        names.push_back(entry->path().filename());
    }
    std::ranges::sort(names);
    return names;
}

void writeFile(const fs::path& path, std::string_view bytes) {
    Draft(path).commit(bytes);
}

void checkOutput(const fs::path& output, std::span<const fs::path> inputs) {
    for (const fs::path& input : inputs) {
        const auto isOutput = [&](const fs::path& path) {
            std::error_code missing;
            return fs::equivalent(output, fileOnDisk(path), missing);
        };
        if (isOutput(input) || std::ranges::any_of(tilesOf(input), isOutput, &Tile::path)) {
            throw Error("{}: the scene reads this file, so it will not be written over", output.string());
        }
    }
    const Draft trial(output);
}

std::string extensionOf(const fs::path& path) {
    return lowerCase(path.extension().string());
}

fs::path unpackedName(const fs::path& path) {
    return extensionOf(path) == ".gz" ? fs::path(path).replace_extension() : path;
}

}  // namespace diptych
