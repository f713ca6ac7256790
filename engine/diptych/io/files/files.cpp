#include "diptych/io/files/files.hpp"

#include <cerrno>
#include <random>
#include <system_error>

#include "diptych/core/error.hpp"
#include "diptych/core/limits.hpp"
#include "diptych/core/strings.hpp"

namespace diptych {
namespace {

std::string lastSystemError() {
    return std::generic_category().message(errno);
}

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

std::ifstream openFile(const fs::path& path, std::size_t limit) {
    std::error_code problem;
    const fs::file_status status = fs::status(path, problem);
    if (problem) throw Error("{}: {}", path.string(), problem.message());
    if (fs::is_directory(status)) throw Error("{}: this is a folder, not a file", path.string());
    if (!fs::is_regular_file(status)) throw Error("{}: this is a device or a pipe, not a regular file", path.string());
    if (fs::file_size(path) > limit) {
        throw Error("{}: larger than the limit of {} MiB", path.string(), limit / limits::mebibyte);
    }
    std::ifstream stream(path, std::ios::binary);
    if (!stream) throw Error("{}: {}", path.string(), lastSystemError());
    return stream;
}

std::string readFile(const fs::path& path, std::size_t limit) {
    std::ifstream stream = openFile(path, limit);
    std::string bytes(fs::file_size(path), '\0');
    if (!stream.read(bytes.data(), std::ssize(bytes))) throw Error("{}: could not be read to its end", path.string());
    return bytes;
}

void writeFile(const fs::path& path, std::string_view bytes) {
    Draft(path).commit(bytes);
}

void checkOutput(const fs::path& output, std::span<const fs::path> inputs) {
    for (const fs::path& input : inputs) {
        std::error_code missing;
        if (fs::equivalent(output, input, missing)) {
            throw Error("{}: the scene reads this file, so it will not be written over", output.string());
        }
    }
    const Draft trial(output);
}

std::string extensionOf(const fs::path& path) {
    return lowerCase(path.extension().string());
}

}  // namespace diptych
