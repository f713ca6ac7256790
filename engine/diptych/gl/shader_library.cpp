#include "diptych/gl/shader_library.hpp"

#include <algorithm>
#include <cassert>

#include "diptych/core/embedded.hpp"
#include "diptych/core/error.hpp"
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

std::string declare(const std::string& name, const Constants::mapped_type& constant) {
    return std::visit(
        [&]<class T>(T value) {
            if (name.front() <= 'Z') return fmt::format("#define {} {:d}\n", name, value);
            const std::string_view type = std::is_same_v<T, bool> ? "bool" : std::is_same_v<T, int> ? "int" : "uint";
            return fmt::format("const {0} {1} = {0}({2});\n", type, name, value);
        },
        constant);
}

GLenum stageOf(std::string_view name) {
    return name.ends_with(".comp")   ? GL_COMPUTE_SHADER
           : name.ends_with(".vert") ? GL_VERTEX_SHADER
                                     : GL_FRAGMENT_SHADER;
}

}  // namespace

bool Constants::has(std::string_view feature) const {
    const auto found = find(feature);
    assert(found != end());
    return std::get<bool>(found->second);
}

Constants operator|(Constants base, const Constants& more) {
    for (const auto& [name, value] : more) base[name] = value;
    return base;
}

ShaderLibrary::ShaderLibrary(std::string prelude) : prelude_(std::move(prelude)) {
    for (const EmbeddedFile& file : embeddedShaders()) files_.emplace(file.name, file.bytes);
}

const Program& ShaderLibrary::compute(const std::string& file, const Constants& constants) {
    return get({file}, constants);
}

const Program& ShaderLibrary::graphics(const std::string& vertexFile, const std::string& fragmentFile,
                                       const Constants& constants) {
    return get({vertexFile, fragmentFile}, constants);
}

std::vector<ShaderStage> ShaderLibrary::assemble(const Files& files, const Key& key) const {
    std::vector<ShaderStage> stages;
    for (const std::string& name : key.first) {
        ShaderStage& stage = stages.emplace_back(ShaderStage{stageOf(name), "#version 450 core\n"});
        for (const auto& [constant, value] : key.second) stage.source += declare(constant, value);
        include(files, "shared/bindings.h", stage);
        include(files, "shared/structs.h", stage);
        stage.source += prelude_;
        include(files, name, stage);
    }
    return stages;
}

const Program& ShaderLibrary::get(std::vector<std::string> names, const Constants& constants) {
    Key key(std::move(names), Constants());
    auto mentioned = mentions_.find(key.first);
    if (mentioned == mentions_.end()) {
        std::set<std::string, std::less<>> words;
        for (const ShaderStage& stage : assemble(files_, key)) {
            for (const std::string_view word : split(stage.source, " \t\r\n()[]{},;.!?:&|^~<>=+-*/%"))
                words.emplace(word);
        }
        mentioned = mentions_.emplace(key.first, std::move(words)).first;
    }
    for (const auto& constant : constants) {
        if (mentioned->second.contains(constant.first)) key.second.insert(constant);
    }
    auto entry = programs_.find(key);
    if (entry == programs_.end()) {
        const std::vector<ShaderStage> stages = assemble(files_, key);
        entry = programs_.emplace(key, Entry{stages, Program(stages)}).first;
    }
    return entry->second.program;
}

bool ShaderLibrary::replaceFiles(const Files& files) {
    Files merged = files;
    merged.insert(files_.begin(), files_.end());
    if (merged == files_) return false;
    std::map<Key, Entry> rebuilt;
    for (const auto& [key, entry] : programs_) {
        const std::vector<ShaderStage> stages = assemble(merged, key);
        if (std::ranges::equal(stages, entry.stages, {}, &ShaderStage::source, &ShaderStage::source)) continue;
        rebuilt.emplace(key, Entry{stages, Program(stages)});
    }
    for (auto& [key, entry] : rebuilt) programs_.at(key) = std::move(entry);
    files_ = std::move(merged);
    mentions_.clear();
    return true;
}

}  // namespace diptych::gl
