// The two-level traversal. Its whole interface is `intersectScene`.
//
// Loops here and in the kernels test their condition at the end. Mesa 22's llvmpipe runs a loop's whole body once
// more, masked, after a test at the start has failed.
#include "scene/geometry.glsl"
#include "trace/node.glsl"
#include "trace/primitives.glsl"

layout(binding = nodeUnit) uniform usamplerBuffer nodeTexels;
layout(binding = topUnit) uniform usamplerBuffer topTexels;
// Three texels for each triangle in a leaf, as `LeafTriangle` lays them out.
layout(binding = leafUnit) uniform usamplerBuffer leafTexels;

// What this invocation has done so far.
GpuCounters work = GpuCounters(0U, 0U, 0U, 0U);

// Hits closer together than this share of their distance coincide, and the one of higher rank is in front.
const float tie = hasTies ? coincidence : 0.0;

struct Query {
    float near;
    uint passed;
    int cull;
    bool stopsAtAnyHit;
};

bool isFound(Hit hit) {
    return hit.instance != noInstance;
}

void consider(Query query, Hit candidate, inout Hit nearest) {
    float reach = candidate.distance;
    bool isAhead = reach > query.near * (1.0 + tie) ||
                   (hasTies && reach > query.near * (1.0 - tie) && candidate.rank < query.passed);
    bool isNearer = reach < nearest.distance * (1.0 - tie) ||
                    (hasTies && reach <= nearest.distance * (1.0 + tie) && candidate.rank >= nearest.rank);
    if (isAhead && isNearer) nearest = candidate;
}

// A walk down a tree, nearest child first. Its stack has an entry for each level above with children left.
// The stack shifts as a whole: an array that is indexed by a variable would leave registers for scratch memory.
struct Walk {
    BoxRay ray;
    Children children;
    Items items;
    Children stack[stackSize];
};

const Children noChildren = Children(0U, 0U);

Walk startWalk(uint root, vec3 origin, vec3 direction) {
    Walk walk;
    walk.ray = makeBoxRay(origin, direction);
    walk.children = rootChildren(root);
    walk.items = Items(0U, 0U, 0U);
    for (int i = 0; i < stackSize; ++i) walk.stack[i] = noChildren;
    return walk;
}

bool hasNodes(Walk walk) {
    return anyLeft(walk.children);
}

void stepWalk(usamplerBuffer nodes, inout Walk walk, float near, float far) {
    ++work.nodes;
    Children rest = walk.children;
    uint node = takeNearest(rest, walk.ray);
    visitNode(nodes, node, walk.ray, near * (1.0 - tie), far * (1.0 + tie), walk.children, walk.items);
    if (anyLeft(walk.children) && anyLeft(rest)) {
        for (int i = stackSize - 1; i > 0; --i) walk.stack[i] = walk.stack[i - 1];
        walk.stack[0] = rest;
    } else if (anyLeft(rest)) {
        walk.children = rest;
    } else if (!anyLeft(walk.children)) {
        walk.children = walk.stack[0];
        for (int i = 1; i < stackSize; ++i) walk.stack[i - 1] = walk.stack[i];
        walk.stack[stackSize - 1] = noChildren;
    }
}

