#include "diptych/io/files/old_names.hpp"

#include <algorithm>
#include <set>

#include "diptych/core/strings.hpp"
#include "diptych/core/unicode.hpp"

namespace diptych {
namespace {

constexpr char otherRun = '\x80';

/// The name's ASCII in lower case, with one `otherRun` for each run of the rest.
std::string outlineOf(std::string_view name) {
    std::string outline;
    // macOS writes an accent after its plain letter, where the old encodings have one character.
    for (const char byte : lowerCase(isUtf8(name) ? composed(name) : std::string(name))) {
        if (isAscii(byte) || !outline.ends_with(otherRun)) outline += isAscii(byte) ? byte : otherRun;
    }
    return outline;
}

/// Whether `old` has this outline if some of its ASCII is none: in Shift JIS, Big5 and GBK, the second byte of a
/// character may be any from `@` up.
bool fitsWithSecondBytes(std::string_view old, std::string_view outline) {
    std::set<std::size_t> matched{0};  // How much of the outline each way of reading has used.
    bool followsOther = false;
    for (const char byte : lowerCase(old)) {
        const bool mayExtendRun = !isAscii(byte) || (followsOther && byte >= '@');
        std::set<std::size_t> next;
        for (const std::size_t used : matched) {
            if (outline.substr(used).starts_with(isAscii(byte) ? byte : otherRun)) next.insert(used + 1);
            if (mayExtendRun && outline.substr(0, used).ends_with(otherRun)) next.insert(used);
        }
        if (next.empty()) return false;
        matched = std::move(next);
        followsOther = !isAscii(byte);
    }
    return matched.contains(outline.size());
}

}  // namespace

void OldNameIndex::add(const std::string& name) {
    if (!std::ranges::all_of(name, isAscii)) byOutline_.emplace(outlineOf(name), Name{name, !isUtf8(name)});
}

std::vector<fs::path> OldNameIndex::fitting(std::string_view written) const {
    const bool isOld = !isUtf8(written);
    const std::string writtenOutline = outlineOf(written);
    std::vector<fs::path> names;
    for (auto [entry, end] = byOutline_.equal_range(writtenOutline); entry != end; ++entry) {
        if (isOld || entry->second.isOld) names.emplace_back(entry->second.text);
    }
    if (!names.empty()) return names;
    for (const auto& [outline, name] : byOutline_) {
        if (isOld ? fitsWithSecondBytes(written, outline)
                  : name.isOld && fitsWithSecondBytes(name.text, writtenOutline))
            names.emplace_back(name.text);
    }
    return names;
}

}  // namespace diptych
