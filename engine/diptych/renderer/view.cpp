#include "diptych/renderer/view.hpp"

#include "diptych/renderer/view_work.hpp"

namespace diptych {

using Working = gl::Commands::Scope;

struct View::Reading {
    gl::Download download;
    ivec2 size;
};

View::View(Renderer& renderer) : work_(std::make_unique<ViewWork>(renderer.state())) {}

View::~View() = default;

void View::set(const Settings& settings, const Region& region, Pace pace) {
    work_->set(settings, region, pace);
}

void View::advance(double milliseconds) {
    const Working working(work_->shared().device.commands);
    if (work_->collect()) work_->advance(milliseconds);
}

void View::stop() {
    const Working working(work_->shared().device.commands);
    work_->stop();
}

const ViewStatus& View::status() const {
    return work_->status();
}

const Camera& View::camera() const {
    return work_->shot().camera;
}

unsigned View::texture() const {
    return work_->easel().displayed().id();
}

Image8 View::readDisplay(bool isPlain) {
    const Working working(work_->shared().device.commands);
    Finisher spare;
    return work_->displayed(isPlain, spare).readBytes();
}

void View::requestDisplay(bool isPlain) {
    const Working working(work_->shared().device.commands);
    Finisher spare;
    const gl::Texture& texture = work_->displayed(isPlain, spare);
    reading_ = std::make_unique<Reading>(Reading{gl::Download(texture), texture.size()});
}

std::optional<Image8> View::collectDisplay() {
    if (!reading_ || !reading_->download.hasArrived()) return std::nullopt;
    Image8 image(reading_->size);
    std::exchange(reading_, nullptr)->download.copyTo(image.pixels());
    return image;
}

Image View::readLinear() {
    const Working working(work_->shared().device.commands);
    return work_->readLinear({0, 0}, work_->shot().region.size);
}

vec4 View::readLinear(ivec2 pixel) {
    const Working working(work_->shared().device.commands);
    return work_->readLinear(pixel, {1, 1}).at(0, 0);
}

TraceWork View::countWork() {
    const Working working(work_->shared().device.commands);
    return work_->isTraced() ? work_->restartedTracer().tracer().countWork() : TraceWork();
}

std::vector<TracedRay> View::logRays() {
    const Working working(work_->shared().device.commands);
    return work_->isTraced() ? work_->restartedTracer().tracer().logRays() : std::vector<TracedRay>();
}

}  // namespace diptych
