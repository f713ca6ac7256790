// Each directed edge gets a number that changes sign with its direction. Summed over some triangles, their shared edges
// cancel and leave a signature of the outline, and the same outline the other way round has the opposite signature.
#include "diptych/geometry/twins.hpp"

#include <algorithm>
#include <atomic>
#include <bit>

#include "diptych/core/parallel.hpp"

namespace diptych {
namespace {

using Signature = std::uint64_t;

/// The finaliser of SplitMix64 (Steele, Lea and Flood 2014).
constexpr Signature mixed(Signature x) {
    x = (x ^ x >> 30U) * 0xbf58476d1ce4e5b9U;
    x = (x ^ x >> 27U) * 0x94d049bb133111ebU;
    return x ^ x >> 31U;
}

Signature signatureOf(const vec3& position) {
    // Adding zero turns -0 into 0.
    const uvec3 bits = floatBitsToUint(position + 0.0F);
    return mixed(mixed(Signature{bits.x} << 32U | bits.y) + bits.z + 0x9e3779b97f4a7c15U);
}

struct Face {
    Signature outline = 0;
    Range triangles;

    void add(uint triangle, Signature signature) {
        if (triangles.count++ == 0) triangles.first = triangle;
        outline += signature;
    }
};

/// Visits each triangle in `range`, each polygon of the file, and each run of triangles in one plane.
template <class Visit>
void forEachFace(const Mesh& mesh, Range range, const Visit& visit) {
    Face polygon;
    Signature diagonals = 0;
    Face flat;
    dvec3 flatNormal(0);
    const auto close = [&](Face& face) {
        if (face.triangles.count > 1) visit(face);
        face = {};
    };
    for (uint triangle = range.first; triangle < range.end(); ++triangle) {
        const std::array corners{signatureOf(mesh.corner(triangle, 0)), signatureOf(mesh.corner(triangle, 1)),
                                 signatureOf(mesh.corner(triangle, 2))};
        Signature outline = 0;
        for (uint i = 0; i < 3; ++i) {
            const Signature from = corners[i];
            const Signature to = corners[(i + 1) % 3];
            const Signature edge = from * std::rotl(to, 32) - to * std::rotl(from, 32);
            outline += edge;
            if ((mesh.edgeFlags[triangle] >> i & 1) == 0) diagonals += edge;
        }
        visit(Face{outline, {triangle, 1}});

        polygon.add(triangle, outline);
        if (diagonals == 0) close(polygon);

        const dvec3 normal = mesh.areaNormal(triangle);
        const double agreement = dot(normal, flatNormal);
        if (agreement * std::abs(agreement) <= 0.999999 * dot(normal, normal) * dot(flatNormal, flatNormal)) {
            close(flat);
            flatNormal = normal;
        }
        flat.add(triangle, outline);
    }
    close(flat);
}

/// Cuts ranges into runs for the cores to share, only where a section or a polygon of three corners starts.
Ranges runsOf(const Mesh& mesh, std::span<const Range> triangles) {
    constexpr uint length = 1U << 15U;
    Ranges runs;
    for (const Range range : triangles) {
        auto section = std::ranges::upper_bound(mesh.sections, range.first, {},
                                                [](const Section& s) { return s.triangles.end(); });
        for (uint first = range.first; first < range.end(); first = runs.back().end()) {
            while (section->triangles.end() <= first) ++section;
            uint end = std::min(first + length, section->triangles.end());
            while (end < section->triangles.end() && mesh.edgeFlags[end] != allEdges) ++end;
            runs.push_back({first, end - first});
        }
    }
    return runs;
}

/// A Bloom filter with two bits in one word. It spares sorting the many faces that have no twin.
class SignatureFilter {
public:
    explicit SignatureFilter(std::size_t count) : words_(std::bit_ceil(count / 4 + 1)) {}

    void add(Signature outline) { words_[wordOf(outline)].fetch_or(bitsOf(outline), std::memory_order_relaxed); }
    [[nodiscard]] bool mayHold(Signature outline) const {
        return (words_[wordOf(outline)].load(std::memory_order_relaxed) & bitsOf(outline)) == bitsOf(outline);
    }

private:
    [[nodiscard]] std::size_t wordOf(Signature outline) const { return outline >> 20U & (words_.size() - 1); }
    static Signature bitsOf(Signature outline) {
        return Signature{1} << (outline >> 58U) | Signature{1} << (outline >> 52U & 63U);
    }

    std::vector<std::atomic<Signature>> words_;
};

}  // namespace

Ranges findTwins(const Mesh& mesh, std::span<const Range> triangles) {
    const Ranges runs = runsOf(mesh, triangles);
    std::vector<std::vector<Face>> faces(runs.size());
    SignatureFilter filter(countOf(triangles));
    parallelFor(runs.size(), [&](std::size_t i) {
        forEachFace(mesh, runs[i], [&](const Face& face) {
            if (face.outline != 0) faces[i].push_back(face);
        });
        for (const Face& face : faces[i]) filter.add(face.outline);
    });
    parallelFor(runs.size(), [&](std::size_t i) {
        std::erase_if(faces[i], [&](const Face& face) { return !filter.mayHold(0 - face.outline); });
    });

    std::vector<Face> likely;
    for (const std::vector<Face>& some : faces) likely.insert(likely.end(), some.begin(), some.end());
    std::ranges::sort(likely, {}, &Face::outline);
    Ranges twins;
    for (const Face& face : likely) {
        if (std::ranges::binary_search(likely, 0 - face.outline, {}, &Face::outline)) twins.push_back(face.triangles);
    }
    return merged(std::move(twins));
}

}  // namespace diptych
