#include "diptych/prepare/array_plan.hpp"

#include <algorithm>
#include <bit>
#include <map>
#include <optional>
#include <tuple>

#include "diptych/core/error.hpp"

namespace diptych {
namespace {

/// With more sizes than this they are first rounded up to powers of two, to keep the search for merges short.
constexpr std::size_t mostExactSizes = 64;

double texels(ivec2 size, std::size_t layers) {
    return static_cast<double>(size.x) * size.y * static_cast<double>(layers);
}

double texels(const ArrayPlan& plan) {
    return texels(plan.shape.size, plan.textures.size());
}

std::vector<ArrayPlan> groupBySize(std::span<const TextureShape> textures, int side, bool rounds) {
    std::map<std::tuple<bool, int, int>, ArrayPlan> groups;
    for (std::size_t index = 0; index < textures.size(); ++index) {
        const uvec2 own(textures[index].size);
        const ivec2 size = min(ivec2(rounds ? uvec2(std::bit_ceil(own.x), std::bit_ceil(own.y)) : own), side);
        ArrayPlan& group = groups[{textures[index].isSrgb, size.x, size.y}];
        group.shape = {size, textures[index].isSrgb};
        group.textures.push_back(index);
    }
    std::vector<ArrayPlan> plans;
    plans.reserve(groups.size());
    for (auto& [key, group] : groups) plans.push_back(std::move(group));
    return plans;
}

std::size_t layersThatFit(ivec2 size, const ArrayLimits& limits) {
    return std::min(limits.layers, static_cast<std::size_t>(limits.texelsInArray / texels(size, 1)));
}

/// Returns false if no two groups can merge.
bool mergeCheapest(std::vector<ArrayPlan>& groups) {
    std::optional<std::pair<std::size_t, std::size_t>> best;
    double leastWaste = 0;
    for (std::size_t a = 0; a < groups.size(); ++a) {
        for (std::size_t b = a + 1; b < groups.size(); ++b) {
            if (groups[a].shape.isSrgb != groups[b].shape.isSrgb) continue;
            const ivec2 size = max(groups[a].shape.size, groups[b].shape.size);
            const double waste = texels(size, groups[a].textures.size() + groups[b].textures.size()) -
                                 texels(groups[a]) - texels(groups[b]);
            if (best && waste >= leastWaste) continue;
            best = {a, b};
            leastWaste = waste;
        }
    }
    if (!best) return false;
    ArrayPlan& kept = groups[best->first];
    const auto merged = groups.begin() + static_cast<std::ptrdiff_t>(best->second);
    kept.shape.size = max(kept.shape.size, merged->shape.size);
    kept.textures.insert(kept.textures.end(), merged->textures.begin(), merged->textures.end());
    groups.erase(merged);
    return true;
}

/// Cuts groups into arrays. Returns nothing if they are past the limits.
std::optional<std::vector<ArrayPlan>> cutIntoArrays(std::span<const ArrayPlan> groups, const ArrayLimits& limits) {
    std::vector<ArrayPlan> arrays;
    double total = 0;
    for (const ArrayPlan& group : groups) {
        const std::size_t room = layersThatFit(group.shape.size, limits);
        total += texels(group);
        if (room == 0 || total > limits.texelsInAll) return std::nullopt;
        for (std::span<const std::size_t> rest = group.textures; !rest.empty();
             rest = rest.subspan(arrays.back().textures.size())) {
            if (arrays.size() == limits.arrays) return std::nullopt;
            const std::span<const std::size_t> some = rest.first(std::min(room, rest.size()));
            arrays.push_back({group.shape, {some.begin(), some.end()}});
        }
    }
    return arrays;
}

}  // namespace

std::vector<ArrayPlan> planArrays(std::span<const TextureShape> textures, const ArrayLimits& limits) {
    for (int side = limits.side; side > 0; side /= 2) {
        std::vector<ArrayPlan> groups = groupBySize(textures, side, false);
        if (groups.size() > mostExactSizes) groups = groupBySize(textures, side, true);
        do {
            if (auto arrays = cutIntoArrays(groups, limits)) return std::move(*arrays);
        } while (mergeCheapest(groups));
    }
    throw Error("{} textures are more than this driver's {} arrays of {} layers hold", textures.size(), limits.arrays,
                limits.layers);
}

}  // namespace diptych
