#include "cli/commands.hpp"
#include "cli/self_test.hpp"

namespace diptych {

ExitStatus runDoctor(const Arguments& arguments) {
    fmt::print("Diptych " DIPTYCH_VERSION "\n\nGPUs, as --gpu numbers them\n");
    for (int index = 0; const std::string& name : HeadlessContext::gpuNames()) fmt::print("  {}  {}\n", index++, name);

    const HeadlessContext context(arguments.gpu);
    const DriverInfo driver = driverInfo();
    fmt::print("\nIn use\n  {}\n  {}, OpenGL {}\n", driver.renderer, driver.vendor, driver.version);
    if (driver.isSoftware)
        fmt::print("  This is a software driver: it draws on the CPU, far more slowly than a GPU does.\n");
    fmt::print("\nLimits\n");
    for (const auto& [name, value] : driver.limits) fmt::print("  {:<24} {}\n", name, value);

    fmt::print("\nSelf-test\n");
    Renderer renderer;
    bool allPass = true;
    for (const SelfTest& test : selfTests()) {
        std::fflush(stdout);
        Verdict verdict;
        try {
            verdict = test.run(renderer);
        } catch (const Error& error) {
            verdict = {false, error.what()};
        }
        fmt::print("  {:<4}  {:<22} {}\n", verdict.passed ? "ok" : "FAIL", test.name, verdict.figures);
        allPass = allPass && verdict.passed;
    }
    return allPass ? Done : Failed;
}

}  // namespace diptych
