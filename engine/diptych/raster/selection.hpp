#pragma once

#include "diptych/gpu/frame.hpp"

/// Which triangles a pass over the geometry draws.
namespace diptych {

struct Selection {
    dmat4 clipFromWorld{1};
    uint coverages = AnyCoverage;
    Detail detail = Detail::Full;
    bool onlyDecals = false;   ///< Those that may lie on earlier ones.
    bool clampsDepth = false;  ///< Then the near and far planes cut nothing.
};

/// Some triangles of one instance and one coverage, in order. They may be of a level of detail.
struct Selected {
    Ranges triangles;
    Coverage coverage;
};

/// Those of an instance that may be in view. A rehearsal gets one of each run, wherever it is.
std::vector<Selected> selectTriangles(const Frame& frame, std::size_t instance, const Selection& selection);

/// Moves what is in clip space towards the eye by this share of its distance or, in a parallel view, of the depth
/// range.
dmat4 nudge(const Camera& camera, double share);

}  // namespace diptych
