#include "common/arguments.hpp"

#include <CLI/CLI.hpp>

#include "diptych/core/strings.hpp"

namespace diptych {
namespace {

struct CommandName {
    std::string_view name;
    std::string_view summary;
};

/// In the order of `Command`.
constexpr auto commands = std::to_array<CommandName>({
    {"", "Opens models or a scene file in the viewer; with none, a demo."},
    {"render", "Draws one picture, or a turntable, with no window and no display."},
    {"compare", "Writes a labelled sheet of two pictures and their error map, and prints figures as JSON."},
    {"info", "Tells what a file holds, and each repair made. Needs no OpenGL."},
    {"bench", "Prints timings as JSON."},
    {"doctor", "Names the driver and its limits, and runs a self-test on it."},
    {"settings", "Prints the reference of all settings, as Markdown."},
});

std::string overview() {
    std::string text = "Commands, each with its own --help:\n";
    for (const CommandName& command : std::span(commands).subspan(1))
        text += fmt::format("  {:<9} {}\n", command.name, command.summary);
    return text + fmt::format(
                      "\nFILE is an .obj, .obj.gz, .zip or scan.zip/model.obj; a scene .json; or a demo:\n{}.\n"
                      "Exit status: 0 done, 1 bad input or failure, 2 bad usage, 3 compare's --max-error exceeded.",
                      joined(demoNames()));
}

/// Takes the command's name off the front of `words`, if it is there.
Command takeCommand(std::vector<std::string>& words) {
    if (!words.empty() && words.front() == "help" && !fs::exists("help")) {
        words.erase(words.begin());
        words.emplace_back("--help");
    }
    if (words.empty() || words.front().starts_with('-')) return Command::View;
    std::vector<std::string_view> names = demoNames();
    const bool isDemo = std::ranges::count(names, words.front()) > 0;
    for (std::size_t index = 1; index < commands.size(); ++index) {
        names.push_back(commands.at(index).name);
        if (words.front() != commands.at(index).name) continue;
        words.erase(words.begin());
        return static_cast<Command>(index);
    }
    std::error_code ignored;
    if (!isDemo && words.front().find_first_of("./") == std::string::npos && !fs::exists(words.front(), ignored)) {
        throw UsageError("{} is no command, demo or file; the nearest name is '{}'", quote(words.front()),
                         nearestWord(words.front(), names));
    }
    return Command::View;
}

/// Makes `--shadows false` mean what `--fov 20` would lead one to expect.
void joinSwitchValues(std::vector<std::string>& words) {
    for (std::size_t i = 1; i < words.size(); ++i) {
        const auto isNamed = [&](const Setting& setting) {
            return std::holds_alternative<Switch>(setting.field) && words[i - 1] == fmt::format("--{}", setting.name);
        };
        if ((words[i] != "true" && words[i] != "false") || std::ranges::none_of(settingTable(), isNamed)) continue;
        words[i - 1] += "=" + words[i];
        words.erase(words.begin() + static_cast<std::ptrdiff_t>(i));
    }
}

void addSettings(CLI::App& app, Overrides& overrides) {
    for (const Setting& setting : settingTable()) {
        const std::string flag = fmt::format("--{}", setting.name);
        const std::string help = fmt::format("{} ({})", setting.help, describeValues(setting));
        CLI::Option* const option = std::holds_alternative<Switch>(setting.field)
                                        ? app.add_flag(flag)->description(help)
                                        : app.add_option(flag)->description(help)->type_name("VALUE");
        option->group(std::string(setting.group->title) + " settings")
            ->multi_option_policy(CLI::MultiOptionPolicy::TakeLast);
        option->each([&](const std::string& value) { overrides.add(setting.name, value); });
    }
}

void addPane(CLI::App& app, const std::string& side, Overrides& overrides) {
    app.add_option("--" + side)
        ->description(fmt::format("A setting for the {} picture alone; give it once for each", side))
        ->type_name("SETTING=VALUE")
        ->multi_option_policy(CLI::MultiOptionPolicy::TakeAll)
        ->each([&](const std::string& assignment) { overrides.add(assignment); });
}

void addCompareOptions(CLI::App& app, Arguments& arguments) {
    app.add_option("--step")
        ->description(
            fmt::format("Sets both pictures up to show what one effect adds ({})", joined(comparisonStepNames)))
        ->check(CLI::IsMember(std::vector<std::string>(comparisonStepNames.begin(), comparisonStepNames.end()))
                    .description(""))
        ->each([&](const std::string& name) {
            arguments.step =
                static_cast<ComparisonStep>(std::ranges::find(comparisonStepNames, name) - comparisonStepNames.begin());
        });
    addPane(app, "left", arguments.left);
    addPane(app, "right", arguments.right);
}

void addOptions(CLI::App& app, Arguments& arguments, std::vector<std::string>& files) {
    using enum Command;
    const Command command = arguments.command;
    if (command == Settings) return;
    if (command != Doctor) app.add_option("FILE", files, "Models or scene files, shown together")->type_name("");
    if (command == Render || command == Compare) {
        app.add_option("-o,--output", arguments.output,
                       command == Render ? ".png or .jpg; or .exr, .hdr or .pfm for linear values" : ".png or .jpg")
            ->type_name("OUT");
    }
    if (command == Render) {
        CLI::Option* const turntable =
            app.add_option("--turntable", arguments.turntable, "Writes this many frames of one turn, numbered from 0");
        turntable->check(CLI::Range(1, 100'000));
        app.add_option("--frame", arguments.frame, "Writes just this frame of the turntable")->needs(turntable);
    }
    if (command == View || command == Compare) addCompareOptions(app, arguments);
    if (command == Compare) {
        app.add_option("--max-error", arguments.maxError, "Exits with status 3 if the metric is above this")
            ->check(CLI::Range(0.0, 1e9).description(""));
        app.add_option("--metric", arguments.metric, "What --max-error holds down; flip by default")
            ->check(CLI::IsMember({"flip", "rmse"}));
    }
    if (command == Bench) {
        app.add_option("--frames", arguments.frames, "Frames to time, after one to warm up")
            ->check(CLI::Range(1, 100'000));
        app.add_flag("--orbit", arguments.orbit,
                     "Turns the camera 30 degrees a frame, and draws as the viewer does in a drag");
    }
    if (command == Info) {
        app.add_flag("--json", arguments.json, "Prints JSON");
        return;
    }
    app.add_option("--gpu", arguments.gpu, "Picks a GPU by its number in doctor's list")
        ->check(CLI::Range(0, 99).description(""));
    if (command == Doctor) return;
    app.add_option("--shader-dir", arguments.shaderFolder,
                   "Uses the GLSL files there in place of the built-in ones; the viewer reloads them on save")
        ->type_name("FOLDER");
    addSettings(app, arguments.settings);
}

void refuseExtras(const CLI::App& app) {
    for (const std::string& extra : app.remaining()) {
        if (extra == "--") continue;
        if (!extra.starts_with('-')) throw UsageError("{} is not expected here", quote(extra));
        std::vector<std::string_view> known;
        for (const CLI::Option* option : app.get_options())
            std::ranges::copy(option->get_lnames(), std::back_inserter(known));
        const std::string name = extra.substr(0, extra.find('='));
        throw UsageError("unknown option {}; the nearest is '--{}'", quote(name),
                         nearestWord(name.substr(name.starts_with("--") ? 2 : 1), known));
    }
}

void checkTogether(const Arguments& arguments) {
    using enum Command;
    const Command command = arguments.command;
    if (command != View && command != Doctor && command != Settings && arguments.files.empty())
        throw UsageError("a FILE is needed");
    if (command == Render || command == Compare) {
        if (arguments.output.empty()) throw UsageError("an output is needed, as in -o picture.png");
        if (isLinearFormat(arguments.output) && command == Compare)
            throw UsageError("a sheet's name must end in .png or .jpg");
    }
    if (arguments.frame && (*arguments.frame < 0 || arguments.frame >= arguments.turntable)) {
        throw UsageError("--frame counts from 0, and must be less than --turntable");
    }
}

}  // namespace

std::optional<Arguments> parseArguments(std::vector<std::string> words) {
    Arguments arguments{.command = takeCommand(words)};
    const CommandName& command = commands.at(static_cast<std::size_t>(arguments.command));
    CLI::App app(std::string(command.summary), std::string(trimmed(fmt::format("diptych {}", command.name))));
    app.allow_extras();
    if (arguments.command == Command::View)
        app.footer(overview())->set_version_flag("--version", "diptych " DIPTYCH_VERSION);
    std::vector<std::string> files;
    addOptions(app, arguments, files);
    try {
        // CLI11 would take the next word for the value of "--fov=".
        for (const std::string& word : words) {
            if (word.starts_with("--") && word.find('=') == word.size() - 1)
                throw Error("{} has no value", quote(word));
        }
        joinSwitchValues(words);
        // It takes the words last first.
        std::ranges::reverse(words);
        app.parse(words);
        refuseExtras(app);
        arguments.files.assign(files.begin(), files.end());
        checkTogether(arguments);
    } catch (const CLI::Success& answer) {
        app.exit(answer);
        return std::nullopt;
    } catch (const std::runtime_error& error) {
        throw UsageError("{}", error.what());
    }
    return arguments;
}

}  // namespace diptych
