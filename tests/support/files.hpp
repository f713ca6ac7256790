#pragma once

#include <ostream>
#include <random>

#include "diptych/core/error.hpp"
#include "diptych/io/document/document.hpp"
#include "diptych/io/files/files.hpp"

namespace glm {

/// For GoogleTest's messages.
template <int N, class T>
std::ostream& operator<<(std::ostream& out, const vec<N, T>& v) {
    for (int i = 0; i < N; ++i) out << (i == 0 ? "(" : ", ") << +v[i];
    return out << ")";
}

}  // namespace glm

namespace diptych::test {

fs::path sourcePath(const fs::path& relative);

/// An empty folder that goes when this does.
class Folder {
public:
    Folder();
    Folder(const Folder&) = delete;
    Folder& operator=(const Folder&) = delete;
    ~Folder();

    [[nodiscard]] const fs::path& path() const { return path_; }
    fs::path operator/(const fs::path& name) const { return path_ / name; }
    /// Each returns the file's path, and makes any folders in it.
    fs::path write(const fs::path& name, std::string_view bytes) const;
    fs::path write(const fs::path& name, const Image8& image) const;

private:
    fs::path path_;
};

std::string contentsOf(const fs::path& path);

std::shared_ptr<const Model> modelFrom(std::string_view obj, std::string_view mtl = {});

/// The message of the `Error` that `work` throws; empty if it throws none.
std::string errorOf(const std::function<void()>& work);

Image8 paint(ivec2 size, const std::function<Rgba8(int, int)>& colorAt);

/// From -1 to 1 in X and Y, facing +Z, with texture coordinates.
constexpr std::string_view squareObj =
    "v -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\nf 1/1 2/2 3/3 4/4\n";

double surfaceArea(const Mesh& mesh);

/// A closed ball of about radius 1, with bumps, and `32 * detail * detail * 2` triangles or a few less.
std::shared_ptr<Model> bumpyBall(int detail);

class Random {
public:
    explicit Random(unsigned seed) : engine_(seed) {}

    double between(double low, double high) {
        return glm::mix(low, high, static_cast<double>(engine_()) / 4294967296.0);
    }
    std::size_t below(std::size_t count) { return engine_() % count; }
    dvec3 point(double low, double high) { return dvec3{between(low, high), between(low, high), between(low, high)}; }
    dvec3 direction();

private:
    std::mt19937 engine_;
};

}  // namespace diptych::test

/// For glm's vectors.
#define EXPECT_CLOSE(got, want, tolerance)                                 \
    EXPECT_LE(glm::distance(glm::dvec3(got), glm::dvec3(want)), tolerance) \
        << glm::dvec3(got) << " is not " << glm::dvec3(want)
