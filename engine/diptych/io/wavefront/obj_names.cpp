#include "diptych/io/wavefront/obj_names.hpp"

#include <unordered_set>
#include <utility>

namespace diptych {

ObjNames namesIn(const ObjFile& file) {
    ObjNames names;
    std::unordered_set<std::string> used;
    Mention material;
    const auto useMaterial = [&] {
        if (used.insert(material.text).second) names.materials.push_back(material);
    };
    for (const ObjBlock& block : file.blocks) {
        std::size_t passed = 0;
        for (const ObjState& state : block.states) {
            if (std::exchange(passed, state.firstElement) < state.firstElement) useMaterial();
            if (state.kind == ObjState::Kind::Material) material = {state.text, state.line};
            if (state.kind == ObjState::Kind::Library) names.libraries.push_back({state.text, state.line});
        }
        if (passed < block.elements.size()) useMaterial();
    }
    // With no elements, the vertices become points.
    if (names.materials.empty()) useMaterial();
    return names;
}

}  // namespace diptych
