#include "commands/job.hpp"

#include <atomic>
#include <cmath>
#include <csignal>

#include "diptych/core/background.hpp"
#include "platform.hpp"
#include "shader_folder.hpp"

namespace diptych {
namespace {

std::atomic<bool> interrupted = false;

void interrupt(int /*signal*/) {
    interrupted = true;
    std::signal(SIGINT, SIG_DFL);
}

}  // namespace

Job::Job(const Arguments& arguments) : files_(arguments.files) {
    // The driver starts up while the files load.
    Background<Document> loader([&](Progress& progress) {
        const Stopwatch stopwatch;
        Document document = openDocument(files_, progress);
        loadMilliseconds_ = stopwatch.milliseconds();
        return document;
    });
    context_ = std::make_unique<HeadlessContext>(arguments.gpu);
    renderer_ = std::make_unique<Renderer>();
    if (!arguments.shaderFolder.empty()) renderer_->replaceShaders(readShaderFolder(arguments.shaderFolder));
    document_ = loader.take();
    arguments.settings.applyTo(document_.settings);
    for (const Note& note : documentNotes(document_)) {
        if (!note.isGuess) fmt::print(stderr, "{}\n", note.text());
    }
}

void Job::stage(const Settings& settings) {
    renderer_->setScene(document_.scene, settings);
    const std::string& warning = renderer_->warning();
    if (std::exchange(lastWarning_, warning) != warning && !warning.empty()) fmt::print(stderr, "{}\n", warning);
    if (settings.inside && !settings.cameraPosition && !renderer_->hasInside(settings.up)) {
        throw Error("{}: there is no room in it to go inside", files_.front().string());
    }
}

void Job::checkOutput(const fs::path& output, const Settings& settings) const {
    std::vector<fs::path> inputs = inputFiles({document_.scene, settings});
    inputs.insert(inputs.end(), files_.begin(), files_.end());
    diptych::checkOutput(output, inputs);
}

ProgressLine::ProgressLine() {
    std::signal(SIGINT, interrupt);
}

ProgressLine::~ProgressLine() {
    std::signal(SIGINT, SIG_DFL);
    if (isShown_) std::fputs("\r\033[K", stderr);
}

RenderWatcher ProgressLine::watcher(int index, int count) {
    return [this, index, count](double fraction) {
        const double done = (index + fraction) / count;
        const double seconds = stopwatch_.milliseconds() / 1000;
        if (platform::stderrIsTerminal() && seconds > 0.5 && done > 0 && done < 1) {
            const auto left = std::llround(seconds * (1 - done) / done);
            fmt::print(stderr, "\r\033[K{:3.0f}%, {}:{:02} left; Ctrl-C writes what there is", 100 * done, left / 60,
                       left % 60);
            isShown_ = true;
        }
        return !interrupted;
    };
}

bool ProgressLine::isInterrupted() {
    return interrupted;
}

}  // namespace diptych
