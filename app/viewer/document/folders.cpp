#include "viewer/document/folders.hpp"

#include <algorithm>
#include <tuple>

#include "diptych/core/error.hpp"
#include "diptych/core/strings.hpp"
#include "diptych/io/document/document.hpp"
#include "diptych/io/files/archive.hpp"
#include "system/platform.hpp"

namespace diptych {
namespace {

constexpr std::size_t mostRecent = 10;

fs::path recentList() {
    return platform::stateFolder() / "recent.txt";
}

/// Empty if `files` has no other.
fs::path neighborAmong(const std::vector<fs::path>& files, const fs::path& file, int step) {
    const auto own = std::ranges::find(files, file);
    if (own == files.end() || files.size() < 2) return {};
    return files[static_cast<std::size_t>(own - files.begin() + std::ssize(files) + step) % files.size()];
}

}  // namespace

bool hasExtension(const fs::path& path, const Extensions& extensions) {
    const std::string name = lowerCase(path.filename().string());
    return std::ranges::any_of(extensions, [&](const std::string& extension) { return name.ends_with(extension); });
}

std::vector<FolderEntry> listFolder(const fs::path& folder, const Extensions& extensions) {
    std::vector<FolderEntry> entries;
    std::error_code problem;
    for (fs::directory_iterator entry(folder, problem); !problem && entry != end(entry); entry.increment(problem)) {
        std::error_code ignored;
        const bool isFolder = entry->is_directory(ignored);
        if (entry->path().filename().string().starts_with('.')) continue;
        if (isFolder || hasExtension(*entry, extensions)) entries.push_back({*entry, isFolder});
    }
    std::ranges::sort(entries, {}, [](const FolderEntry& e) {
        return std::tuple(!e.isFolder, lowerCase(e.path.filename().string()), e.path);
    });
    return entries;
}

fs::path neighborOf(const fs::path& file, int step) {
    const fs::path onDisk = fileOnDisk(file);
    if (onDisk != file) {
        if (fs::path member = neighborAmong(modelsIn(onDisk), file, step); !member.empty()) return member;
    }
    const fs::path folder = fs::absolute(onDisk).parent_path();
    std::vector<fs::path> files;
    for (const FolderEntry& entry : listFolder(folder, documentExtensions)) {
        if (!entry.isFolder) files.push_back(entry.path);
    }
    return neighborAmong(files, folder / onDisk.filename(), step);
}

fs::path fromAnywhere(const fs::path& file) {
    const bool isDemo = std::ranges::count(demoNames(), file.string()) > 0 && !isFile(file);
    return isDemo ? file : fs::absolute(file);
}

fs::path nameBeside(const fs::path& file, std::string_view extension) {
    return fs::absolute(fileOnDisk(file)).parent_path() / unpackedName(file).filename().replace_extension(extension);
}

void makePrivateFolder(const fs::path& folder) {
    std::error_code problem;
    if (fs::create_directories(folder, problem)) fs::permissions(folder, fs::perms::owner_all, problem);
    if (problem) throw Error("{}: {}", folder.string(), problem.message());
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

void rememberFile(const fs::path& file) try {
    if (platform::stateFolder().empty() || !isFile(fileOnDisk(file))) return;
    const fs::path absolute = fs::absolute(file);
    std::vector<fs::path> files = recentFiles();
    std::erase(files, absolute);
    makePrivateFolder(platform::stateFolder());
    std::ofstream list(recentList());
    list << absolute << '\n';
    for (const fs::path& other : files) list << other << '\n';
} catch (const Error&) {
    return;
}

}  // namespace diptych
