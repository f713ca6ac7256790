#include "interruption.hpp"

#include <atomic>
#include <csignal>

namespace diptych {
namespace {

std::atomic<bool> isInterrupted = false;

void note(int signal) {
    isInterrupted = true;
    std::signal(signal, SIG_DFL);
}

}  // namespace

Interruption::Interruption(std::initializer_list<int> signals) : signals_(signals) {
    for (const int signal : signals_) std::signal(signal, note);
}

Interruption::~Interruption() {
    for (const int signal : signals_) std::signal(signal, SIG_DFL);
}

bool Interruption::hasCome() {
    return isInterrupted;
}

}  // namespace diptych
