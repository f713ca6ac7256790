#include "cli/job.hpp"

#include "common/flags.hpp"
#include "common/shader_folder.hpp"
#include "common/terminal.hpp"
#include "diptych/core/background.hpp"
#include "diptych/core/stopwatch.hpp"
#include "diptych/io/files/archive.hpp"

namespace diptych {

Job::Job(const Arguments& arguments) : inputs_(arguments.files) {
    // The driver starts up while the files load.
    Background<Document> loader([&](Progress& progress) {
        const Stopwatch stopwatch;
        Document document = openDocument(arguments.files, progress);
        loadMilliseconds_ = stopwatch.milliseconds();
        return document;
    });
    context_ = std::make_unique<HeadlessContext>(arguments.gpu);
    renderer_ = std::make_unique<Renderer>();
    if (!arguments.shaderFolder.empty()) renderer_->replaceShaders(readShaderFolder(arguments.shaderFolder));
    document_ = loader.take();
    // A panorama that a flag replaces is still the file's.
    std::ranges::copy(inputFiles(document_), std::back_inserter(inputs_));
    applyFlags(arguments.settings, document_);
    for (const Note& note : documentNotes(document_)) {
        if (!note.isGuess) printWarning(note.text());
    }
}

void Job::stage(const Settings& settings) {
    renderer_->setScene(document_.scene, settings);
    const std::string& warning = renderer_->warning();
    if (std::exchange(lastWarning_, warning) != warning && !warning.empty()) printWarning(warning);
    if (settings.inside && !settings.cameraPosition && !renderer_->hasInside(settings.up)) {
        throw Error("{}: there is no room in it to go inside", inputs_.front().string());
    }
}

void Job::checkOutput(const fs::path& output, const Settings& settings) const {
    std::vector<fs::path> inputs = inputFiles(Document{{}, settings});
    std::ranges::transform(inputs_, std::back_inserter(inputs), fileOnDisk);
    diptych::checkOutput(output, inputs);
}

}  // namespace diptych
