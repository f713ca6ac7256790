#include "diptych/core/strings.hpp"
#include "diptych/io/document/document.hpp"
#include "diptych/io/document/material_edit.hpp"

namespace diptych {
namespace {

/// Among more names, the search for the nearest would take longer than its hint is worth.
constexpr std::size_t mostNamesSearched = 1000;
constexpr std::size_t mostLostListed = 20;

/// `known` are what the model has of that kind.
template <class Entry, class Item, class NameOf>
void noteLost(const Model& model, std::string_view kind, const std::map<std::string, Entry>& lost,
              const std::vector<Item>& known, NameOf nameOf, Report& report) {
    std::vector<std::string_view> names;
    if (!lost.empty() && known.size() <= mostNamesSearched) {
        for (const Item& item : known) names.emplace_back(std::invoke(nameOf, item));
    }
    for (std::size_t listed = 0; const auto& [name, entry] : lost) {
        if (listed++ == mostLostListed) {
            return report.add(
                {fmt::format("it lacks {} more {}s that the scene names", lost.size() - mostLostListed, kind),
                 model.path.string()});
        }
        const std::string hint = names.empty() ? "" : "; the nearest is " + quote(nearestWord(name, names));
        report.add({fmt::format("it has no {} {}, so the scene's entry for that is kept but not applied{}", kind,
                                quote(name), hint),
                    model.path.string()});
    }
}

}  // namespace

std::vector<Note> documentNotes(const Scene& scene) {
    Report own;
    for (const Object& object : scene.objects) {
        if (!object.model) continue;
        const Model& model = *object.model;
        noteLost(model, "part", object.lostParts, model.mesh->parts, std::identity(), own);
        noteLost(model, "material", object.lostMaterials, model.materials, &Material::name, own);
    }
    for (const auto& [index, annotation] : scene.annotations.materials) {
        for (const auto& [slot, missing] : annotation.missingMaps) {
            if (index >= scene.materials.size() || scene.materials[index].has(slot)) continue;
            // The problem starts with the file's name, which a note has apart.
            std::string_view problem = missing.problem;
            if (problem.starts_with(missing.source + ": ")) problem.remove_prefix(missing.source.size() + 2);
            own.add({fmt::format("the {} of {} is kept but not applied: {}", nameOf(slot),
                                 quote(scene.materials[index].name), problem),
                     missing.source});
        }
    }
    std::vector<Note> notes = own.notes();
    for (const Model* model : scene.models()) std::ranges::copy(model->report.notes(), std::back_inserter(notes));
    return notes;
}

std::vector<Note> documentNotes(const Document& document) {
    return documentNotes(document.scene);
}

}  // namespace diptych
