#pragma once

#include "common/arguments.hpp"

namespace diptych {

/// What every command that draws starts with: the files, with the flags applied, and a renderer with no window.
class Job {
public:
    /// Prints the files' warnings.
    explicit Job(const Arguments& arguments);

    [[nodiscard]] Document& document() { return document_; }
    [[nodiscard]] Renderer& renderer() { return *renderer_; }
    [[nodiscard]] double loadMilliseconds() const { return loadMilliseconds_; }

    /// Uploads the scene as these settings have it, and warns of what did not fit.
    void stage(const Settings& settings);
    /// Throws if `output` cannot be written, or is something that these settings make the job read.
    void checkOutput(const fs::path& output, const Settings& settings) const;

private:
    std::vector<fs::path> inputs_;  ///< The files that were named, and then those that they name.
    Document document_;
    double loadMilliseconds_ = 0;
    std::unique_ptr<HeadlessContext> context_;
    std::unique_ptr<Renderer> renderer_;
    std::string lastWarning_;
};

}  // namespace diptych
