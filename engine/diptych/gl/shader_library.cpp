#include "diptych/gl/shader_library.hpp"

#include <algorithm>
#include <cassert>

#include "diptych/core/embedded.hpp"
#include "diptych/core/error.hpp"
#include "diptych/core/overloaded.hpp"
#include "diptych/core/strings.hpp"

namespace diptych::gl {
namespace {

constexpr std::string_view includePrefix = "#include \"";

/// Appends a file with its includes, unless it is there already.
void include(const std::map<std::string, std::string>& files, const std::string& name, ShaderStage& stage) {
    if (std::ranges::count(stage.files, name) > 0) return;
    const auto file = files.find(name);
    if (file == files.end()) throw Error("there is no shader file {}", quote(name));
    const std::size_t number = stage.files.size();
    stage.files.push_back(name);
    stage.source += fmt::format("#line 1 {}\n", number);
    std::string_view text = file->second;
    for (int lineNumber = 1; !text.empty(); ++lineNumber) {
        const std::string_view line = text.substr(0, text.find('\n'));
        text.remove_prefix(std::min(line.size() + 1, text.size()));
        if (const std::string_view directive = trimmed(line); directive.starts_with(includePrefix)) {
            include(files,
                    std::string(directive.substr(includePrefix.size(), directive.rfind('"') - includePrefix.size())),
                    stage);
            stage.source += fmt::format("#line {} {}\n", lineNumber + 1, number);
        } else {
            stage.source.append(line).push_back('\n');
        }
    }
}

std::string declare(const Constant& constant) {
    const std::string_view name = constant.name;
    return std::visit(Overloaded{[&](Macro macro) { return fmt::format("#define {} {:d}\n", name, macro.isOn); },
                                 [&](bool value) { return fmt::format("const bool {} = {};\n", name, value); },
                                 [&](int value) { return fmt::format("const int {} = {};\n", name, value); },
                                 [&](uint value) { return fmt::format("const uint {} = {}U;\n", name, value); }},
                      constant.value);
}

GLenum stageOf(std::string_view name) {
    return name.ends_with(".comp")   ? GL_COMPUTE_SHADER
           : name.ends_with(".vert") ? GL_VERTEX_SHADER
                                     : GL_FRAGMENT_SHADER;
}

}  // namespace

ShaderLibrary::ShaderLibrary(std::string prelude) : prelude_(std::move(prelude)) {
    for (const EmbeddedFile& file : embeddedShaders()) files_.emplace(file.name, file.bytes);
}

std::vector<ShaderStage> ShaderLibrary::assemble(const Key& key) const {
    std::vector<ShaderStage> stages;
    for (const std::string& name : key.first) {
        ShaderStage& stage = stages.emplace_back(ShaderStage{stageOf(name), "#version 450 core\n"});
        for (const Constant& constant : key.second) stage.source += declare(constant);
        for (const char* const header : {"shared/bindings.h", "shared/structs.h", "shared/passes.h"})
            include(files_, header, stage);
        stage.source += prelude_;
        include(files_, name, stage);
    }
    return stages;
}

ShaderLibrary::Key ShaderLibrary::keyOf(const ProgramFiles& files, std::span<const Constant> constants) {
    Key key(files, {});
    const std::scoped_lock lock(mutex_);
    auto mentioned = mentions_.find(files);
    if (mentioned == mentions_.end()) {
        std::set<std::string, std::less<>> words;
        for (const ShaderStage& stage : assemble(key)) {
            for (const std::string_view word : split(stage.source, " \t\r\n()[]{},;.!?:&|^~<>=+-*/%"))
                words.emplace(word);
        }
        mentioned = mentions_.emplace(files, std::move(words)).first;
    }
    std::ranges::copy_if(constants, std::back_inserter(key.second),
                         [&](const Constant& constant) { return mentioned->second.contains(constant.name); });
    return key;
}

const Program& ShaderLibrary::get(const ProgramFiles& files, std::span<const Constant> constants) {
    const Key key = keyOf(files, constants);
    std::unique_lock lock(mutex_);
    if (const auto known = programs_.find(key); known != programs_.end()) return known->second->program;
    lock.unlock();
    const std::vector<ShaderStage> stages = assemble(key);
    const auto entry =
        std::make_shared<Entry>(Entry{files, {constants.begin(), constants.end()}, stages, Program(stages)});
    lock.lock();
    return programs_.emplace(key, entry).first->second->program;
}

std::vector<ShaderLibrary::EntryPtr> ShaderLibrary::programs() const {
    const std::scoped_lock lock(mutex_);
    std::vector<EntryPtr> entries;
    for (const auto& [key, entry] : programs_) entries.push_back(entry);
    return entries;
}

std::shared_ptr<ShaderLibrary> ShaderLibrary::withFiles(const std::map<std::string, std::string>& files) const {
    auto next = std::make_shared<ShaderLibrary>(prelude_);
    next->files_ = files;
    next->files_.insert(files_.begin(), files_.end());
    if (next->files_ == files_) return nullptr;
    for (const EntryPtr& entry : programs()) {
        const Key key = next->keyOf(entry->files, entry->constants);
        if (next->assemble(key) == entry->stages) next->programs_.emplace(key, entry);
        next->get(entry->files, entry->constants);
    }
    return next;
}

}  // namespace diptych::gl
