// BC7, as the appendix of ARB_texture_compression_bptc defines it. No library in Debian 12 unpacks it.
#include <algorithm>
#include <bit>
#include <utility>

#include "diptych/io/image/blocks.hpp"

namespace diptych {
namespace {

/// Which end points have a bit more, below those of all their channels.
enum class LowBit { None, ForEachEnd, ForEachSubset };

struct Mode {
    uint subsets;
    uint partitionBits;
    uint rotationBits;
    uint selectionBits;
    uint colorBits;
    uint alphaBits;
    LowBit lowBit;
    uint indexBits;
    uint secondIndexBits;
};

constexpr std::array<Mode, 8> modes{{{3, 4, 0, 0, 4, 0, LowBit::ForEachEnd, 3, 0},
                                     {2, 6, 0, 0, 6, 0, LowBit::ForEachSubset, 3, 0},
                                     {3, 6, 0, 0, 5, 0, LowBit::None, 2, 0},
                                     {2, 6, 0, 0, 7, 0, LowBit::ForEachEnd, 2, 0},
                                     {1, 0, 2, 1, 5, 6, LowBit::None, 2, 3},
                                     {1, 0, 2, 0, 7, 8, LowBit::None, 2, 2},
                                     {1, 0, 0, 0, 7, 7, LowBit::ForEachEnd, 4, 0},
                                     {2, 6, 0, 0, 5, 5, LowBit::ForEachEnd, 2, 0}}};

// A partition gives each texel's subset as a letter. A capital is the subset's anchor, whose index is a bit shorter.
constexpr std::string_view oneSubset = "Aaaaaaaaaaaaaaaa";
constexpr std::array<std::string_view, 64> twoSubsets{
    "AabbaabbaabbaabB", "AaabaaabaaabaaaB", "AbbbabbbabbbabbB", "AaabaabbaabbabbB", "AaaaaaabaaabaabB",
    "AabbabbbabbbbbbB", "AaabaabbabbbbbbB", "AaaaaaabaabbabbB", "AaaaaaaaaaabaabB", "AabbabbbbbbbbbbB",
    "AaaaaaababbbbbbB", "AaaaaaaaaaababbB", "AaababbbbbbbbbbB", "AaaaaaaabbbbbbbB", "AaaabbbbbbbbbbbB",
    "AaaaaaaaaaaabbbB", "AaaabaaabbbabbbB", "AbBbaaabaaaaaaaa", "AaaaaaaaBaaabbba", "AbBbaabbaaabaaaa",
    "AaBbaaabaaaaaaaa", "AaaabaaaBbaabbba", "AaaaaaaaBaaabbaa", "AbbbaabbaabbaaaB", "AaBbaaabaaabaaaa",
    "AaaabaaaBaaabbaa", "AbBaabbaabbaabba", "AaBbabbaabbabbaa", "AaababbbBbbabaaa", "AaaabbbbBbbbaaaa",
    "AbBbaaabbaaabbba", "AaBbbaabbaabbbaa", "AbababababababaB", "AaaabbbbaaaabbbB", "AbabbaBaababbaba",
    "AabbaabbBbaabbaa", "AaBbbbaaaabbbbaa", "AbabababBabababa", "AbbabaababbabaaB", "AbabbabababaabaB",
    "AbBbaabbbbaabbba", "AaabaabbBbaabaaa", "AaBbaabaabaabbaa", "AaBbbabbbbabbbaa", "AbBabaabbaababba",
    "AabbbbaabbaaaabB", "AbbaabbabaabbaaB", "AaaaabBaabbaaaaa", "AbaabbBaabaaaaaa", "AaBaabbbaabaaaaa",
    "AaaaaaBaabbbaaba", "AaaaabaaBbbaabaa", "AbbabbaabaabaabB", "AabbabbabbaabaaB", "AbBaaabbbaabbbaa",
    "AaBbbaabbbaaabba", "AbbabbaabbaabaaB", "AbbaaabbaabbbaaB", "AbbbbbbabaaaaaaB", "AaabbaaabbbaabbB",
    "AaaabbbbaabbaabB", "AaBbaabbbbbbaaaa", "AaBaaababbbabbba", "AbaaabaaabbbabbB"};
constexpr std::array<std::string_view, 64> threeSubsets{
    "AabBaabbaccbcccC", "AaaBaabbCcbbcccb", "AaaacaabCcbbccbB", "AccCaaccaabbabbB", "AaaaaaaaBbccbbcC",
    "AabBaabbaaccaacC", "AacCaaccbbbbbbbB", "AabbaabbCcbbccbB", "AaaaaaaaBbbbcccC", "AaaabbbbBbbbcccC",
    "AaaabbBbcccccccC", "AabcaaBcaabcaabC", "AbbcabBcabbcabbC", "AbccaBccabccabcC", "AabBabbcbbccbccC",
    "AabBcaabCcaaccca", "AaaBaabbabbcbbcC", "AbbBaabbCaabccaa", "AaaabbccBbccbbcC", "AacCaaccaaccbbbB",
    "AbbBabbbacccaccC", "AaaBaaabCccbcccb", "AaaaaaBbabccabcC", "AaaabbaaCcBaccba", "AbcCaBccaabbaaaa",
    "AabcaabcBbcccccC", "AbbabcCbBccbabba", "AaaaabBabcCbbccb", "AaccbbacBbacaacC", "AbbaaBbacaaccccC",
    "AabbabccabCcaabB", "AaaacaaaCcbbcccB", "AaaaaaacBbccbccC", "AccCaaccaabcaabB", "AabBaabcaaccaccC",
    "AbcaaBcaabCaabca", "AaaabbBbccCcaaaa", "AbcabcabCaBcabca", "AbcacabcBCababca", "AabbccaabbCcaabB",
    "AabbbbCcccaaaabB", "AbaBababcccccccC", "AaaaaaaaCbcbcbcB", "AaccbBccaaccbbcC", "AacCaabbaaccaabB",
    "AccabcCbaccabccB", "AbabccCcccccabaB", "AaaacbcbCbcbcbcB", "AbaBababababcccC", "AccCabbbacccabbB",
    "AaacbBbcaaacbbbC", "AaaacBbccbbccbbC", "AcccaBbbabbbaccC", "AaacbbbcBbbcaaaC", "AbbaaBbaabbacccC",
    "AaaaaaaacbBccbbC", "AbbaaBbacccccccC", "AaccaabbaaBbaacC", "AaccbbccBbccaacC", "AaaaaaaaaaaacBbC",
    "AaaCaaabaaacaaaB", "AcccbcccacccBccC", "AbaBcccccccccccC", "AbbBcabbCcabccca"};

bool isAnchor(char letter) {
    return letter < 'a';
}

std::size_t subsetOf(char letter) {
    return static_cast<std::size_t>(letter - (isAnchor(letter) ? 'A' : 'a'));
}

/// Takes a block's fields, from its lowest bit up.
class Bits {
public:
    explicit Bits(std::string_view block) { std::ranges::copy(block, bytes_.begin()); }

