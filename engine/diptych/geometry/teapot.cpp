#include "diptych/geometry/teapot.hpp"

namespace diptych {
namespace {

constexpr double height = 3.15;

/// Radius and height of the parts that are turned about the vertical: rim, body, bottom and lid.
using Profile = std::array<dvec2, 4>;
constexpr std::array<Profile, 6> profiles{{
    {{{1.4, 2.4}, {1.3375, 2.53125}, {1.4375, 2.53125}, {1.5, 2.4}}},
    {{{1.5, 2.4}, {1.75, 1.875}, {2, 1.35}, {2, 0.9}}},
    {{{2, 0.9}, {2, 0.45}, {1.5, 0.225}, {1.5, 0.15}}},
    {{{1.5, 0.15}, {1.5, 0.075}, {1.425, 0}, {0, 0}}},
    {{{0, 3.15}, {0.8, 3.15}, {0, 2.85}, {0.2, 2.7}}},
    {{{0.2, 2.7}, {0.4, 2.55}, {1.3, 2.55}, {1.3, 2.4}}},
}};

/// A cross-section of the handle or spout: its two ends in the plane of symmetry, and its half width.
struct Ring {
    dvec2 from;
    dvec2 to;
    double halfWidth;
};
using Tube = std::array<Ring, 7>;
constexpr Tube handle{{{{-1.6, 2.025}, {-1.5, 2.25}, 0.3},
                       {{-2.3, 2.025}, {-2.5, 2.25}, 0.3},
                       {{-2.7, 2.025}, {-3, 2.25}, 0.3},
                       {{-2.7, 1.8}, {-3, 1.8}, 0.3},
                       {{-2.7, 1.575}, {-3, 1.35}, 0.3},
                       {{-2.5, 1.125}, {-2.65, 0.9375}, 0.3},
                       {{-2, 0.9}, {-1.9, 0.6}, 0.3}}};
constexpr Tube spout{{{{1.7, 1.425}, {1.7, 0.6}, 0.66},
                      {{2.6, 1.425}, {3.1, 0.825}, 0.66},
                      {{2.3, 2.1}, {2.4, 2.025}, 0.25},
                      {{2.7, 2.4}, {3.3, 2.4}, 0.25},
                      {{2.8, 2.475}, {3.525, 2.49375}, 0.25},
                      {{2.9, 2.475}, {3.45, 2.5125}, 0.15},
                      {{2.8, 2.4}, {3.2, 2.4}, 0.15}}};

BezierPatch quarterTurn(const Profile& profile, int quarter) {
    constexpr std::array<dvec2, 4> arc{{{1, 0}, {1, 0.56}, {0.56, 1}, {0, 1}}};
    BezierPatch patch{};
    for (std::size_t column = 0; column < 4; ++column) {
        dvec2 way = arc[column];
        for (int i = 0; i < quarter; ++i) way = {-way.y, way.x};
        for (std::size_t row = 0; row < 4; ++row) {
            patch[row][column] = dvec3(profile[row].x * way.x, profile[row].y, profile[row].x * way.y) / height;
        }
    }
    return patch;
}

BezierPatch halfTube(const Tube& tube, std::size_t firstRing, bool nearSide) {
    BezierPatch patch{};
    for (std::size_t row = 0; row < 4; ++row) {
        const Ring& ring = tube[firstRing + row];
        const dvec2 from = (nearSide ? ring.from : ring.to) / height;
        const dvec2 to = (nearSide ? ring.to : ring.from) / height;
        const double z = (nearSide ? ring.halfWidth : -ring.halfWidth) / height;
        patch[row] = {dvec3(from, 0), dvec3(from, z), dvec3(to, z), dvec3(to, 0)};
    }
    return patch;
}

dvec3 cubic(const std::array<dvec3, 4>& points, double t) {
    const double s = 1 - t;
    // Paired so that a curve walked backwards gives the same bits, and patches meet with no crack.
    return (s * s * s * points[0] + t * t * t * points[3]) + 3 * (s * t) * (s * points[1] + t * points[2]);
}

}  // namespace

std::vector<BezierPatch> teapotPatches() {
    std::vector<BezierPatch> patches;
    for (const Profile& profile : profiles) {
        for (int quarter = 0; quarter < 4; ++quarter) patches.push_back(quarterTurn(profile, quarter));
    }
    for (const Tube& tube : {handle, spout}) {
        for (const std::size_t firstRing : {0U, 3U}) {
            for (const bool nearSide : {true, false}) patches.push_back(halfTube(tube, firstRing, nearSide));
        }
    }
    return patches;
}

dvec3 bezierPoint(const BezierPatch& patch, dvec2 uv) {
    return cubic({cubic(patch[0], uv.x), cubic(patch[1], uv.x), cubic(patch[2], uv.x), cubic(patch[3], uv.x)}, uv.y);
}

}  // namespace diptych
