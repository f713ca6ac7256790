#include "viewer/document/folders.hpp"

#include <algorithm>
#include <tuple>

#include "diptych/core/error.hpp"
#include "diptych/core/strings.hpp"
#include "system/platform.hpp"

namespace diptych {
namespace {

constexpr std::size_t mostRecent = 10;

fs::path recentList() {
    return platform::stateFolder() / "recent.txt";
}

}  // namespace

std::vector<FolderEntry> listFolder(const fs::path& folder, const Extensions& extensions) {
    std::vector<FolderEntry> entries;
    std::error_code problem;
    for (fs::directory_iterator entry(folder, problem); !problem && entry != end(entry); entry.increment(problem)) {
        std::error_code ignored;
        const bool isFolder = entry->is_directory(ignored);
        if (entry->path().filename().string().starts_with('.')) continue;
        if (isFolder || std::ranges::count(extensions, extensionOf(*entry)) > 0) entries.push_back({*entry, isFolder});
    }
    std::ranges::sort(entries, {}, [](const FolderEntry& e) {
        return std::tuple(!e.isFolder, lowerCase(e.path.filename().string()), e.path);
    });
    return entries;
}

fs::path neighborOf(const fs::path& file, int step) {
    std::vector<FolderEntry> entries = listFolder(fs::absolute(file).parent_path(), documentExtensions);
    std::erase_if(entries, [](const FolderEntry& entry) { return entry.isFolder; });
    const auto own =
        std::ranges::find(entries, file.filename(), [](const FolderEntry& entry) { return entry.path.filename(); });
    if (own == entries.end() || entries.size() < 2) return {};
    return entries[static_cast<std::size_t>(own - entries.begin() + std::ssize(entries) + step) % entries.size()].path;
}

fs::path freeName(const fs::path& folder, const std::string& stem, std::string_view extension) {
    for (int number = 1;; ++number) {
        fs::path path = folder / fmt::format("{}-{:03}{}", stem, number, extension);
        if (!fs::exists(fs::symlink_status(path))) return path;
    }
}

std::vector<fs::path> recentFiles() {
    std::vector<fs::path> files;
    if (platform::stateFolder().empty()) return files;
    std::ifstream list(recentList());
    for (fs::path file; files.size() < mostRecent && list >> file;) files.push_back(file);
    return files;
}

void rememberFile(const fs::path& file) {
    std::error_code problem;
    if (platform::stateFolder().empty() || !fs::is_regular_file(file, problem)) return;
    const fs::path absolute = fs::absolute(file);
    std::vector<fs::path> files = recentFiles();
    std::erase(files, absolute);
    // Only the user should see what they opened.
    if (fs::create_directories(platform::stateFolder(), problem))
        fs::permissions(platform::stateFolder(), fs::perms::owner_all, problem);
    std::ofstream list(recentList());
    list << absolute << '\n';
    for (const fs::path& other : files) list << other << '\n';
}

}  // namespace diptych
