#include "common/terminal.hpp"

#include <fmt/format.h>

#include <cstdio>

#include "diptych/core/strings.hpp"

namespace diptych {

void printLine(std::string_view text) {
    fmt::print("{}\n", printable(text));
}

void printWarning(std::string_view text) {
    // Unlike fmt::print it does not throw, so it serves while an error is being handled.
    std::fprintf(stderr, "%s\n", printable(text).c_str());
}

void printJson(std::string_view json) {
    for (const std::string_view line : split(json, "\n")) printLine(line);
}

}  // namespace diptych
