#pragma once

#include <sys/types.h>

#include "support/files.hpp"

namespace diptych::test {

using Words = std::vector<std::string>;

/// A running program. It is killed when this goes, and fails the test if it made an OpenGL error.
class Process {
public:
    /// `environment` holds `NAME=value` to set, or `NAME` to unset.
    explicit Process(const Words& command, const Words& environment = {}, const fs::path& folder = ".");
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;
    ~Process();

    [[nodiscard]] bool isRunning();
    /// Returns its exit status, or 128 plus the signal that ended it.
    int wait();
    void signal(int number) const;
    [[nodiscard]] pid_t id() const { return id_; }
    [[nodiscard]] std::string output() const { return contentsOf(logs_ / "out"); }
    [[nodiscard]] std::string errors() const { return contentsOf(logs_ / "err"); }

private:
    void reap(int options);

    Folder logs_;
    pid_t id_ = 0;
    std::optional<int> status_;
};

struct Outcome {
    int status;
    std::string output;
    std::string errors;
};

Outcome run(const Words& command, const Words& environment = {}, const fs::path& folder = ".");

/// Waits until `holds`, for long enough that only a fault makes it give up.
bool eventually(const std::function<bool()>& holds);

}  // namespace diptych::test
