// One step through the eight-wide tree whose layout bvh/wide.hpp gives.
#include "common/math.glsl"

const int texelsPerNode = 5;

struct BoxRay {
    vec3 origin;
    vec3 inverseDirection;
    uint octant;  // A bit for each axis along which it runs backwards.
};

BoxRay makeBoxRay(vec3 origin, vec3 direction) {
    // A zero would make 0 * infinity below.
    vec3 size = max(abs(direction), 1e-12 * maxComponent(abs(direction)));
    bvec3 backwards = lessThan(direction, vec3(0.0));
    uvec3 bits = uvec3(backwards) * uvec3(1U, 2U, 4U);
    return BoxRay(origin, 1.0 / mix(size, -size, backwards), bits.x | bits.y | bits.z);
}

// The children of one node that a ray has still to visit.
struct Children {
    uint first;
    uint bits;  // Low byte: those left, nearest first. Next byte: which slots hold nodes.
};

// The items in one node's leaves that a ray has still to test.
struct Items {
    uint first;
    uint present;
    uint left;
};

bool anyLeft(Children children) {
    return (children.bits & 0xffU) != 0U;
}

// A tree's root, as the only child of a node above it.
Children rootChildren(uint root) {
    return Children(root, 1U);
}

uint takeNearest(inout Children children, BoxRay ray) {
    uint slot = uint(findLSB(children.bits)) ^ ray.octant;
    children.bits &= children.bits - 1U;
    return children.first + uint(bitCount((children.bits >> 8U) & ((1U << slot) - 1U)));
}

uint takeItem(inout Items items) {
    uint before = (items.left - 1U) & ~items.left;
    items.left &= items.left - 1U;
    return items.first + uint(bitCount(items.present & before));
}

// Moves bit s to bit s ^ octant.
uint nearestFirst(uint slots, uint octant) {
    if (hasBits(octant, 1U)) slots = (slots & 0x55U) << 1U | (slots >> 1U & 0x55U);
    if (hasBits(octant, 2U)) slots = (slots & 0x33U) << 2U | (slots >> 2U & 0x33U);
    return hasBits(octant, 4U) ? (slots & 0x0fU) << 4U | slots >> 4U : slots;
}

// Tests a node's eight boxes. `near` must not be negative.
void visitNode(usamplerBuffer nodes, uint node, BoxRay ray, float near, float far, out Children children,
               out Items items) {
    int address = texelsPerNode * int(node);
    uvec4 grid = texelFetch(nodes, address);
    uvec4 links = texelFetch(nodes, address + 1);
    uvec4 x = texelFetch(nodes, address + 2);
    uvec4 y = texelFetch(nodes, address + 3);
    uvec4 z = texelFetch(nodes, address + 4);
    // Now xy holds the planes by which the ray enters, and zw those by which it leaves.
    if (hasBits(ray.octant, 1U)) x = x.zwxy;
    if (hasBits(ray.octant, 2U)) y = y.zwxy;
    if (hasBits(ray.octant, 4U)) z = z.zwxy;

    vec3 step = uintBitsToFloat(uvec3(grid.w & 0xffff0000U, grid.w << 16U, links.x));
    vec3 corner = uintBitsToFloat(grid.xyz) - ray.origin;
    // Boxes grow by more than rounding can move them or a triangle's edge, so that no ray slips between two.
    // That counts the 2.5 units in the last place by which GLSL lets each of the two rays' divisions be off.
    vec3 padding = 1e-6 * dot(abs(corner) + 255.0 * step, vec3(1.0)) * abs(ray.inverseDirection);
    vec3 stepTime = step * ray.inverseDirection;
    vec3 entryTime = corner * ray.inverseDirection - padding;
    vec3 exitTime = corner * ray.inverseDirection + padding;

    uint hits = 0U;
    for (int slot = 0; slot < 8; ++slot) {
        int word = slot / 4;
        uint shift = 8U * uint(slot % 4);
        // Floats that are not negative sort as their bits do, and integer minima need no care for NaN.
        ivec3 entry =
            floatBitsToInt(vec3(ivec3(uvec3(x[word], y[word], z[word]) >> shift & 0xffU)) * stepTime + entryTime);
        ivec3 exit = floatBitsToInt(
            vec3(ivec3(uvec3(x[word + 2], y[word + 2], z[word + 2]) >> shift & 0xffU)) * stepTime + exitTime);
        bool isHit = max(max(entry.x, entry.y), max(entry.z, floatBitsToInt(near))) <=
                     min(min(exit.x, exit.y), min(exit.z, floatBitsToInt(far)));
        hits |= isHit ? 1U << (24 + slot) | 7U << (3 * slot) : 0U;
    }
    hits &= links.w;
    children = Children(links.y, nearestFirst(hits >> 24U, ray.octant) | (links.w >> 24U) << 8U);
    items = Items(links.z, links.w, hits & 0xffffffU);
}
