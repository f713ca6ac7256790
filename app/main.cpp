#include <cstdio>
#include <new>

#include "cli/commands.hpp"
#include "common/terminal.hpp"
#include "viewer/viewer.hpp"

namespace diptych {
namespace {

ExitStatus run(const Arguments& arguments) {
    switch (arguments.command) {
        case Command::View: return runViewer(arguments);
        case Command::Render: return runRender(arguments);
        case Command::Compare: return runCompare(arguments);
        case Command::Info: return runInfo(arguments);
        case Command::Bench: return runBench(arguments);
        case Command::Doctor: return runDoctor(arguments);
        case Command::Settings: return runSettings();
    }
    return BadUsage;
}

}  // namespace
}  // namespace diptych

int main(int argc, char** argv) {
    using namespace diptych;
    try {
        const std::optional<Arguments> arguments = parseArguments({argv + 1, argv + argc});
        const ExitStatus status = arguments ? run(*arguments) : Done;
        if (std::fflush(stdout) != 0) throw Error("diptych: cannot write to standard output");
        return status;
    } catch (const UsageError& error) {
        printWarning(fmt::format("diptych: {} (see --help)", error.what()));
        return BadUsage;
    } catch (const std::bad_alloc&) {
        std::fputs("diptych: out of memory\n", stderr);
    } catch (const std::exception& error) {
        printWarning(error.what());
    }
    return Failed;
}
