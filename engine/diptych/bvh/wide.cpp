#include "diptych/bvh/wide.hpp"

#include <algorithm>
#include <bit>
#include <cassert>

#include "diptych/core/parallel.hpp"

namespace diptych {
namespace {

constexpr uint parallelSubtree = 4096;
constexpr uint noChild = ~0U;

/// The binary nodes in a wide node's slots.
using Slots = std::array<uint, wideBranching>;

/// The dynamic programme of Ylitie and others, section 3.4.
class Planner {
public:
    Planner(const Bvh& bvh, float itemCost) : bvh_(bvh), itemCost_(itemCost), plans_(bvh.nodes.size()) { plan(0); }

    [[nodiscard]] bool isLeaf(uint node) const { return bvh_.isLeaf(bvh_.nodes[node]) || plans_[node][0] != 0; }

    /// Appends the subtrees that stand for `node` when it may fill `room` slots.
    void gather(uint node, uint room, Slots& children, uint& count) const {
        if (room == 1 || bvh_.isLeaf(bvh_.nodes[node])) {
            children[count++] = node;
        } else if (const uint left = plans_[node][room - 1]; left == 0) {
            gather(node, room - 1, children, count);
        } else {
            gather(bvh_.nodes[node].first, left, children, count);
            gather(bvh_.nodes[node].first + 1, room - left, children, count);
        }
    }

private:
    /// Element i is the least cost of a subtree that fills i + 1 slots at most.
    using Costs = std::array<float, wideBranching - 1>;
    /// Element 0: whether the subtree, in one slot, is a leaf. Element i: how many of i + 1 slots go to its left
    /// child, or 0 if it does no better than with one slot fewer.
    using Plan = std::array<std::uint8_t, wideBranching>;

    Costs plan(uint index) {
        const BvhNode& node = bvh_.nodes[index];
        const float area = node.box.halfArea();
        const float leafCost = area * itemCost_ * static_cast<float>(node.count);
        Costs costs{};
        costs.fill(leafCost);
        if (bvh_.isLeaf(node)) return costs;

        Costs left{};
        Costs right{};
        if (node.count > parallelSubtree) {
            parallelInvoke([&] { left = plan(node.first); }, [&] { right = plan(node.first + 1); });
        } else {
            left = plan(node.first);
            right = plan(node.first + 1);
        }
        Plan& choices = plans_[index];
        const auto share = [&](uint room) {
            uint best = 1;
            float bestCost = left[0] + right[room - 2];
            for (uint toLeft = 2; toLeft < room; ++toLeft) {
                const float cost = left[toLeft - 1] + right[room - toLeft - 1];
                best = cost < bestCost ? toLeft : best;
                bestCost = std::min(cost, bestCost);
            }
            choices[room - 1] = static_cast<std::uint8_t>(best);
            return bestCost;
        };
        const float nodeCost = area + share(wideBranching);
        choices[0] = node.count <= wideLeafSize && leafCost <= nodeCost ? 1 : 0;
        costs[0] = choices[0] != 0 ? leafCost : nodeCost;
        for (uint room = 2; room < wideBranching; ++room) {
            // More slots than items cannot help. On a tie the slots are used, so that boxes with no area still
            // make a shallow tree.
            const float cost = room <= node.count ? share(room) : std::numeric_limits<float>::max();
            if (cost > costs[room - 2]) choices[room - 1] = 0;
            costs[room - 1] = std::min(cost, costs[room - 2]);
        }
        return costs;
    }

