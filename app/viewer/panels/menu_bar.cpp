#include "diptych/core/unicode.hpp"
#include "viewer/actions.hpp"
#include "viewer/document/file_actions.hpp"
#include "viewer/panels/panels.hpp"
#include "viewer/ui/widgets.hpp"

namespace diptych {
namespace {

void showFileLists(App& app) {
    if (ImGui::BeginMenu("Open recent")) {
        const std::vector<fs::path> files = recentFiles();
        if (files.empty()) ui::text("Nothing yet", colors::faint);
        for (int id = 0; const fs::path& file : files) {
            const std::string name = validUtf8(file.string());
            ImGui::Dummy({ImGui::CalcTextSize(name.c_str()).x, 0});
            if (ui::listItem(name, false, id++)) openFiles(app, {file});
        }
        ImGui::EndMenu();
    }
    if (ImGui::BeginMenu("Open a demo")) {
        for (const std::string_view name : demoNames()) {
            if (ImGui::MenuItem(ui::labelOf(name).c_str())) openFiles(app, {name});
        }
        ImGui::EndMenu();
    }
}

void showMenu(App& app, Menu menu, const char* title) {
    ImGui::PushStyleColor(ImGuiCol_Button, 0U);
    if (ImGui::Button(title)) ImGui::OpenPopup(title);
    ImGui::PopStyleColor();
    ImGui::SetNextWindowPos({ImGui::GetItemRectMin().x, ImGui::GetItemRectMax().y + 2});
    ImGui::SameLine(0, 0);
    if (!ImGui::BeginPopup(title)) return;
    ui::closeOnEscape();
    for (const Action& action : actions()) {
        if (action.menu != menu) continue;
        if (action.startsGroup) ImGui::Separator();
        if (ImGui::MenuItem(action.label, action.shortcut, action.isOn != nullptr && action.isOn(app),
                            action.isPossible == nullptr || action.isPossible(app)))
            app.attempt([&] { action.run(app); });
        if (action.run == browseToOpen) showFileLists(app);
    }
    ImGui::EndPopup();
}

}  // namespace

void showMenuBar(App& app) {
    for (int menu = 0; const char* title : {"File", "Edit", "View", "Camera", "Help"})
        showMenu(app, static_cast<Menu>(menu++), title);

    ImGui::SameLine(0, em(1.5F));
    if (const auto clicked = ui::segments(layoutNames, static_cast<std::size_t>(app.layout)))
        setLayout(app, static_cast<Layout>(*clicked));

    const std::string driver = app.driver.isSoftware
                                   ? "Software driver: expect it to be slow"
                                   : app.driver.renderer.substr(0, app.driver.renderer.find_first_of("/("));
    const float left = ImGui::GetWindowWidth() - ImGui::CalcTextSize(driver.c_str()).x - em(0.8F);
    if (left < ImGui::GetItemRectMax().x + em(1)) return;
    ImGui::SameLine(left);
    ui::text(driver, app.driver.isSoftware ? colors::warning : colors::faint);
    ui::tooltip(app.driver.renderer + ", OpenGL " + app.driver.version);
}

}  // namespace diptych
