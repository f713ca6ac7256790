#include "diptych/io/files/zip.hpp"

#include <zip.h>

#include <algorithm>
#include <deque>
#include <mutex>
#include <utility>

#include "diptych/core/strings.hpp"
#include "diptych/io/files/unpack_limit.hpp"

namespace diptych {
namespace {

constexpr std::size_t longestName = 1024;
constexpr std::size_t rememberedTables = 4;

using ZipHandle = std::unique_ptr<zip_t, void (*)(zip_t*)>;

ZipHandle openZip(const fs::path& path) {
    ZipHandle zip(zip_open(path.string().c_str(), ZIP_RDONLY, nullptr), zip_discard);
    if (zip) return zip;
    // If the file cannot be read at all, this tells why.
    openOnDisk(path);
    throw Error("{}: not a whole .zip archive; it may be cut short, damaged, or one part of several", path.string());
}

/// What macOS adds beside each file, under that file's own name.
bool isResourceFork(std::string_view step) {
    return step == "__MACOSX" || step.starts_with("._");
}

class MemberSource : public ByteSource {
public:
    MemberSource(const fs::path& archive, std::string name, std::uint64_t entry, std::size_t limit)
        : name_(std::move(name)), zip_(openZip(archive)) {
        zip_stat_t info{};
        check(zip_stat_index(zip_.get(), entry, 0, &info) == 0);
        if (info.encryption_method != ZIP_EM_NONE) throw Error("{}: it is encrypted; unpack the archive first", name_);
        if (zip_compression_method_supported(info.comp_method, 0) == 0)
            throw Error("{}: it is packed by another method than Deflate or bzip2; unpack the archive first", name_);
        size_ = info.size;
        checkUnpackedSize(name_, size_, std::min<std::size_t>(info.comp_size, fs::file_size(archive)), limit);
        file_.reset(zip_fopen_index(zip_.get(), entry, 0));
        check(file_ != nullptr);
    }

    std::size_t read(std::span<char> buffer) override {
        const std::size_t count = std::min(buffer.size(), size_ - position_);
        check(std::cmp_equal(zip_fread(file_.get(), buffer.data(), count), count));
        position_ += count;
        // Reading the end compares the checksum, and catches a stated size that was too small.
        char beyond = 0;
        if (position_ == size_) check(zip_fread(file_.get(), &beyond, 1) == 0);
        return count;
    }

    [[nodiscard]] std::size_t listedSize() const override { return size_; }
    [[nodiscard]] std::size_t position() const override { return position_; }

private:
    void check(bool isSound) const {
        if (!isSound) throw Error("{}: the archive is damaged", name_);
    }

    std::string name_;
    ZipHandle zip_;
    std::unique_ptr<zip_file_t, int (*)(zip_file_t*)> file_{nullptr, zip_fclose};
    std::size_t size_ = 0;
    std::size_t position_ = 0;
};

}  // namespace

std::shared_ptr<const Zip> Zip::at(const fs::path& path) {
    using Version = std::tuple<fs::path, fs::path, fs::file_time_type, std::uintmax_t>;
    using Table = std::pair<Version, std::shared_ptr<const Zip>>;
    static std::mutex mutex;
    static std::deque<Table> tables;

    std::error_code ignored;
    const Version version{path, fs::absolute(path, ignored), fs::last_write_time(path, ignored),
                          fs::file_size(path, ignored)};
    const std::scoped_lock lock(mutex);
    if (const auto known = std::ranges::find(tables, version, &Table::first); known != tables.end())
        return known->second;
    tables.emplace_front(version, std::make_shared<Zip>(path));
    if (tables.size() > rememberedTables) tables.pop_back();
    return tables.front().second;
}

Zip::Zip(const fs::path& path) : path_(path), folders_{{"", {}}} {
    const ZipHandle zip = openZip(path);
    const auto count = static_cast<std::uint64_t>(zip_get_num_entries(zip.get(), 0));
    if (count > limits::archiveMembers)
        throw Error("{}: holds more than the limit of {} files", path.string(), limits::archiveMembers);
    for (std::uint64_t entry = 0; entry < count; ++entry) {
        // As its bytes are, which is how the models beside it spell it, whatever their encoding.
        const char* const name = zip_get_name(zip.get(), entry, ZIP_FL_ENC_RAW);
        if (name != nullptr && std::string_view(name).size() <= longestName) add(name, entry);
    }
}

void Zip::add(std::string written, std::uint64_t entry) {
    // Some Windows programs write backslashes, against the format's rule.
    std::ranges::replace(written, '\\', '/');
    std::vector<std::string_view> steps = split(written, "/");
    std::erase_if(steps, [](std::string_view step) { return step == "." || step == ".."; });
    if (steps.empty() || written.ends_with('/') || std::ranges::any_of(steps, isResourceFork)) return;
    std::string name;
    for (const std::string_view step : steps) {
        folders_[name].emplace(step);
        name.append(name.empty() ? "" : "/").append(step);
    }
    // A file that was added again replaces the old one, as it does when unpacked.
    files_.insert_or_assign(std::move(name), entry);
}

std::vector<std::string> Zip::files() const {
    std::vector<std::string> names;
    names.reserve(files_.size());
    for (const auto& [name, member] : files_) names.push_back(name);
    return names;
}

std::vector<fs::path> Zip::namesIn(const std::string& folder) const {
    const auto found = folders_.find(folder);
    if (found == folders_.end()) return {};
    return {found->second.begin(), found->second.end()};
}

std::unique_ptr<ByteSource> Zip::open(const std::string& member, std::size_t limit) const {
    std::string name = (path_ / member).string();
    const auto found = files_.find(member);
    if (found == files_.end()) throw Error("{}: the archive holds no such file", name);
    return std::make_unique<MemberSource>(path_, std::move(name), found->second, limit);
}

}  // namespace diptych
