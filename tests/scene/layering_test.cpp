#include <gmock/gmock.h>

#include <regex>
#include <set>

#include "diptych/core/strings.hpp"
#include "support/files.hpp"

namespace diptych::test {
namespace {

/// What each of the engine's folders may include directly; it may include what those may, too.
const std::map<std::string, std::vector<std::string>> below{{"core", {}},
                                                            {"settings", {"core"}},
                                                            {"bvh", {"core"}},
                                                            {"geometry", {"bvh"}},
                                                            {"scene", {"geometry", "settings"}},
                                                            {"io", {"scene"}},
                                                            {"gl", {"core"}},
                                                            {"gpu", {"scene", "gl"}},
                                                            {"raster", {"gpu"}},
                                                            {"trace", {"gpu"}},
                                                            {"post", {"gpu"}},
                                                            {"renderer", {"raster", "trace", "post", "io"}}};

bool mayInclude(const std::string& from, const std::string& to) {
    return from == to ||
           std::ranges::any_of(below.at(from), [&](const std::string& next) { return mayInclude(next, to); });
}

TEST(Layering, IncludesRunOneWay) {
    constexpr std::string_view prefix = "#include \"diptych/";
    int checked = 0;
    for (const auto& [layer, unused] : below) {
        for (const fs::directory_entry& file : fs::directory_iterator(sourcePath("engine/diptych") / layer)) {
            const std::string text = contentsOf(file);
            for (std::string_view line : split(text, "\n")) {
                EXPECT_FALSE(line.starts_with("#include <imgui") || line.starts_with("#include <GLFW")) << file;
                if (!line.starts_with(prefix)) continue;
                line.remove_prefix(prefix.size());
                EXPECT_TRUE(mayInclude(layer, std::string(line.substr(0, line.find('/')))))
                    << file << " includes " << line;
                ++checked;
            }
        }
    }
    EXPECT_GT(checked, 100);
    EXPECT_FALSE(mayInclude("raster", "trace"));
}

TEST(Layering, OnlyThePlatformFolderKnowsTheSystem) {
    const std::regex system(R"(#include <(sys/|EGL/|X11/|unistd|dlfcn|fcntl|pthread|windows)|getenv|setenv)");
    const auto filesThatKnow = [&](const char* folder) {
        std::vector<fs::path> files;
        for (const fs::directory_entry& file : fs::recursive_directory_iterator(sourcePath(folder))) {
            if (file.is_regular_file() && std::regex_search(contentsOf(file), system)) files.push_back(file);
        }
        return files;
    };
    EXPECT_THAT(filesThatKnow("engine"), testing::IsEmpty());
    EXPECT_THAT(filesThatKnow("app"), testing::IsEmpty());
    EXPECT_THAT(filesThatKnow("platform"), testing::Not(testing::IsEmpty()));
}

}  // namespace
}  // namespace diptych::test
