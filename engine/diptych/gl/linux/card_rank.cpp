#include "diptych/gl/linux/card_rank.hpp"

#include <fstream>
#include <iomanip>

namespace diptych {
namespace {

constexpr std::uint64_t amd = 0x1002;
constexpr std::uint64_t intel = 0x8086;
constexpr std::uint64_t nvidia = 0x10de;

/// 0 if there is no such file.
std::uint64_t numberIn(const std::filesystem::path& file) {
    std::uint64_t number = 0;
    std::ifstream(file) >> std::setbase(0) >> number;
    return number;
}

}  // namespace

CardRank rankCard(const std::filesystem::path& folder) {
    if (folder.empty()) return {};
    const std::uint64_t vendor = numberIn(folder / "vendor");
    std::error_code ignored;
    // Intel's integrated graphics sit on the root bus. amdgpu names the maker of the memory only where a card has its
    // own.
    const bool isDiscrete = vendor == nvidia ||
                            (vendor == intel && !folder.filename().string().starts_with("0000:00:")) ||
                            (vendor == amd && exists(folder / "mem_info_vram_vendor", ignored));
    return {isDiscrete ? CardKind::Discrete : CardKind::Integrated, numberIn(folder / "mem_info_vram_total")};
}

}  // namespace diptych
