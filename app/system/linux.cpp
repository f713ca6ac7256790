#include <fcntl.h>
#include <sys/file.h>
#include <sys/resource.h>
#include <unistd.h>

#include <cstdlib>

#include "system/platform.hpp"

namespace diptych::platform {

bool stderrIsTerminal() {
    return isatty(STDERR_FILENO) != 0;
}

double peakMemoryMebibytes() {
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    return static_cast<double>(usage.ru_maxrss) / 1024;
}

struct FileLock::Handle {
    explicit Handle(const std::filesystem::path& path)
        : descriptor(open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, S_IRUSR | S_IWUSR)) {}
    Handle(const Handle&) = delete;
    Handle& operator=(const Handle&) = delete;
    ~Handle() {
        if (descriptor >= 0) close(descriptor);
    }

    int descriptor;
};

std::optional<FileLock> FileLock::take(const std::filesystem::path& path) {
    FileLock lock;
    lock.handle_ = std::make_shared<Handle>(path);
    if (lock.handle_->descriptor < 0 || flock(lock.handle_->descriptor, LOCK_EX | LOCK_NB) != 0) return std::nullopt;
    return lock;
}

std::filesystem::path stateFolder() {
    const auto variable = [](const char* name) {
        const char* const value = std::getenv(name);
        return std::filesystem::path(value != nullptr ? value : "");
    };
    if (variable("XDG_STATE_HOME").is_absolute()) return variable("XDG_STATE_HOME") / "diptych";
    return variable("HOME").is_absolute() ? variable("HOME") / ".local/state/diptych" : "";
}

std::string shellQuoted(const std::string& word) {
    constexpr const char* plain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_=+,./:";
    if (!word.empty() && word.find_first_not_of(plain) == std::string::npos) return word;
    std::string quoted = "'";
    for (const char c : word) quoted += c == '\'' ? std::string("'\\''") : std::string(1, c);
    return quoted + "'";
}

}  // namespace diptych::platform
