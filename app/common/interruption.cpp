#include "common/interruption.hpp"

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

Interruption::Interruption() : handlerBefore_(std::signal(SIGINT, note)) {}

Interruption::~Interruption() {
    std::signal(SIGINT, handlerBefore_);
}

bool Interruption::hasCome() {
    return isInterrupted;
}

}  // namespace diptych