// `candidate` has the instance, and the rank of its first triangle.
void intersectMesh(uint root, vec3 origin, vec3 direction, Query query, Hit candidate, inout Hit nearest) {
    Walk walk = startWalk(root, origin, direction);
    TriangleRay ray = makeTriangleRay(origin, direction);
    bool goesOn;
    do {
        if (walk.items.left == 0U) stepWalk(nodeTexels, walk, query.near, nearest.distance);
        if (walk.items.left != 0U) {
            ++work.triangles;
            int address = 3 * int(takeItem(walk.items));
            uvec4 first = texelFetch(leafTexels, address);
            vec4 second = uintBitsToFloat(texelFetch(leafTexels, address + 1));
            vec4 third = uintBitsToFloat(texelFetch(leafTexels, address + 2));
            vec3 normal = vec3(1.0, second.w, third.w);
            normal = hasBits(first.w, leafFacesY) ? normal.zxy : hasBits(first.w, leafFacesZ) ? normal.yzx : normal;
            bool hidesBack = hasTwins && query.cull == CullNone && hasBits(first.w, leafHasTwin);
            bool isOnEdge;
            float reach = intersectTriangle(ray, uintBitsToFloat(first.xyz), second.xyz, third.xyz, normal,
                                            hidesBack ? CullBack : query.cull, isOnEdge);
            uint triangle = first.w & leafNumberMask;
            uint rank = candidate.rank + triangle;
            // A ray along a see-through polygon's diagonal meets both of its triangles, but passes only one layer.
            Query own = query;
            if (hasSeeThrough && isOnEdge && rank + 1U == query.passed) own.passed = 0U;
            consider(own, Hit(candidate.instance, triangle, reach, rank), nearest);
        }
        goesOn = (hasNodes(walk) || walk.items.left != 0U) && !(query.stopsAtAnyHit && isFound(nearest));
    } while (goesOn);
    if (goesOn) ++work.unfinished;
}

// An item of the top tree is laid out as a node: its matrix, then its instance, root, first rank and flags.
void intersectInstance(uint item, Ray ray, Query query, inout Hit nearest) {
    int address = texelsPerNode * int(item);
    mat3x4 meshFromStage;
    for (int row = 0; row < 3; ++row) meshFromStage[row] = uintBitsToFloat(texelFetch(topTexels, address + row));
    uvec4 links = texelFetch(topTexels, address + 3);
    vec3 origin = vec4(ray.origin, 1.0) * meshFromStage;
    vec3 direction = vec4(ray.direction, 0.0) * meshFromStage;
    Hit candidate = Hit(links.x, exactSphere, 0.0, links.z);
    if (!hasExactSpheres || !hasBits(links.w, instanceIsSphere)) {
        intersectMesh(links.y, origin, direction, query, candidate, nearest);
        return;
    }
    vec2 reaches = intersectSphere(origin, direction);
    for (int side = 0; side < 2; ++side) {
        candidate.distance = reaches[side];
        if (query.cull != (side == 0 ? CullFront : CullBack)) consider(query, candidate, nearest);
    }
}

// Keeps the part of a ray that the section plane does not cut away.
Ray sectioned(Ray ray) {
    float height = dot(frame.sectionPlane, vec4(ray.origin, 1.0));
    float climb = dot(frame.sectionPlane.xyz, ray.direction);
    float crossing = -height / (climb < 0.0 ? min(climb, -1e-12) : max(climb, 1e-12));
    if (climb < 0.0) {
        ray.far = min(ray.far, crossing);
    } else {
        ray.near = max(ray.near, crossing);
    }
    return ray;
}

// The nearest hit or, with `stopsAtAnyHit`, the first that is found. The top tree's items come first in the
// buffer, then its nodes.
Hit intersectScene(Ray ray, int cull, bool stopsAtAnyHit) {
    ++work.rays;
    if (hasSection) ray = sectioned(ray);
    Query query = Query(ray.near, ray.passed, cull, stopsAtAnyHit);
    Hit nearest = Hit(noInstance, 0U, max(ray.far, 0.0), 0U);
    if (hasOneInstance) {
        intersectInstance(0U, ray, query, nearest);
        return nearest;
    }
    Walk walk = startWalk(frame.topRoot, ray.origin, ray.direction);
    bool goesOn;
    do {
        if (walk.items.left == 0U) {
            do {
                stepWalk(topTexels, walk, query.near, nearest.distance);
            } while (walk.items.left == 0U && hasNodes(walk));
        }
        if (walk.items.left != 0U) intersectInstance(takeItem(walk.items), ray, query, nearest);
        goesOn = (hasNodes(walk) || walk.items.left != 0U) && !(stopsAtAnyHit && isFound(nearest));
    } while (goesOn);
    if (goesOn) ++work.unfinished;
    return nearest;
}
