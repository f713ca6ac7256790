#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>

/// All that the app asks of the operating system beyond standard C++. Each system has one file beside this.
namespace diptych::platform {

bool stderrIsTerminal();
double peakMemoryMebibytes();

/// A file that this program alone holds, until this goes or the program ends in any way.
class FileLock {
public:
    /// Makes the file if need be. Returns nothing if another has it, or it cannot be locked.
    static std::optional<FileLock> take(const std::filesystem::path& path);

private:
    struct Handle;
    std::shared_ptr<Handle> handle_;
};

/// Where the recent files and unsaved edits are kept; empty if the user has no such place.
std::filesystem::path stateFolder();

/// `word` as one argument of a command in the user's shell.
std::string shellQuoted(const std::string& word);

}  // namespace diptych::platform
