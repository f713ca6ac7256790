#pragma once

#include <cstdint>
#include <glm/glm.hpp>
#include <limits>
#include <numbers>

namespace diptych {

// GLSL's names, so that a formula or a shared struct reads the same in both languages.
using glm::dmat3, glm::dmat4, glm::dvec2, glm::dvec3, glm::dvec4;
using glm::ivec2, glm::ivec3, glm::ivec4, glm::uvec2, glm::uvec3, glm::uvec4;
using glm::mat3, glm::mat4, glm::vec2, glm::vec3, glm::vec4;
using uint = std::uint32_t;

constexpr double pi = std::numbers::pi;

template <class T>
constexpr T maxComponent(const glm::vec<3, T>& v) {
    return glm::max(v.x, glm::max(v.y, v.z));
}

template <class T>
constexpr T minComponent(const glm::vec<3, T>& v) {
    return glm::min(v.x, glm::min(v.y, v.z));
}

/// The index of the largest component.
template <class T>
constexpr int maxAxis(const glm::vec<3, T>& v) {
    if (v.x >= v.y && v.x >= v.z) return 0;
    return v.y >= v.z ? 1 : 2;
}

inline dvec3 transformPoint(const dmat4& matrix, const dvec3& point) {
    return {matrix * dvec4(point, 1)};
}

/// A unit vector at right angles to the unit vector `v`.
inline dvec3 anyPerpendicular(const dvec3& v) {
    return normalize(cross(v, glm::abs(v.y) < 0.9 ? dvec3(0, 1, 0) : dvec3(0, 0, 1)));
}

/// A run of consecutive elements.
struct Range {
    uint first = 0;
    uint count = 0;

    [[nodiscard]] uint end() const { return first + count; }
    auto operator<=>(const Range&) const = default;
};

/// An axis-aligned box; empty until something is added.
template <class T>
struct BasicBox {
    using Point = glm::vec<3, T>;

    Point low{std::numeric_limits<T>::max()};
    Point high{std::numeric_limits<T>::lowest()};

    void add(const Point& point) { add(BasicBox{point, point}); }
    void add(const BasicBox& box) {
        low = glm::min(low, box.low);
        high = glm::max(high, box.high);
    }
    [[nodiscard]] bool empty() const { return low.x > high.x; }
    [[nodiscard]] Point size() const { return empty() ? Point(0) : high - low; }
    [[nodiscard]] Point center() const { return empty() ? Point(0) : (low + high) / T(2); }
    [[nodiscard]] T radius() const { return length(size()) / 2; }
    [[nodiscard]] T halfArea() const { return dot(size(), Point(size().y, size().z, size().x)); }
    [[nodiscard]] T distanceTo(const Point& point) const { return distance(point, glm::clamp(point, low, high)); }
    [[nodiscard]] bool touches(const BasicBox& other) const {
        return all(lessThanEqual(max(low, other.low), min(high, other.high)));
    }
    [[nodiscard]] BasicBox padded(T margin) const { return {low - margin, high + margin}; }
    [[nodiscard]] Point corner(int index) const {
        return {(index & 1) != 0 ? high.x : low.x, (index & 2) != 0 ? high.y : low.y,
                (index & 4) != 0 ? high.z : low.z};
    }
    /// The box around this one after `matrix`.
    [[nodiscard]] BasicBox<double> transformed(const dmat4& matrix) const {
        BasicBox<double> result;
        for (int index = 0; index < 8 && !empty(); ++index) result.add(transformPoint(matrix, corner(index)));
        return result;
    }
    bool operator==(const BasicBox&) const = default;
};

using Box = BasicBox<float>;
using DBox = BasicBox<double>;

/// The point from which to measure what lies in `bounds`, so that floats hold it best. It is zero on any axis where
/// the bounds reach zero, since that is where fine parts of a large model tend to be.
inline dvec3 preciseOrigin(const DBox& bounds) {
    return mix(bounds.center(), dvec3(0), lessThanEqual(bounds.low * bounds.high, dvec3(0)));
}

}  // namespace diptych
