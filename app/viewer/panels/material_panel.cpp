#include "diptych/core/overloaded.hpp"
#include "diptych/io/image/texture_file.hpp"
#include "viewer/panels/panels.hpp"
#include "viewer/ui/color_control.hpp"
#include "viewer/ui/widgets.hpp"

namespace diptych {
namespace {

Material& selectedMaterial(App& app) {
    std::vector<Material>& materials = app.workspace.scene().materials;
    app.material = std::min(app.material, materials.size() - 1);
    return materials[app.material];
}

const Material& originalMaterial(App& app) {
    const std::vector<Material>& materials = app.workspace.original().scene.materials;
    return app.material < materials.size() ? materials[app.material] : selectedMaterial(app);
}

void showPresets(Material& material) {
    std::vector<std::string_view> names;
    for (const Material& preset : materialPresets()) names.emplace_back(preset.name);
    constexpr std::array<std::string_view, 1> help{"Replaces all fields and maps with this preset's"};
    if (const auto clicked = ui::segments(names, names.size(), help, ImGui::GetContentRegionAvail().x))
        applyPreset(material, materialPresets()[*clicked]);
}

void browseForMap(App& app, MapSlot slot) {
    const Map& map = selectedMaterial(app).map(slot);
    const bool hasFile = map.texture && fs::path(map.texture->source).is_absolute();
    const fs::path beside = hasFile ? fs::path(map.texture->source) : fs::absolute(app.documents.paths().front());
    const auto use = [&app, slot](const fs::path& path) {
        app.attempt([&] {
            Material& material = selectedMaterial(app);
            material.map(slot).texture = loadTexture(path.string(), usualUse(slot));
            // A map multiplies its field, so it would not show under a zero.
            if (slot == MapSlot::Specular && material.specular == vec3(0)) material.specular = vec3(1);
            if (slot == MapSlot::Emission && material.emission == vec3(0)) material.emission = vec3(1);
            if (slot == MapSlot::Metallic && material.metallic == 0) material.metallic = 1;
        });
    };
    app.fileDialog.open({"Choose an image", beside.parent_path(), imageExtensions, false, use});
}

void showMap(App& app, MapSlot slot) {
    const std::string_view name = mapNames.at(static_cast<std::size_t>(slot));
    Map& map = selectedMaterial(app).map(slot);
    const std::string help = map.texture ? fmt::format("{}\n{} x {}. Click to choose another.", map.texture->source,
                                                       map.texture->image.width(), map.texture->image.height())
                                         : "Click to choose an image, or to relink one that is missing.";
    ui::row(ui::labelOf(name.substr(0, name.find('-'))), help, map, originalMaterial(app).map(slot), [&](Map& edited) {
        const float width = ImGui::CalcItemWidth() - (edited.texture ? em(1.7F) : 0);
        if (ui::namedButton(edited.texture ? fs::path(edited.texture->source).filename().string() : "none", width,
                            edited.texture ? colors::text : colors::faint)) {
            browseForMap(app, slot);
        }
        if (!edited.texture) return;
        ImGui::SameLine(0, em(0.2F));
        if (ImGui::Button("\xC3\x97", {em(1.5F), 0})) edited = {};
    });
}

/// One switch for all of the material's maps, since they are painted alike.
void showSharpness(App& app) {
    const auto isSharp = [](const Material& material) { return std::ranges::any_of(material.maps, &Map::sharp); };
    Material& material = selectedMaterial(app);
    if (std::ranges::none_of(material.maps, [](const Map& map) { return map.texture != nullptr; })) return;
    bool sharp = isSharp(material);
    ui::row("Sharp texels", "Close up, texels show as squares, as pixel art's should.", sharp,
            isSharp(originalMaterial(app)), [](bool& on) { ImGui::Checkbox("##on", &on); });
    if (sharp == isSharp(material)) return;
    for (Map& map : material.maps) map.sharp = sharp && map.texture;
}

/// For a guess that holds for many of a model's materials, as one about its exporter does.
void showReverseAll(App& app, const Object& owner, const std::string& what) {
    const std::vector<Guess>& guesses = owner.model->guesses;
    const auto count = std::ranges::count(guesses, what, &Guess::what);
    if (count < 2) return;
    ImGui::SameLine();
    const std::string label = fmt::format("Reverse in all {} materials", count);
    if (!ui::button(label.c_str(), "Takes the other reading wherever this was guessed")) return;
    app.attempt([&] {
        for (const Guess& guess : guesses) {
            if (guess.what == what)
                guess.reverse(app.workspace.scene().materials[owner.firstMaterial + guess.material]);
        }
    });
}

/// Those made for this material when its model was loaded.
void showGuesses(App& app) {
    const std::vector<Object>& objects = app.workspace.scene().objects;
    const auto owner = std::ranges::find_if(objects, [&](const Object& object) {
        return !object.oneMaterial && app.material >= object.firstMaterial &&
               app.material < object.firstMaterial + object.materialCount();
    });
    if (owner == objects.end()) return;
    int id = 0;
    for (const Guess& guess : owner->model->guesses) {
        if (owner->firstMaterial + guess.material != app.material) continue;
        if (id == 0) ui::heading("Guessed from the MTL file");
        ImGui::PushID(id++);
        ui::wrappedText(guess.what, colors::text);
        if (ui::button("Reverse", "Takes the other reading; Ctrl+Z takes it back"))
            app.attempt([&] { guess.reverse(selectedMaterial(app)); });
        showReverseAll(app, *owner, guess.what);
        ImGui::PopID();
    }
}

}  // namespace

void showMaterialChoice(App& app) {
    selectedMaterial(app);
    std::vector<std::string_view> names;
    for (const Material& material : app.workspace.scene().materials) names.emplace_back(material.name);
    const std::size_t before = app.material;
    ui::row("Editing", "The material that these controls edit. A click in the picture picks one too.", app.material,
            app.material, [&](std::size_t& index) { ui::choice(index, names); });
    if (app.material != before) app.selection.reset();
}

void showMaterialField(App& app, std::string_view name) {
    const MaterialField& field = *std::ranges::find(materialFields(), name, &MaterialField::name);
    Material& material = selectedMaterial(app);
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
}

void showMaterialPanel(App& app) {
    ImGui::Spacing();
    if (app.workspace.scene().materials.empty()) return ui::wrappedText("The scene has no materials.");
    showMaterialChoice(app);
    showPresets(selectedMaterial(app));
    ImGui::Spacing();
    for (const MaterialField& field : materialFields()) {
        showMaterialField(app, field.name);
        if (field.name != "ior") continue;
        std::array<std::string_view, namedIors.size()> names;
        std::ranges::transform(namedIors, names.begin(), &NamedIor::name);
        float& ior = selectedMaterial(app).ior;
        const auto current =
            static_cast<std::size_t>(std::ranges::find(namedIors, ior, &NamedIor::ior) - namedIors.begin());
        ImGui::PushID("named");
        if (const auto clicked =
                ui::segments(names, current, std::array{field.help}, ImGui::GetContentRegionAvail().x - em(1.2F)))
            ior = namedIors.at(*clicked).ior;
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
