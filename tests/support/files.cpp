#include "support/files.hpp"

#include <cmath>

#include "diptych/core/limits.hpp"
#include "diptych/geometry/normals.hpp"
#include "diptych/io/image/image_file.hpp"

namespace diptych::test {

fs::path sourcePath(const fs::path& relative) {
    return DIPTYCH_SOURCE_DIR / relative;
}

Folder::Folder() {
    do {
        path_ = fs::canonical(fs::temp_directory_path()) / fmt::format("diptych-test-{:x}", std::random_device()());
    } while (!fs::create_directory(path_));
}

Folder::~Folder() {
    std::error_code ignored;
    fs::remove_all(path_, ignored);
}

fs::path Folder::write(const fs::path& name, std::string_view bytes) const {
    fs::create_directories((path_ / name).parent_path());
    writeFile(path_ / name, bytes);
    return path_ / name;
}

fs::path Folder::write(const fs::path& name, const Image8& image) const {
    fs::create_directories((path_ / name).parent_path());
    writeImage(path_ / name, image, true);
    return path_ / name;
}

std::string contentsOf(const fs::path& path) {
    return readFile(path, limits::textBytes);
}

std::shared_ptr<const Model> modelFrom(std::string_view obj, std::string_view mtl) {
    const Folder folder;
    if (!mtl.empty()) folder.write("model.mtl", mtl);
    const std::string library = mtl.empty() ? "" : "mtllib model.mtl\n";
    return openDocument(folder.write("model.obj", library + std::string(obj))).scene.objects.front().model;
}

std::string errorOf(const std::function<void()>& work) {
    try {
        work();
    } catch (const Error& error) {
        return error.what();
    }
    return "";
}

Image8 paint(ivec2 size, const std::function<Rgba8(int, int)>& colorAt) {
    Image8 image(size);
    for (int y = 0; y < size.y; ++y) {
        for (int x = 0; x < size.x; ++x) image.at(x, y) = colorAt(x, y);
    }
    return image;
}

double surfaceArea(const Mesh& mesh) {
    double area = 0;
    for (std::size_t triangle = 0; triangle < mesh.triangles.size(); ++triangle) {
        area += length(mesh.areaNormal(triangle)) / 2;
    }
    return area;
}

std::shared_ptr<Model> bumpyBall(int detail) {
    Mesh mesh = makeShape(Shape::Sphere, detail);
    mesh.bounds = {};
    for (Vertex& vertex : mesh.vertices) {
        const vec3 waves = sin(vertex.position * vec3(7, 5, 6));
        vertex.position *= 1 + 0.08F * waves.x * waves.y + 0.04F * waves.z;
        mesh.bounds.add(vertex.position);
    }
    return std::make_shared<Model>(Model{
        .path = "ball.obj", .mesh = std::make_shared<Mesh>(withSmoothNormals(mesh, 180)), .materials = {Material()}});
}

dvec3 Random::direction() {
    const double z = between(-1, 1);
    const double angle = between(0, 2 * pi);
    return {std::sqrt(1 - z * z) * dvec2(std::cos(angle), std::sin(angle)), z};
}

}  // namespace diptych::test
