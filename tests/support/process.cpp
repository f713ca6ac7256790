#include "support/process.hpp"

#include <fcntl.h>
#include <gmock/gmock.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <thread>

#include "diptych/core/stopwatch.hpp"

namespace diptych::test {

Process::Process(const Words& command, const Words& environment, const fs::path& folder) {
    Words words{"env", "--default-signal", "--chdir", folder.string()};
    for (const std::string& entry : environment) {
        if (entry.find('=') == std::string::npos) words.insert(words.end(), {"--unset", entry});
    }
    std::ranges::copy_if(environment, std::back_inserter(words),
                         [](const std::string& entry) { return entry.find('=') != std::string::npos; });
    // Mesa then prints each OpenGL error, ImGui's too.
    words.emplace_back("MESA_DEBUG=1");
    words.insert(words.end(), command.begin(), command.end());
    std::vector<char*> pointers(words.size() + 1);
    std::ranges::transform(words, pointers.begin(), [](std::string& word) { return word.data(); });

    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, logs_.write("out", "").c_str(), O_WRONLY, 0);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, logs_.write("err", "").c_str(), O_WRONLY, 0);
    const int problem = posix_spawnp(&id_, "env", &actions, nullptr, pointers.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    if (problem != 0) throw Error("cannot start {}", command.front());
}

Process::~Process() {
    if (!status_) signal(SIGTERM);
    reap(0);
    EXPECT_THAT(errors(), testing::Not(testing::HasSubstr("Mesa: User error")));
}

void Process::reap(int options) {
    int raw = 0;
    if (!status_ && waitpid(id_, &raw, options) == id_)
        status_ = WIFEXITED(raw) ? WEXITSTATUS(raw) : 128 + WTERMSIG(raw);
}

bool Process::isRunning() {
    reap(WNOHANG);
    return !status_;
}

int Process::wait() {
    reap(0);
    return status_.value_or(-1);
}

void Process::signal(int number) const {
    kill(id_, number);
}

Outcome run(const Words& command, const Words& environment, const fs::path& folder) {
    Process process(command, environment, folder);
    const int status = process.wait();
    return {status, process.output(), process.errors()};
}

bool eventually(const std::function<bool()>& holds) {
    for (const Stopwatch stopwatch; stopwatch.milliseconds() < 120'000;
         std::this_thread::sleep_for(std::chrono::milliseconds(40))) {
        if (holds()) return true;
    }
    return false;
}

}  // namespace diptych::test
