#include "common/interruption.hpp"

#include <atomic>
#include <csignal>

namespace diptych {
namespace {

std::atomic<bool> isInterrupted = false;

void note(int signal) {
    isInterrupted = true;
    std::signal(signal, note);
}

void noteOnce(int signal) {
    isInterrupted = true;
    std::signal(signal, SIG_DFL);
}

}  // namespace

Interruption::Interruption(const std::vector<int>& signals, Repeat repeat) {
    for (const int signal : signals) {
        const auto before = std::signal(signal, repeat == Repeat::Ends ? noteOnce : note);
        // Under nohup, the terminal's closing is no reason to stop.
        if (before == SIG_IGN && signal != SIGINT) std::signal(signal, SIG_IGN);
        handlersBefore_.emplace_back(signal, before);
    }
}

Interruption::~Interruption() {
    for (const auto& [signal, handler] : handlersBefore_) std::signal(signal, handler);
}

bool Interruption::hasCome() {
    return isInterrupted;
}

}  // namespace diptych
