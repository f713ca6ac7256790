#include "diptych/trace/denoiser.hpp"

#include <glm/gtc/matrix_transform.hpp>

namespace diptych {
namespace {

constexpr int filterLevels = 5;
/// The history counts for this many samples at first, and for none once there are twice as many new ones.
constexpr float historySamples = 8;
constexpr uint lightUnit = 5;

/// To texture coordinates in x and y, over w, with the depth along the view axis in z.
mat4 historyFromStage(const Frame& frame) {
    const dmat4 unitFromClip = translate(scale(dmat4(1), dvec3(0.5)), dvec3(1, 1, 0));
    dmat4 rows = transpose(unitFromClip * regionFromPicture(frame.region()) * frame.camera().clipFromWorld());
    rows[2] = frame.camera().depthRow();
    return translate(transpose(rows), frame.stage().origin);
}

}  // namespace

void Denoiser::restart(History history) {
    level_ = 0;
    prepareSlicer.rewind(Outlook::Similar);
    filterSlicer.rewind(Outlook::Similar);
    if (latest_.isValid) std::swap(history_, latest_);
    latest_.isValid = false;
    history_.isValid = history_.isValid && history == History::Kept;
}

bool Denoiser::prepare(const Frame& frame, const Film& film, int samples, Budget& budget) {
    const float worth = std::max(historySamples - static_cast<float>(samples - 1) / 2, 0.0F);
    const GpuTilePass pass{.historyFromStage = history_.historyFromStage,
                           .sampleCount = samples,
                           .historyWorth = history_.isValid ? worth : 0};
    // An image of the same kind stands in for none, so that a driver compiles the kernel just once.
    (history_.isValid ? history_.light : film.color()).bind(lightUnit);
    (history_.isValid ? history_.guide : film.color()).bind(lightUnit + 1);
    light_.front().bindImage(0);
    light_.back().bindImage(1);
    nextGuide_.bindImage(2);
    if (!prepareSlicer.run(frame, frame.program({"trace/denoise_prepare.comp"}), pass, budget)) return false;
    latest_.light.copyFrom(light_.back(), frame.region().size);
    latest_.guide.copyFrom(nextGuide_, frame.region().size);
    latest_.historyFromStage = historyFromStage(frame);
    latest_.isValid = true;
    return true;
}

bool Denoiser::filter(const Frame& frame, int samples, Budget& budget) {
    const GpuTilePass pass{
        .sampleCount = samples, .spacing = 1 << (level_ - 1), .isLast = level_ == filterLevels ? 1 : 0};
    light_.front().bind(lightUnit);
    light_.back().bindImage(0);
    if (!filterSlicer.run(frame, frame.program({"trace/denoise_filter.comp"}), pass, budget)) return false;
    std::swap(light_.front(), light_.back());
    return true;
}

bool Denoiser::run(const Frame& frame, const Film& film, int samples, Budget& budget) {
    for (gl::Texture* texture : {&light_.front(), &light_.back(), &nextGuide_}) texture->ensure(film.color().layout());
    frame.bind();
    film.bindTextures();
    do {
        if (!(level_ == 0 ? prepare(frame, film, samples, budget) : filter(frame, samples, budget))) return false;
        level_ = (level_ + 1) % (filterLevels + 1);
    } while (level_ > 0 && budget.left() > 0);
    return level_ == 0;
}

std::vector<const SlicePlan*> Denoiser::passes() const {
    std::vector<const SlicePlan*> plans(filterLevels, &filterSlicer.plan());
    plans.push_back(&prepareSlicer.plan());
    return plans;
}

}  // namespace diptych
