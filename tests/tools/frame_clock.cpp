// Preloaded into the viewer by scripts/frame-gaps. It writes to the standard output how many milliseconds the window's
// thread worked between each two looks at its events.
#include <dlfcn.h>

#include <cstdio>
#include <optional>

#include "diptych/core/stopwatch.hpp"

namespace {

std::optional<diptych::Stopwatch> sinceLook;

template <class... Arguments>
void lookAtEvents(const char* name, Arguments... arguments) {
    if (sinceLook) std::printf("%.0f\n", sinceLook->milliseconds());
    std::fflush(stdout);
    reinterpret_cast<void (*)(Arguments...)>(dlsym(RTLD_NEXT, name))(arguments...);
    sinceLook.emplace();
}

}  // namespace

extern "C" void glfwPollEvents() {
    lookAtEvents("glfwPollEvents");
}

extern "C" void glfwWaitEventsTimeout(double seconds) {
    lookAtEvents("glfwWaitEventsTimeout", seconds);
}
