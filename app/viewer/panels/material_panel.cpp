#include "diptych/core/overloaded.hpp"
#include "viewer/document/file_actions.hpp"
#include "viewer/panels/panels.hpp"
#include "viewer/ui/color_control.hpp"
#include "viewer/ui/widgets.hpp"

namespace diptych {
namespace {

const Material& selectedMaterial(App& app) {
    const std::vector<Material>& materials = app.workspace.scene().materials;
    app.material = std::min(app.material, materials.size() - 1);
    return materials[app.material];
}

/// Lets `edit(material)` change the selected one.
template <class Edit>
void editMaterial(App& app, const Edit& edit) {
    Material material = selectedMaterial(app);
    edit(material);
    if (material != selectedMaterial(app)) changeMaterial(app.workspace, app.material, material);
}

const Material& originalMaterial(App& app) {
    const std::vector<Material>& materials = app.workspace.original().scene.materials;
    return app.material < materials.size() ? materials[app.material] : selectedMaterial(app);
}

void showPresets(App& app) {
    std::vector<std::string_view> names;
    for (const Material& preset : materialPresets()) names.emplace_back(preset.name);
    constexpr std::array<std::string_view, 1> help{"Replaces all fields and maps with this preset's"};
    if (const auto clicked = ui::segments(names, names.size(), help, ImGui::GetContentRegionAvail().x))
        editMaterial(app, [&](Material& material) { applyPreset(material, materialPresets()[*clicked]); });
}

std::string helpFor(const Map& map, const MissingMap* missing) {
    if (missing != nullptr) return missing->problem + "\nClick to choose another.";
    if (!map.texture) return "Click to choose an image, or to relink one that is missing.";
    return fmt::format("{}\n{} x {}. Click to choose another.", map.texture->source, map.texture->image.width(),
                       map.texture->image.height());
}

void showMap(App& app, MapSlot slot) {
    const Map& map = selectedMaterial(app).map(slot);
    const Map& original = originalMaterial(app).map(slot);
    const MissingMap* const missing = missingMap(app.workspace.scene(), app.material, slot);
    const fs::path source = map.texture ? map.texture->source : missing != nullptr ? missing->source : "";
    const std::string help = helpFor(map, missing);
    ui::beginRow(ui::labelOf(nameOf(slot).substr(0, nameOf(slot).find('-'))), help);
    const ImU32 color = map.texture ? colors::text : missing != nullptr ? colors::error : colors::faint;
    const float width = ImGui::CalcItemWidth() - (source.empty() ? 0 : em(1.7F));
    if (ui::namedButton(source.empty() ? "none" : source.filename().string(), width, color)) browseForMap(app, slot);
    if (!source.empty()) {
        ImGui::SameLine(0, em(0.2F));
        if (ImGui::Button("\xC3\x97", {em(1.5F), 0})) removeMap(app.workspace, app.material, slot);
    }
    if (ui::endRow(help, map != original)) editMaterial(app, [&](Material& edited) { edited.map(slot) = original; });
}

/// One switch for all of the material's maps, since they are painted alike.
void showSharpness(App& app) {
    const auto isSharp = [](const Material& material) { return std::ranges::any_of(material.maps, &Map::sharp); };
    const Material& material = selectedMaterial(app);
    if (std::ranges::none_of(material.maps, [](const Map& map) { return map.texture != nullptr; })) return;
    bool sharp = isSharp(material);
    ui::row("Sharp texels", "Close up, texels show as squares, as pixel art's should.", sharp,
            isSharp(originalMaterial(app)), [](bool& on) { ImGui::Checkbox("##on", &on); });
    if (sharp == isSharp(material)) return;
    editMaterial(app, [&](Material& edited) {
        for (Map& map : edited.maps) map.sharp = sharp && map.texture;
    });
}

/// Null unless the selected material is a model's.
const Object* ownerOfMaterial(const App& app) {
    const Scene& scene = app.workspace.scene();
    const std::optional<std::size_t> object = app.workspace.patcher().nameOf(scene, app.material).object;
    return object ? &scene.objects[*object] : nullptr;
}

/// Those made for the selected material when its model was loaded, each with the number of materials that share it.
std::vector<std::pair<const Guess*, std::size_t>> guessesFor(const App& app) {
    std::vector<std::pair<const Guess*, std::size_t>> own;
    const Object* const owner = ownerOfMaterial(app);
    if (owner == nullptr) return own;
    const std::vector<Guess>& all = owner->model->guesses;
    for (const Guess& guess : all) {
        if (owner->firstMaterial + guess.material == app.material)
            own.emplace_back(&guess, std::ranges::count(all, guess.what, &Guess::what));
    }
    return own;
}

/// For a guess that holds for many of a model's materials, as one about its exporter does.
void reverseAll(App& app, const std::string& what) {
    const Object& owner = *ownerOfMaterial(app);
    for (const Guess& guess : owner.model->guesses) {
        if (guess.what != what) continue;
        Material material = app.workspace.scene().materials[owner.firstMaterial + guess.material];
        guess.reverse(material);
        changeMaterial(app.workspace, owner.firstMaterial + guess.material, material);
    }
}

void showGuess(App& app, const Guess& guess, std::size_t sharers) {
    ui::wrappedText(guess.what, colors::text);
    if (ui::button("Reverse", "Takes the other reading; Ctrl+Z takes it back"))
        app.attempt([&] { editMaterial(app, guess.reverse); });
    if (sharers < 2) return;
    ImGui::SameLine();
    const std::string label = fmt::format("Reverse in all {} materials", sharers);
    if (ui::button(label.c_str(), "Takes the other reading wherever this was guessed"))
        app.attempt([&] { reverseAll(app, guess.what); });
}

void showGuesses(App& app) {
    const auto& guesses =
        app.memos.guesses.get({app.workspace.filesRevision(), app.material}, [&] { return guessesFor(app); });
    if (!guesses.empty()) ui::heading("Guessed from the MTL file");
    for (int id = 0; const auto& [guess, sharers] : guesses) {
        ImGui::PushID(id++);
        showGuess(app, *guess, sharers);
        ImGui::PopID();
    }
}

}  // namespace

void showMaterialChoice(App& app) {
    selectedMaterial(app);
    const std::vector<std::string_view>& names = app.memos.materialNames.get(app.workspace.filesRevision(), [&] {
        // The original's, since an edit may move the others' text.
        std::vector<std::string_view> all;
        for (const Material& material : app.workspace.original().scene.materials) all.emplace_back(material.name);
        return all;
    });
    const std::size_t before = app.material;
    ui::row("Editing", "The material that these controls edit. A click in the picture picks one too.", app.material,
            app.material, [&](std::size_t& index) { ui::choice(index, names); });
    if (app.material != before) app.selection.reset();
}

void showMaterialField(App& app, std::string_view name) {
    const MaterialField& field = *std::ranges::find(materialFields(), name, &MaterialField::name);
    Material material = selectedMaterial(app);
    const auto slider = [&](float& value) { ui::slider(value, field.low, field.high, field.sliderHigh); };
    const auto control = Overloaded{[&](vec3& color) { ui::color(color, field.high, field.sliderHigh); }, slider,
                                    [](bool& on) { ImGui::Checkbox("##on", &on); },
                                    // It shows the value in effect, and is given once it is moved.
                                    [&](std::optional<float>& value) {
                                        const float inEffect = name == "shininess" ? material.effectiveShininess()
                                                                                   : material.effectiveRoughness();
                                        float edited = inEffect;
                                        slider(edited);
                                        if (edited != inEffect) value = edited;
                                    }};
    const std::string label = name == "ior" ? "Refractive index" : ui::labelOf(name);
    std::visit(
        [&](auto member) { ui::row(label, field.help, material.*member, originalMaterial(app).*member, control); },
        field.member);
    editMaterial(app, [&](Material& edited) { edited = material; });
}

void showMaterialPanel(App& app) {
    ImGui::Spacing();
    if (app.workspace.scene().materials.empty()) return ui::wrappedText("The scene has no materials.");
    showMaterialChoice(app);
    showPresets(app);
    ImGui::Spacing();
    for (const MaterialField& field : materialFields()) {
        showMaterialField(app, field.name);
        if (field.name != "ior") continue;
        std::array<std::string_view, namedIors.size()> names;
        std::ranges::transform(namedIors, names.begin(), &NamedIor::name);
        const float ior = selectedMaterial(app).ior;
        const auto current =
            static_cast<std::size_t>(std::ranges::find(namedIors, ior, &NamedIor::ior) - namedIors.begin());
        ImGui::PushID("named");
        if (const auto clicked =
                ui::segments(names, current, std::array{field.help}, ImGui::GetContentRegionAvail().x - em(1.2F)))
            editMaterial(app, [&](Material& material) { material.ior = namedIors.at(*clicked).ior; });
        ImGui::PopID();
    }
    ui::heading("Maps");
    ImGui::PushID("maps");
    for (std::size_t slot = 0; slot < mapNames.size(); ++slot) showMap(app, static_cast<MapSlot>(slot));
    showSharpness(app);
    ImGui::PopID();
    showGuesses(app);
}

}  // namespace diptych