    const Bvh& bvh_;
    float itemCost_;
    std::vector<Plan> plans_;
};

/// Puts each child in the free slot whose diagonal best matches its place in the parent, the clearest first.
Slots assignSlots(const Bvh& bvh, const Box& parent, const Slots& children, uint count) {
    std::array<std::pair<vec3, uint>, wideBranching> placed{};
    for (uint i = 0; i < count; ++i) placed[i] = {bvh.nodes[children[i]].box.center() - parent.center(), children[i]};
    Slots slots{};
    slots.fill(noChild);
    for (uint waiting = count; waiting > 0; --waiting) {
        float best = std::numeric_limits<float>::lowest();
        uint bestPair = 0;
        for (uint slot = 0; slot < wideBranching; ++slot) {
            if (slots[slot] != noChild) continue;
            const vec3 diagonal = vec3(slot & 1U, slot >> 1U & 1U, slot >> 2U) - 0.5F;
            for (uint i = 0; i < waiting; ++i) {
                const float match = dot(diagonal, placed[i].first);
                bestPair = match > best ? slot * wideBranching + i : bestPair;
                best = std::max(match, best);
            }
        }
        slots[bestPair / wideBranching] = placed[bestPair % wideBranching].second;
        placed[bestPair % wideBranching] = placed[waiting - 1];
    }
    return slots;
}

/// The least step of 16 significant bits of which 255 reach past `extent`.
uint stepBits(float extent) {
    return (std::bit_cast<uint>(std::max(extent, 1e-30F) / 254.99F) + 0xffffU) & 0xffff0000U;
}

vec3 stepOf(const WideNode& node) {
    return {std::bit_cast<float>(node.stepXY & 0xffff0000U), std::bit_cast<float>(node.stepXY << 16U), node.stepZ};
}

void quantize(const Bvh& bvh, const Box& parent, const Slots& slots, WideNode& node) {
    node.origin = parent.low;
    node.stepXY = stepBits(parent.size().x) | stepBits(parent.size().y) >> 16U;
    node.stepZ = std::bit_cast<float>(stepBits(parent.size().z));
    const dvec3 stepsPerUnit = 1.0 / dvec3(stepOf(node));
    for (uint slot = 0; slot < wideBranching; ++slot) {
        if (slots[slot] == noChild) continue;
        const Box& box = bvh.nodes[slots[slot]].box;
        // Conversion to int rounds down; from the far end, that rounds up.
        const ivec3 low((dvec3(box.low) - dvec3(node.origin)) * stepsPerUnit);
        const ivec3 high = 255 - ivec3(255.0 - (dvec3(box.high) - dvec3(node.origin)) * stepsPerUnit);
        for (uint axis = 0; axis < 3; ++axis) {
            node.axes[axis].low[slot] = static_cast<std::uint8_t>(low[static_cast<int>(axis)]);
            node.axes[axis].high[slot] = static_cast<std::uint8_t>(high[static_cast<int>(axis)]);
        }
    }
}

uint firstItemOf(const Bvh& bvh, uint node) {
    while (!bvh.isLeaf(bvh.nodes[node])) node = bvh.nodes[node].first;
    return bvh.nodes[node].first;
}

Slots fillNode(const Bvh& bvh, const Planner& planner, uint source, WideNode& node) {
    Slots children{};
    uint count = 0;
    planner.gather(source, wideBranching, children, count);
    const Box& box = bvh.nodes[source].box;
    const Slots slots = assignSlots(bvh, box, children, count);
    quantize(bvh, box, slots, node);
    for (uint slot = 0; slot < wideBranching; ++slot) {
        if (slots[slot] == noChild) continue;
        node.contents |=
            planner.isLeaf(slots[slot]) ? ((1U << bvh.nodes[slots[slot]].count) - 1) << (3 * slot) : 1U << (24 + slot);
    }
    return slots;
}

}  // namespace

Box WideNode::childBox(uint slot) const {
    const vec3 low(axes[0].low[slot], axes[1].low[slot], axes[2].low[slot]);
    const vec3 high(axes[0].high[slot], axes[1].high[slot], axes[2].high[slot]);
    return {origin + low * stepOf(*this), origin + high * stepOf(*this)};
}

WideBvh collapse(const Bvh& bvh, float itemCost) {
    assert(bvh.leafSize <= wideLeafSize);
    const Planner planner(bvh, itemCost);
    WideBvh wide{.order = std::vector<uint>(bvh.order.size())};
    wide.nodes.reserve(bvh.order.size() / 4);
    uint itemCount = 0;
    // A level at a time: its nodes are filled in parallel, then told in turn where their children go.
    for (std::vector<uint> level{0}; !level.empty(); ++wide.depth) {
        wide.nodes.resize(wide.nodes.size() + level.size());
        const std::span<WideNode> nodes = std::span(wide.nodes).last(level.size());
        std::vector<Slots> slots(level.size());
        parallelFor(level.size(), [&](std::size_t i) { slots[i] = fillNode(bvh, planner, level[i], nodes[i]); }, 64);

        level.clear();
        for (std::size_t i = 0; i < nodes.size(); ++i) {
            nodes[i].firstChild = static_cast<uint>(wide.nodes.size() + level.size());
            nodes[i].firstItem = itemCount;
            itemCount += static_cast<uint>(std::popcount(nodes[i].contents & 0xffffffU));
            for (uint slot = 0; slot < wideBranching; ++slot) {
                if (nodes[i].isNode(slot)) level.push_back(slots[i][slot]);
            }
        }
        const auto copyItems = [&](std::size_t i) {
            auto out = wide.order.begin() + nodes[i].firstItem;
            for (uint slot = 0; slot < wideBranching; ++slot) {
                if (!nodes[i].isLeaf(slot)) continue;
                const uint leaf = slots[i][slot];
                out = std::copy_n(bvh.order.begin() + firstItemOf(bvh, leaf), bvh.nodes[leaf].count, out);
            }
        };
        parallelFor(nodes.size(), copyItems, 64);
    }
    return wide;
}

std::vector<Box> boxesAtLevel(const WideBvh& bvh, int level) {
    // Nodes are stored by level, so the next one starts at the first child of this one's first node.
    uint first = 0;
    for (int i = 0; i < level && first < bvh.nodes.size(); ++i) first = bvh.nodes[first].firstChild;
    std::vector<Box> boxes;
    for (uint node = first; first < bvh.nodes.size() && node < bvh.nodes[first].firstChild; ++node) {
        for (uint slot = 0; slot < wideBranching; ++slot) {
            const WideNode& wide = bvh.nodes[node];
            if (wide.isNode(slot) || wide.isLeaf(slot)) boxes.push_back(wide.childBox(slot));
        }
    }
    return boxes;
}

}  // namespace diptych
