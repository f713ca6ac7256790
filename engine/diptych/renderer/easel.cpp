#include "diptych/renderer/easel.hpp"

#include "diptych/renderer/guides.hpp"

namespace diptych {

void Easel::setFrame(Frame frame) {
    frame_ = std::move(frame);
    if (frame_->features().route.hasOverlay)
        overlay_.render(*frame_, commons_.formats, guideLines(frame_->packed(), frame_->shot()));
}

void Easel::rasterize() {
    picture_ = nullptr;
    tracer_.reset();
    if (!frame().shot().keepsLinear && !frame().features().route.hasOverlay && Rasterizer::canWriteDisplay(frame()))
        return rasterizer_.render(frame(), commons_, &finisher_.displayTarget(frame().region().size));
    rasterizer_.render(frame(), commons_, nullptr);
    picture_ = &rasterizer_.picture();
    refinish();
}

void Easel::showTraced() {
    picture_ = &tracer().tracer().picture();
    refinish();
}

void Easel::refinish() {
    finisher_.display(frame(), inputOf(*picture_));
}

const gl::Texture& Easel::finishPlain(Finisher& finisher) {
    return finisher.display(frame(), inputOf(tracer().tracer().film().color()));
}

const gl::Texture& Easel::linear() {
    const bool isComplete = !frame().features().route.hasOverlay && picture_->size() == frame().region().size &&
                            frame().settings().pass != Pass::Overdraw;
    return isComplete ? *picture_ : finisher_.linear(frame(), inputOf(*picture_));
}

Finisher::Input Easel::inputOf(const gl::Texture& picture) const {
    return {&picture, frame().features().route.hasOverlay ? &overlay_.picture() : nullptr};
}

}  // namespace diptych
