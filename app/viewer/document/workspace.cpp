#include "viewer/document/workspace.hpp"

#include <atomic>

#include "diptych/settings/values.hpp"

namespace diptych {
namespace {

constexpr std::size_t mostSteps = 500;

Revision newRevision() {
    static std::atomic<Revision> last = 0;
    return ++last;
}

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

Edits editsOf(Scene scene, const Settings& settings) {
    Edits edits{std::move(scene), usualPanes(settings)};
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
bool differ(const PaneSettings& a, const PaneSettings& b, bool onlyLasting) {
    if (a == b) return false;
    for (std::size_t pane = 0; pane < paneCount; ++pane) {
        Settings other = b.at(pane);
        copyViewpoint(a.at(pane), other);
        for (const Setting& setting : settingTable()) {
            const bool isPassing =
                setting.name == "renderer" || setting.name == "projection" || setting.group->title == "Guides";
            if (!(onlyLasting && isPassing) && !sameSetting(setting, a.at(pane), other)) return true;
        }
    }
    return false;
}

}  // namespace

void copyViewpoint(const Settings& from, Settings& to) {
    for (const char* name : {"camera-position", "camera-target", "azimuth", "elevation", "inside", "ortho-height"}) {
        copySetting(findSetting(name), from, to);
    }
}

void SavedPanes::putInto(Document& document) const {
    document.settings = settings;
    document.scene.annotations.panes = differences;
}

Workspace::Workspace(Document document)
    : current_(editsOf(std::move(document.scene), document.settings)),
      original_(std::make_shared<Edits>(current_)),
      patcher_(current_.scene),
      documentSettings_(document.settings),
      sceneRevision_(newRevision()),
      filesRevision_(sceneRevision_) {
    restartPanes();
}

void Workspace::restartPanes() {
    original_->panes = current_.panes;
    for (Step& mark : marks_) mark.panes = current_.panes;
}

SavedPanes Workspace::panesToSave(std::optional<std::size_t> pane) const {
    const PaneSettings& saved = since(Saved).panes;
    const std::size_t main = pane.value_or(paneShowing(documentSettings_, saved));
    SavedPanes result{current_.panes.at(main)};
    for (const Setting& setting : settingTable()) {
        if (!pane && setting.group->scope == Scope::Pane && sameSetting(setting, result.settings, saved.at(main)))
            copySetting(setting, documentSettings_, result.settings);
    }
    const PaneSettings usual = usualPanes(result.settings);
    const std::set<std::string>& keptKeys = current_.scene.annotations.keys;
    for (std::size_t index = 0; index < paneCount; ++index) {
        const Settings& own = current_.panes.at(index);
        const std::string name(paneNames.at(index));
        const std::string place = memberPath("panes", name);
        if (keptKeys.contains(place)) result.differences[name];
        for (const Setting& setting : settingTable()) {
            if (setting.group->scope != Scope::Pane) continue;
            if (!sameSetting(setting, own, usual.at(index)) || keptKeys.contains(memberPath(place, setting.name)))
                result.differences[name].add(setting.name, formatSetting(setting, own));
        }
    }
    return result;
}

Document Workspace::documentToSave(std::optional<std::size_t> pane) const {
    Document result{current_.scene};
    panesToSave(pane).putInto(result);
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

void Workspace::change(const ScenePatch& patch) {
    const ScenePatch before = patcher_.apply(current_.scene, patch);
    if (before.empty()) return;
    sceneRevision_ = newRevision();
    for (Step& mark : marks_) mark.scene.track(before, patch);
}

Workspace::Step Workspace::take(Mark mark) {
    return std::exchange(marks_.at(mark), {{}, current_.panes});
}

void Workspace::commit() {
    if (since(Committed).scene.empty() && !differ(current_.panes, since(Committed).panes, false)) return;
    if (past_.size() == mostSteps) past_.pop_front();
    past_.push_back(take(Committed));
    undrawnSteps_ = std::min(undrawnSteps_ + 1, past_.size());
    future_.clear();
}

void Workspace::restore(std::deque<Step>& from, std::deque<Step>& to) {
    commit();
    if (from.empty()) return;
    Step& step = from.back();
    for (Settings& pane : step.panes) copyViewpoint(current_.panes.front(), pane);
    current_.panes = step.panes;
    change(step.scene);
    from.pop_back();
    to.push_back(take(Committed));
    undrawnSteps_ = 0;
}

template <class Self, class Visit>
void Workspace::forEachPastMaterial(Self& self, const Visit& visit) {
    const auto visitStep = [&](auto& step) {
        for (auto& [name, edit] : step.scene.materials) visit(edit);
    };
    std::ranges::for_each(self.marks_, visitStep);
    std::ranges::for_each(self.past_, visitStep);
    std::ranges::for_each(self.future_, visitStep);
}

std::function<Workspace::Reloaded(Progress&)> Workspace::reloader() const {
    SceneFiles wanted;
    wanted.request(current_.scene);
    forEachPastMaterial(*this, [&](const MaterialEdit& edit) { requestMaps(edit, wanted.textures); });
    return [wanted, original = original_](Progress& progress) {
        Reloaded reloaded{wanted};
        reloaded.files.request(original->scene);
        try {
            reloaded.files.load(progress);
        } catch (const Cancelled&) {
            throw;
        } catch (const Error& error) {
            throw Error("a file has changed, and was not reloaded: {}", error.what());
        }
        reloaded.original = std::make_shared<Edits>(Edits{withFiles(original->scene, reloaded.files)});
        return reloaded;
    };
}

void Workspace::reload(Reloaded reloaded, const std::function<void(const Edits&)>& check) {
    Edits next{withFiles(current_.scene, reloaded.files), current_.panes};
    check(next);
    patcher_ = ScenePatcher(next.scene);
    current_ = std::move(next);
    reloaded.original->panes = original_->panes;
    original_ = std::move(reloaded.original);
    forEachPastMaterial(*this, [&](MaterialEdit& edit) { relinkMaps(edit, reloaded.files.textures); });
    sceneRevision_ = filesRevision_ = newRevision();
    markDrawn();
}

bool Workspace::hasUnsavedEdits() const {
    return hasUnsavedSceneEdits() || differ(current_.panes, since(Saved).panes, true);
}

bool Workspace::hasEditsSince(const EditStamp& earlier) const {
    return sceneRevision_ != earlier.scene || differ(current_.panes, earlier.panes, true);
}

void Workspace::markSaved(const Settings& documentSettings) {
    take(Saved);
    isNowhereSaved_ = false;
    documentSettings_ = documentSettings;
}

void Workspace::markDrawn() {
    take(Drawn);
    undrawnSteps_ = 0;
}

bool Workspace::takeBackUndrawn() {
    const Step step = take(Drawn);
    if (step.scene.empty() && step.panes == current_.panes) return false;
    current_.panes = step.panes;
    change(step.scene);
    // Otherwise undoing would bring the failure back.
    if (undrawnSteps_ > 0) take(Committed);
    past_.resize(past_.size() - undrawnSteps_);
    markDrawn();
    return true;
}

ScenePatch Workspace::takeNews() {
    ScenePatch news = take(Reported).scene;
    patcher_.fill(current_.scene, news);
    return news;
}

}  // namespace diptych
