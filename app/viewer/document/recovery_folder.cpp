#include "viewer/document/recovery_folder.hpp"

#include <random>
#include <sstream>

#include "diptych/io/document/scene_file.hpp"
#include "viewer/document/folders.hpp"

namespace diptych {
namespace {

constexpr const char* lockName = "lock";
constexpr const char* originName = "origin";

/// Empty if the user has no place for it.
fs::path parentFolder() {
    return platform::stateFolder().empty() ? fs::path() : platform::stateFolder() / "recovery";
}

std::string formatOrigin(const Origin& origin) {
    std::ostringstream text;
    text << origin.stamp.first.time_since_epoch().count() << ' ' << origin.stamp.second << '\n';
    for (const fs::path& path : origin.paths) text << fromAnywhere(path) << '\n';
    return text.str();
}

}  // namespace

std::shared_ptr<RecoveryFolder> RecoveryFolder::create() {
    if (parentFolder().empty()) throw Error("there is no folder for them, since HOME is not set");
    makePrivateFolder(platform::stateFolder());
    makePrivateFolder(parentFolder());
    std::random_device random;
    const fs::path path = parentFolder() / fmt::format("{:08x}{:08x}", random(), random());
    makePrivateFolder(path);
    std::optional<platform::FileLock> lock = platform::FileLock::take(path / lockName);
    if (lock) return std::make_shared<RecoveryFolder>(path, std::move(*lock));
    fs::remove_all(path);
    throw Error("{}: files cannot be locked there", parentFolder().string());
}

std::vector<std::shared_ptr<RecoveryFolder>> RecoveryFolder::claimAbandoned() {
    std::vector<std::shared_ptr<RecoveryFolder>> found;
    if (parentFolder().empty()) return found;
    for (const fs::path& name : listFolder(parentFolder())) {
        const fs::path path = parentFolder() / name;
        // One with no origin may be just being made, and about to be locked.
        if (!isFile(path / originName)) continue;
        std::optional<platform::FileLock> lock = platform::FileLock::take(path / lockName);
        if (!lock) continue;
        auto folder = std::make_shared<RecoveryFolder>(path, std::move(*lock));
        if (isFile(folder->sceneFile())) {
            folder->readOrigin();
            found.push_back(std::move(folder));
        } else {
            folder->remove();
        }
    }
    std::ranges::sort(found, std::greater(), &RecoveryFolder::time);
    return found;
}

void RecoveryFolder::readOrigin() {
    time_ = stampOf(sceneFile()).first;
    std::ifstream text(path_ / originName, std::ios::binary);
    fs::file_time_type::rep ticks = 0;
    text >> ticks >> origin_.stamp.second;
    origin_.stamp.first = fs::file_time_type(fs::file_time_type::duration(ticks));
    for (fs::path path; text >> path;) origin_.paths.push_back(path);
    if (origin_.paths.empty()) origin_.paths = {"recovered"};
}

void RecoveryFolder::write(const Document& document, const Origin& origin) {
    // Absolute paths, since this folder goes once the edits are saved.
    const std::string scene = formatScene(document, {});
    if (origin != origin_) {
        // Edits must never be found under the name of another document, where a save would replace that.
        fs::remove(sceneFile());
        writeFile(path_ / originName, formatOrigin(origin));
        origin_ = origin;
    }
    writeFile(sceneFile(), scene);
    fs::permissions(sceneFile(), fs::perms::owner_read | fs::perms::owner_write);
}

void RecoveryFolder::remove() {
    std::error_code ignored;
    fs::remove(sceneFile(), ignored);
    fs::remove_all(path_, ignored);
}

}  // namespace diptych
