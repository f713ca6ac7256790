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
    readings_.reset();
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

void Panes::update(const PaneSettings& panes, bool isMoving) {
    double tracers = 0;
    for (const Place& place : places_) {
        std::unique_ptr<View>& view = views_.at(place.pane);
        if (!view) view = std::make_unique<View>(renderer_);
        const Settings& settings = panes.at(place.pane);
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

void Panes::collectReadings() {
    for (const std::size_t pane : {rasterPane, tracedPane}) {
        if (!readings_->at(pane)) readings_->at(pane) = views_.at(pane)->collectDisplay();
    }
    if (!readings_->front() || !readings_->back()) return;
    Readings pictures = *std::exchange(readings_, std::nullopt);
    if (pictures.front()->size() != pictures.back()->size()) return;
    measurer_ = std::make_unique<Background<Measured>>([both = std::move(pictures)](Progress&) {
        Difference difference = measureDifference(*both.front(), *both.back());
        Image8 errorMap = paintErrors(difference.flipMap);
        return Measured{std::move(difference), std::move(errorMap)};
    });
}

void Panes::updateFigures(bool isMoving) {
    if (measurer_ && measurer_->isDone()) {
        Measured measured = std::exchange(measurer_, nullptr)->take();
        figures_ = {std::move(measured.difference), gl::Texture::fromImage(measured.errorMap), measuredSerials_};
    }
    if (readings_) return collectReadings();
    const auto serials = comparedSerials();
    if (!serials) figures_.reset();
    if (!serials || measurer_ || isMoving || isPreparing() || (figures_ && figures_->serials == *serials)) return;
    if (figures_ && isDrawing() && sinceMeasured_.milliseconds() < measuringInterval) return;

    for (const std::size_t pane : {rasterPane, tracedPane}) view(pane)->requestDisplay(true);
    readings_.emplace();
    measuredSerials_ = *serials;
    sinceMeasured_ = {};
}

bool Panes::figuresAreProvisional() const {
    const auto isSettled = [&](const Place& place) {
        return view(place.pane)->status().isFinished && view(place.pane)->status().isFullQuality;
    };
    return !figures_ || figures_->serials != comparedSerials() || !std::ranges::all_of(places_, isSettled);
}

bool Panes::anyPlaced(const std::function<bool(const ViewStatus&)>& holds) const {
    return std::ranges::any_of(
        places_, [&](const Place& place) { return views_.at(place.pane) && holds(views_.at(place.pane)->status()); });
}

bool Panes::isDrawing() const {
    return anyPlaced([](const ViewStatus& status) { return !status.isFinished && !status.isPreparing; });
}

bool Panes::isPreparing() const {
    return anyPlaced(&ViewStatus::isPreparing);
}

bool Panes::isInFlight() const {
    return readings_ || anyPlaced(&ViewStatus::isInFlight);
}

bool Panes::isWaiting() const {
    return measurer_ || isSimplifying_ || isInFlight();
}

}  // namespace diptych
