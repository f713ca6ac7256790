#pragma once

#include <set>

#include "diptych/scene/scene.hpp"

namespace diptych {

/// What a scene shows, counted and measured; an object's copies each count.
struct SceneFacts {
    std::size_t triangles = 0;
    std::size_t lines = 0;
    std::size_t points = 0;
    std::size_t vertices = 0;
    std::size_t openEdges = 0;
    double area = 0;
    DBox bounds;
    std::vector<std::size_t> materials;  ///< Those in use.

    struct Part {
        std::string name;
        std::size_t triangles = 0;
    };
    std::vector<Part> parts;
    std::set<std::string> exporters;  ///< The programs that are known to have written its models.
    std::vector<Reference> libraries;
    std::vector<Reference> textures;

    /// The counts and measures as rows of a table for people.
    [[nodiscard]] std::vector<std::pair<std::string_view, std::string>> summary() const;
};

SceneFacts gatherFacts(const Scene& scene);

/// With a comma between thousands.
std::string grouped(std::size_t number);

}  // namespace diptych
