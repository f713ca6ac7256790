#pragma once

#include <filesystem>
#include <string>

/// All that the app asks of the operating system beyond standard C++. platform/ has the code.
namespace diptych::platform {

bool stderrIsTerminal();
double peakMemoryMebibytes();

/// Where the recent files and rescued edits are kept; empty if the user has no such place.
std::filesystem::path stateFolder();

/// `word` as one argument of a command in the user's shell.
std::string shellQuoted(const std::string& word);

}  // namespace diptych::platform
