#include "viewer/canvas/panes.hpp"

namespace diptych {
namespace {

/// What the tracers may add to one frame of the interface, besides showing their pictures.
constexpr double tracingMilliseconds = 26;
/// Figures are measured this often while pictures change.
constexpr double measuringInterval = 1500;

}  // namespace

void Panes::place(std::vector<Place> places, float pixelScale) {
    places_ = std::move(places);
    pixelScale_ = pixelScale;
}

void Panes::clear() {
    views_ = {};
    figures_.reset();
    measurer_.reset();
}

const Place& Panes::placeOf(std::size_t pane) const {
    const auto found = std::ranges::find(places_, pane, &Place::pane);
    return found != places_.end() ? *found : places_.front();
}

ivec2 Panes::pixelAt(const Place& place, vec2 point) const {
    const ivec2 fromTop = clamp(ivec2((point - place.picture.low) * pixelScale_), ivec2(0), pixelSize(place) - 1);
    return {fromTop.x, pixelSize(place).y - 1 - fromTop.y};
}

View* Panes::view(std::size_t pane) const {
    View* const view = views_.at(pane).get();
    return view != nullptr && view->status().hasPicture ? view : nullptr;
}

void Panes::update(const Edits& edits, bool isMoving) {
    renderer_.setScene(edits.scene, edits.panes.front());
    double tracers = 0;
    for (const Place& place : places_) {
        std::unique_ptr<View>& view = views_.at(place.pane);
        if (!view) view = std::make_unique<View>(renderer_);
        const Settings& settings = edits.panes.at(place.pane);
        view->set(settings, {pixelSize(place)}, isMoving ? Pace::Moving : Pace::Live);
        if (settings.renderer != RendererKind::Raster && !view->status().isFinished) ++tracers;
    }
    for (const Place& place : places_) views_.at(place.pane)->advance(tracingMilliseconds / std::max(tracers, 1.0));
    // Not before there are pictures, for which it would compete.
    if (std::ranges::all_of(places_, [&](const Place& place) { return view(place.pane) != nullptr; })) {
        isSimplifying_ = renderer_.prepareForMotion(false);
    }
    updateFigures(isMoving);
}

std::optional<std::array<unsigned, 2>> Panes::comparedSerials() const {
    if (places_.size() != 2 || view(rasterPane) == nullptr || view(tracedPane) == nullptr) return std::nullopt;
    return std::array{view(rasterPane)->status().serial, view(tracedPane)->status().serial};
}

void Panes::updateFigures(bool isMoving) {
    if (measurer_ && measurer_->isDone()) {
        Difference difference = std::exchange(measurer_, nullptr)->take();
        gl::Texture errorMap = gl::Texture::fromImage(paintErrors(difference.flipMap));
        figures_ = {std::move(difference), std::move(errorMap), measuredSerials_};
    }
    const auto serials = comparedSerials();
    if (!serials) figures_.reset();
    if (!serials || measurer_ || isMoving || (figures_ && figures_->serials == *serials)) return;
    if (figures_ && isDrawing() && sinceMeasured_.milliseconds() < measuringInterval) return;
    Image8 left = view(rasterPane)->readDisplay(true);
    Image8 right = view(tracedPane)->readDisplay(true);
    if (left.size() != right.size()) return;
    measuredSerials_ = *serials;
    sinceMeasured_ = {};
    measurer_ = std::make_unique<Background<Difference>>(
        [first = std::move(left), second = std::move(right)](Progress&) { return measureDifference(first, second); });
}

bool Panes::figuresAreProvisional() const {
    const auto isSettled = [&](const Place& place) {
        return view(place.pane)->status().isFinished && view(place.pane)->status().isFullQuality;
    };
    return !figures_ || figures_->serials != comparedSerials() || !std::ranges::all_of(places_, isSettled);
}

bool Panes::isDrawing() const {
    return std::ranges::any_of(places_, [&](const Place& place) {
        const View* const own = views_.at(place.pane).get();
        return own != nullptr && !own->status().isFinished && !own->status().isBuildingTrees;
    });
}

bool Panes::isWaiting() const {
    const auto waits = [&](const Place& place) {
        return views_.at(place.pane) && views_.at(place.pane)->status().isBuildingTrees;
    };
    return measurer_ || isSimplifying_ || std::ranges::any_of(places_, waits);
}

}  // namespace diptych
