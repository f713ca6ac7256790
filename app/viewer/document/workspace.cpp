#include "viewer/document/workspace.hpp"

#include "diptych/settings/values.hpp"

namespace diptych {
namespace {

constexpr std::size_t mostSteps = 500;

using PaneSettings = std::array<Settings, paneCount>;

PaneSettings usualPanes(const Settings& given) {
    PaneSettings panes;
    panes.fill(given);
    for (Settings& pane : panes) pane.renderer = RendererKind::Raster;
    const RendererKind usual = given.shading == Shading::Pbr ? RendererKind::Path : RendererKind::Whitted;
    panes[tracedPane].renderer = given.renderer == RendererKind::Raster ? usual : given.renderer;
    for (std::size_t pane = firstShadingPane;
         const Shading shading : {Shading::Flat, Shading::Gouraud, Shading::Phong, Shading::Blinn})
        panes.at(pane++).shading = shading;
    return panes;
}

Edits editsOf(const Document& document) {
    Edits edits{document.scene, usualPanes(document.settings)};
    for (const auto& [name, own] : std::exchange(edits.scene.annotations.panes, {}))
        own.applyTo(edits.panes.at(static_cast<std::size_t>(std::ranges::find(paneNames, name) - paneNames.begin())));
    return edits;
}

/// The one that has just these settings, or else the one with their kind of renderer.
std::size_t paneShowing(const Settings& settings, const PaneSettings& panes) {
    for (const std::size_t pane : {rasterPane, tracedPane}) {
        Settings own = settings;
        copyScope(Scope::Pane, panes.at(pane), own);
        if (own == settings) return pane;
    }
    return settings.renderer == RendererKind::Raster ? rasterPane : tracedPane;
}

/// With `onlyLasting`, what is a way of looking rather than work to keep does not count either.
bool differ(const Edits& a, const Edits& b, bool onlyLasting) {
    for (std::size_t pane = 0; pane < paneCount; ++pane) {
        Settings other = b.panes.at(pane);
        copyViewpoint(a.panes.at(pane), other);
        for (const Setting& setting : settingTable()) {
            const bool isPassing =
                setting.name == "renderer" || setting.name == "projection" || setting.group->title == "Guides";
            if (!(onlyLasting && isPassing) && !sameSetting(setting, a.panes.at(pane), other)) return true;
        }
    }
    return a.scene != b.scene;
}

}  // namespace

void copyViewpoint(const Settings& from, Settings& to) {
    for (const char* name : {"camera-position", "camera-target", "azimuth", "elevation", "inside", "ortho-height"}) {
        copySetting(findSetting(name), from, to);
    }
}

Workspace::Workspace(const Document& document)
    : current_(editsOf(document)),
      committed_(current_),
      original_(current_),
      saved_(current_),
      documentSettings_(document.settings) {}

Document Workspace::documentToSave(std::optional<std::size_t> pane) const {
    const std::size_t main = pane.value_or(paneShowing(documentSettings_, saved_.panes));
    Document result = document(main);
    for (const Setting& setting : settingTable()) {
        if (!pane && setting.group->scope == Scope::Pane &&
            sameSetting(setting, result.settings, saved_.panes.at(main)))
            copySetting(setting, documentSettings_, result.settings);
    }
    const PaneSettings usual = usualPanes(result.settings);
    for (std::size_t index = 0; index < paneCount; ++index) {
        const Settings& own = current_.panes.at(index);
        for (const Setting& setting : settingTable()) {
            if (setting.group->scope == Scope::Pane && !sameSetting(setting, own, usual.at(index)))
                result.scene.annotations.panes[std::string(paneNames.at(index))].add(setting.name,
                                                                                     formatSetting(setting, own));
        }
    }
    return result;
}

void Workspace::change(std::size_t pane, const Settings& settings, bool linked) {
    const Settings before = std::exchange(current_.panes.at(pane), settings);
    for (const Setting& setting : settingTable()) {
        if (sameSetting(setting, before, settings)) continue;
        for (std::size_t index = 0; index < paneCount; ++index) {
            const bool isAmongFour = index >= firstShadingPane || pane >= firstShadingPane;
            const bool isOwn = setting.group->scope == Scope::Pane &&
                               (!linked || setting.name == "renderer" || (setting.name == "shading" && isAmongFour));
            if (isOwn && index != pane) continue;
            Settings& other = current_.panes.at(index);
            copySetting(setting, settings, other);
            // The path tracer has no classic shading, so the choice of one would not show there.
            if (setting.name == "shading" && other.shading != Shading::Pbr && other.renderer == RendererKind::Path) {
                other.renderer = RendererKind::Whitted;
            }
        }
    }
}

void Workspace::commit() {
    if (!differ(current_, committed_, false)) return;
    if (past_.size() == mostSteps) past_.erase(past_.begin());
    past_.push_back(std::exchange(committed_, current_));
    future_.clear();
}

void Workspace::restore(std::vector<Edits>& from, std::vector<Edits>& to) {
    commit();
    if (from.empty()) return;
    const Settings viewpoint = current_.panes.front();
    to.push_back(std::exchange(current_, std::move(from.back())));
    from.pop_back();
    for (Settings& pane : current_.panes) copyViewpoint(viewpoint, pane);
    committed_ = current_;
}

void Workspace::undo() {
    restore(past_, future_);
}

void Workspace::redo() {
    restore(future_, past_);
}

template <class Self, class Visit>
void Workspace::forEachState(Self& self, const Visit& visit) {
    for (auto* state : {&self.current_, &self.committed_, &self.saved_, &self.original_}) visit(*state);
    for (auto* history : {&self.past_, &self.future_}) std::ranges::for_each(*history, visit);
}

std::vector<Scene> Workspace::scenes() const {
    std::vector<Scene> all;
    forEachState(*this, [&](const Edits& state) { all.push_back(state.scene); });
    return all;
}

void Workspace::replaceScenes(std::span<const Scene> scenes) {
    auto next = scenes.begin();
    forEachState(*this, [&](Edits& state) { state.scene = *next++; });
}

bool Workspace::hasUnsavedEdits() const {
    return hasEditsSince(saved_);
}

bool Workspace::hasEditsSince(const Edits& earlier) const {
    return differ(current_, earlier, true);
}

void Workspace::markSaved(const Settings& documentSettings) {
    saved_ = current_;
    documentSettings_ = documentSettings;
}

}  // namespace diptych
