#include "diptych/io/files/zip.hpp"

#include <unzip.h>

#include <algorithm>
#include <deque>
#include <mutex>

#include "diptych/core/strings.hpp"
#include "diptych/io/files/unpack_limit.hpp"

namespace diptych {
namespace {

constexpr std::size_t longestName = 1024;
constexpr std::size_t rememberedTables = 4;

struct CloseZip {
    void operator()(unzFile zip) const { unzClose(zip); }
};
using ZipHandle = std::unique_ptr<void, CloseZip>;

ZipHandle openZip(const fs::path& path) {
    ZipHandle zip(unzOpen64(path.string().c_str()));
    if (zip) return zip;
    // If the file cannot be read at all, this tells why.
    openOnDisk(path);
    throw Error("{}: not a whole .zip archive; it may be cut short, empty, or one part of several", path.string());
}

/// What macOS adds beside each file, under that file's own name.
bool isResourceFork(std::string_view step) {
    return step == "__MACOSX" || step.starts_with("._");
}

class MemberSource : public ByteSource {
public:
    MemberSource(const fs::path& archive, std::string name, Zip::Member member, std::size_t limit)
        : name_(std::move(name)), zip_(openZip(archive)) {
        const unz64_file_pos entry{member.entryOffset, member.entryNumber};
        unz_file_info64 info{};
        check(unzGoToFilePos64(zip_.get(), &entry) == UNZ_OK &&
              unzGetCurrentFileInfo64(zip_.get(), &info, nullptr, 0, nullptr, 0, nullptr, 0) == UNZ_OK);
        constexpr uLong encrypted = 1;
        constexpr uLong stored = 0;
        if ((info.flag & encrypted) != 0) throw Error("{}: it is encrypted; unpack the archive first", name_);
        if (info.compression_method != stored && info.compression_method != Z_DEFLATED)
            throw Error("{}: it is packed by another method than Deflate; unpack the archive first", name_);
        // minizip gives no more than the stated size, so a size that lies ends in a wrong checksum.
        size_ = info.uncompressed_size;
        checkUnpackedSize(name_, size_, std::min<std::size_t>(info.compressed_size, fs::file_size(archive)), limit);
        check(unzOpenCurrentFile(zip_.get()) == UNZ_OK);
        if (size_ == 0) finish();
    }

    std::size_t read(std::span<char> buffer) override {
        const std::size_t count = std::min(buffer.size(), size_ - position_);
        for (std::span<char> rest = buffer.first(count); !rest.empty();) {
            const auto wanted = static_cast<unsigned>(std::min(rest.size(), limits::mebibyte));
            const int given = unzReadCurrentFile(zip_.get(), rest.data(), wanted);
            check(given > 0);
            rest = rest.subspan(static_cast<std::size_t>(given));
        }
        position_ += count;
        if (count > 0 && position_ == size_) finish();
        return count;
    }

    [[nodiscard]] std::size_t listedSize() const override { return size_; }
    [[nodiscard]] std::size_t position() const override { return position_; }

private:
    /// Closing compares the checksum.
    void finish() { check(unzCloseCurrentFile(zip_.get()) == UNZ_OK); }

    void check(bool isSound) const {
        if (!isSound) throw Error("{}: the archive is damaged", name_);
    }

    std::string name_;
    ZipHandle zip_;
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
    const auto check = [&](int status) {
        if (status != UNZ_OK) throw Error("{}: the archive's table of contents is damaged", path.string());
    };
    unz_global_info64 whole{};
    check(unzGetGlobalInfo64(zip.get(), &whole));
    if (whole.number_entry > limits::archiveMembers)
        throw Error("{}: holds more than the limit of {} files", path.string(), limits::archiveMembers);
    for (std::uint64_t number = 0; number < whole.number_entry; ++number) {
        check(number == 0 ? unzGoToFirstFile(zip.get()) : unzGoToNextFile(zip.get()));
        std::array<char, longestName> name{};
        unz_file_info64 info{};
        unz64_file_pos entry{};
        check(unzGetCurrentFileInfo64(zip.get(), &info, name.data(), name.size(), nullptr, 0, nullptr, 0));
        check(unzGetFilePos64(zip.get(), &entry));
        if (info.size_filename < name.size()) add(name.data(), {entry.pos_in_zip_directory, entry.num_of_file});
    }
}

void Zip::add(std::string written, Member member) {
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
    files_.insert_or_assign(std::move(name), member);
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
