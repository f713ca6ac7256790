// Writes each shader as the driver gets it, with its includes and constants: dump_shaders FOLDER
#include <cstdio>

#include "diptych/io/files/files.hpp"
#include "diptych/renderer/state.hpp"
#include "support/programs.hpp"

int main(int argc, char** argv) try {
    using namespace diptych;
    if (argc != 2) throw Error("usage: dump_shaders FOLDER");
    const fs::path folder = argv[1];
    fs::create_directories(folder);
    const HeadlessContext context;
    Renderer renderer;
    test::compileEveryProgram(renderer);
    for (int number = 0; const auto& entry : renderer.state().shaders->library->programs()) {
        const bool isPlain = std::ranges::count(entry->constants, gl::Constant{"hasOneInstance", true}) > 0;
        ++number;
        for (std::size_t stage = 0; stage < entry->stages.size(); ++stage) {
            const std::string name = fs::path(entry->files[stage]).filename().string();
            writeFile(folder / fmt::format("{:02}-{}{}", number, isPlain ? "plain-" : "", name),
                      entry->stages[stage].source);
        }
    }
    return 0;
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
