#pragma once

#include "common/comparison.hpp"
#include "diptych/diptych.hpp"

namespace diptych {

enum class Command { View, Render, Compare, Info, Bench, Doctor, Settings };

enum ExitStatus { Done = 0, Failed = 1, BadUsage = 2, TooDifferent = 3 };

/// The command line was wrong, as opposed to a file that it names.
class UsageError : public Error {
public:
    using Error::Error;
};

struct Arguments {
    Command command = Command::View;
    std::vector<fs::path> files;
    Overrides settings;
    fs::path output;
    std::optional<std::size_t> gpu;
    fs::path shaderFolder;

    std::optional<int> turntable;
    std::optional<int> frame;

    Overrides left;
    Overrides right;
    std::optional<ComparisonStep> step;
    std::optional<double> maxError;
    std::string metric = "flip";

    bool json = false;
    int frames = 10;
    bool orbit = false;
};

/// Returns nothing once it has answered `--help` or `--version`. `words` leaves out the program's name.
std::optional<Arguments> parseArguments(std::vector<std::string> words);

}  // namespace diptych
