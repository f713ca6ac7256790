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
                                                            {"framing", {"scene"}},
                                                            {"io", {"framing"}},
                                                            {"metrics", {"core"}},
                                                            {"gl", {"core"}},
                                                            {"prepare", {"io"}},
                                                            {"gpu", {"prepare", "gl"}},
                                                            {"raster", {"gpu"}},
                                                            {"trace", {"gpu"}},
                                                            {"post", {"gpu"}},
                                                            {"renderer", {"raster", "trace", "post", "io", "metrics"}}};

bool mayInclude(const std::string& from, const std::string& to) {
    return from == to ||
           std::ranges::any_of(below.at(from), [&](const std::string& next) { return mayInclude(next, to); });
}

TEST(Layering, IncludesRunOneWay) {
    constexpr std::string_view prefix = "#include \"diptych/";
    int checked = 0;
    for (const auto& [layer, unused] : below) {
        for (const fs::directory_entry& file : fs::recursive_directory_iterator(sourcePath("engine/diptych") / layer)) {
            const std::string text = file.is_regular_file() ? contentsOf(file) : "";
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

void addWithIncludes(const std::string& header, std::set<std::string>& headers) {
    if (!headers.insert(header).second) return;
    const std::string text = contentsOf(sourcePath("engine/diptych") / (header + ".hpp"));
    const std::regex include(R"(#include "diptych/(.*)\.hpp")");
    for (std::sregex_iterator match(text.begin(), text.end(), include); match != std::sregex_iterator(); ++match)
        addWithIncludes(match->str(1), headers);
}

TEST(Layering, JustThePublicHeadersAreInstalledAndEachIsDocumented) {
    std::set<std::string> reached;
    addWithIncludes("diptych", reached);
    const std::string rules = contentsOf(sourcePath("cmake/Install.cmake"));
    std::smatch installed;
    ASSERT_TRUE(std::regex_search(rules, installed, std::regex(R"(set\(public_headers([^)]*)\))")));
    const std::string list = installed.str(1);
    EXPECT_THAT(split(list, " \n"), testing::UnorderedElementsAreArray(reached));
    const std::string guide = contentsOf(sourcePath("docs/library.md"));
    for (const std::string& header : reached) EXPECT_THAT(guide, testing::HasSubstr(header + ".hpp`"));
}

TEST(Layering, OnlyOnePlaceInEachPartKnowsTheSystem) {
    constexpr std::array marks{"<sys/",  "<EGL/",    "<X11/",    "<unistd", "<dlfcn",
                               "<fcntl", "<pthread", "<windows", "getenv",  "setenv"};
    const auto foldersThatKnow = [&](const char* folder) {
        std::set<fs::path> folders;
        for (const fs::directory_entry& file : fs::recursive_directory_iterator(sourcePath(folder))) {
            const std::string text = file.is_regular_file() ? contentsOf(file) : "";
            if (std::ranges::any_of(marks, [&](const char* mark) { return text.find(mark) != std::string::npos; }))
                folders.insert(file.path().parent_path());
        }
        return folders;
    };
    EXPECT_THAT(foldersThatKnow("engine"), testing::ElementsAre(sourcePath("engine/diptych/gl/linux")));
    EXPECT_THAT(foldersThatKnow("app"), testing::ElementsAre(sourcePath("app/system")));
}

}  // namespace
}  // namespace diptych::test
