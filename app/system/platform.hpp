#pragma once

#include <filesystem>
#include <string>
#include <vector>

/// All that the app asks of the operating system beyond standard C++. Each system has one file beside this.
namespace diptych::platform {

bool stderrIsTerminal();
double peakMemoryMebibytes();

/// The signals by which a user or the system asks a program to end.
std::vector<int> stopSignals();

/// Where the recent files and rescued edits are kept; empty if the user has no such place.
std::filesystem::path stateFolder();

/// `word` as one argument of a command in the user's shell.
std::string shellQuoted(const std::string& word);

}  // namespace diptych::platform