    /// At most 8.
    uint take(uint count) {
        const uint pair = bytes_[taken_ / 8] | uint{bytes_[taken_ / 8 + 1]} << 8U;
        const uint value = pair >> taken_ % 8 & ((1U << count) - 1);
        taken_ += count;
        return value;
    }

private:
    std::array<std::uint8_t, 18> bytes_{};
    uint taken_ = 0;
};

/// Two for each subset, with 8 bits a channel.
using EndPoints = std::array<uvec4, 6>;

EndPoints takeEndPoints(Bits& bits, const Mode& mode) {
    EndPoints ends{};
    const uint count = 2 * mode.subsets;
    uvec4 depth(uvec3(mode.colorBits), mode.alphaBits);
    for (int channel = 0; channel < 4; ++channel) {
        for (uint end = 0; end < count; ++end) ends[end][channel] = bits.take(depth[channel]);
    }
    if (mode.lowBit != LowBit::None) {
        uint low = 0;
        for (uint end = 0; end < count; ++end) {
            if (mode.lowBit == LowBit::ForEachEnd || end % 2 == 0) low = bits.take(1);
            ends[end] = ends[end] << 1U | low;
        }
        depth += 1U;
    }
    for (uvec4& end : ends) {
        // The top bits repeat at the bottom.
        end <<= 8U - depth;
        end |= end >> depth;
        if (mode.alphaBits == 0) end.a = 255;
    }
    return ends;
}

/// How far each texel lies from its first end point to its second, out of 64.
using Weights = std::array<uint, 16>;

Weights takeWeights(Bits& bits, uint indexBits, std::string_view partition) {
    const uint last = (1U << indexBits) - 1;
    Weights weights{};
    for (std::size_t texel = 0; texel < weights.size(); ++texel)
        weights[texel] = (64 * bits.take(indexBits - (isAnchor(partition[texel]) ? 1 : 0)) + last / 2) / last;
    return weights;
}

TexelBlock decodeBc7(std::string_view block) {
    TexelBlock texels{};
    const auto number = static_cast<uint>(std::countr_zero(static_cast<std::uint8_t>(block.front())));
    // Cards show the reserved mode as zeros.
    if (number >= modes.size()) return texels;
    const Mode& mode = modes[number];

    Bits bits(block);
    bits.take(number + 1);
    const uint shape = bits.take(mode.partitionBits);
    const std::array partitions{oneSubset, twoSubsets[shape], threeSubsets[shape]};
    const std::string_view partition = partitions[mode.subsets - 1];
    const auto rotation = static_cast<int>(bits.take(mode.rotationBits));
    const bool swapsIndices = bits.take(mode.selectionBits) != 0;
    const EndPoints ends = takeEndPoints(bits, mode);
    Weights colorWeights = takeWeights(bits, mode.indexBits, partition);
    Weights alphaWeights = mode.secondIndexBits > 0 ? takeWeights(bits, mode.secondIndexBits, partition) : colorWeights;
    if (swapsIndices) std::swap(colorWeights, alphaWeights);

    for (std::size_t i = 0; i < texels.size(); ++i) {
        const std::size_t first = 2 * subsetOf(partition[i]);
        const uvec4 weight(uvec3(colorWeights[i]), alphaWeights[i]);
        texels[i] = ((64U - weight) * ends[first] + weight * ends[first + 1] + 32U) / 64U;
        if (rotation > 0) std::swap(texels[i].a, texels[i][rotation - 1]);
    }
    return texels;
}

}  // namespace

constexpr BlockFormat bc7{16, decodeBc7};

}  // namespace diptych
