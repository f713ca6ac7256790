#include "viewer/app.hpp"

#include <new>

#include "common/terminal.hpp"

namespace diptych {

void App::recordMaterial(const std::function<void()>& controls) {
    std::vector<Material>& materials = workspace.scene().materials;
    const std::size_t index = material;
    if (index >= materials.size()) return controls();
    const Material before = materials[index];
    controls();
    if (materials[index] != before) changeMaterial(workspace, index, std::exchange(materials[index], before));
}

bool App::attempt(const std::function<void()>& work) {
    try {
        work();
        return true;
    } catch (const std::bad_alloc&) {
        notice = {"There is not enough memory for that.", true};
    } catch (const std::runtime_error& error) {
        notice = {error.what(), true};
    }
    printWarning(notice.text);
    return false;
}

}  // namespace diptych
