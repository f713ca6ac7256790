#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <set>
#include <variant>

#include "diptych/gl/program.hpp"

namespace diptych::gl {

/// A constant that `#if` can test.
struct Macro {
    bool isOn;

    auto operator<=>(const Macro&) const = default;
};

/// A value that a program is compiled for. Its name must outlive the library.
struct Constant {
    std::string_view name;
    std::variant<bool, int, uint, Macro> value;

    auto operator<=>(const Constant&) const = default;
};

/// The files of a program's stages: a kernel alone, or a vertex and a fragment shader.
using ProgramFiles = std::vector<std::string>;

/// One version of the shaders' source. It compiles each program when that is first needed, once for each set of the
/// constants that its source mentions. Threads whose contexts share objects may use it together.
class ShaderLibrary {
public:
    /// The built-in files. `prelude` follows the shared headers in every shader.
    explicit ShaderLibrary(std::string prelude);

    const Program& get(const ProgramFiles& files, std::span<const Constant> constants);

    /// A library with these files, by name, laid over this one's, in which all programs so far are compiled. Null if
    /// they change nothing. Throws if they do not compile.
    [[nodiscard]] std::shared_ptr<ShaderLibrary> withFiles(const std::map<std::string, std::string>& files) const;

    /// What is computed by its programs must be computed again under another.
    [[nodiscard]] Id version() const { return version_; }

    struct Entry {
        ProgramFiles files;
        std::vector<Constant> constants;  ///< All that it was asked for with, since other source may mention more.
        std::vector<ShaderStage> stages;
        Program program;
    };
    using EntryPtr = std::shared_ptr<const Entry>;
    /// What has been compiled so far.
    [[nodiscard]] std::vector<EntryPtr> programs() const;

private:
    using Key = std::pair<ProgramFiles, std::vector<Constant>>;

    Key keyOf(const ProgramFiles& files, std::span<const Constant> constants);
    [[nodiscard]] std::vector<ShaderStage> assemble(const Key& key) const;

    Id version_ = newId();
    std::string prelude_;
    std::map<std::string, std::string> files_;
    mutable std::mutex mutex_;
    std::map<ProgramFiles, std::set<std::string, std::less<>>> mentions_;
    std::map<Key, EntryPtr> programs_;
};

}  // namespace diptych::gl
