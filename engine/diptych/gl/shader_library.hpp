#pragma once

#include <map>
#include <set>
#include <variant>

#include "diptych/gl/program.hpp"

namespace diptych::gl {

/// Values that a program is compiled for. Each becomes a GLSL constant, or a macro if its name is in capitals.
struct Constants : std::map<std::string, std::variant<bool, int, uint>, std::less<>> {
    using map::map;

    [[nodiscard]] bool has(std::string_view feature) const;
};

/// `base` with `more` laid over it.
Constants operator|(Constants base, const Constants& more);

/// Compiles each program when it is first needed, once for each set of the constants that its source mentions.
class ShaderLibrary {
public:
    /// `prelude` follows the shared headers in every shader.
    explicit ShaderLibrary(std::string prelude);

    const Program& compute(const std::string& file, const Constants& constants = {});
    const Program& graphics(const std::string& vertexFile, const std::string& fragmentFile, const Constants& constants);
    /// Runs a fragment shader over the viewport, with its uniforms set by `setUniforms(program)`.
    template <class SetUniforms>
    void drawScreen(const std::string& fragmentFile, const Constants& constants, const SetUniforms& setUniforms) {
        const Program& program = graphics("common/screen.vert", fragmentFile, constants);
        setUniforms(program);
        program.use();
        noVertices_.bind();
        glDrawArrays(GL_TRIANGLES, 0, 3);
    }
    void drawScreen(const std::string& fragmentFile, const Constants& constants) {
        drawScreen(fragmentFile, constants, [](const Program&) {});
    }

    /// Lays these files, by name, over the built-in ones and compiles again what they change. If that fails it
    /// throws, and keeps what it had. Returns whether anything changed.
    bool replaceFiles(const std::map<std::string, std::string>& files);

    struct Entry {
        std::vector<ShaderStage> stages;
        Program program;
    };
    using Key = std::pair<std::vector<std::string>, Constants>;
    /// What has been compiled so far.
    [[nodiscard]] const std::map<Key, Entry>& programs() const { return programs_; }

private:
    using Files = std::map<std::string, std::string>;

    const Program& get(std::vector<std::string> names, const Constants& constants);
    [[nodiscard]] std::vector<ShaderStage> assemble(const Files& files, const Key& key) const;

    std::string prelude_;
    Files files_;
    std::map<std::vector<std::string>, std::set<std::string, std::less<>>> mentions_;
    std::map<Key, Entry> programs_;
    VertexArray noVertices_;
};

}  // namespace diptych::gl
