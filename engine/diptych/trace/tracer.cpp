#include "diptych/trace/tracer.hpp"

#include "diptych/gpu/tables.hpp"

namespace diptych {
namespace {

static_assert(static_cast<uint>(RayKind::Shadow) == shadowRayKind &&
              static_cast<uint>(RayKind::Through) == throughRayKind);

/// Edges, textures and mirror images cannot be filtered, but need only the first ray or few of a path. So while there
/// are few samples, the denoiser's features get more of their own.
constexpr int featuresPerSample = 12;
constexpr int mostFeatureSamples = 48;

std::string kernelFor(const Settings& settings) {
    return settings.pass != Pass::Color ? "trace/pass.comp"
           : tracesPaths(settings)      ? "trace/path.comp"
                                        : "trace/whitted.comp";
}

}  // namespace

void Tracer::expect(Outlook outlook) {
    slicer_.rewind(outlook);
    featureSlicer_.rewind(outlook);
}

void Tracer::restart(Frame frame, ivec2 fullSize, History history) {
    film_.ensure(fullSize, frame.features().view.keepsFeatures);
    frame_ = std::move(frame);
    denoiser_.restart(history);
    rewind();
}

void Tracer::rewind() {
    expect(Outlook::Similar);
    samples_ = 0;
    featureSamples_ = 0;
    presentedSamples_ = 0;
}

void Tracer::resume(const Exposure& exposure) {
    film_.write(exposure.film);
    samples_ = exposure.samples;
    featureSamples_ = exposure.samples;
}

void Tracer::collect(gl::Waits waits) {
    for (Slicer* const slicer : slicers_) slicer->collect(waits);
}

bool Tracer::isIdle() const {
    return std::ranges::all_of(slicers_, &Slicer::isIdle);
}

double Tracer::millisecondsInFlight() const {
    double sum = 0;
    for (const Slicer* const slicer : slicers_) sum += slicer->millisecondsInFlight();
    return sum;
}

bool Tracer::run(Slicer& slicer, int sample, const Variant& variant, Budget& budget) {
    const std::vector<vec2> offsets = sampleOffsets(frame().settings());
    const GpuTilePass pass{.sampleOffset = offsets[static_cast<std::size_t>(sample) % offsets.size()],
                           .sampleIndex = sample,
                           .addsFeatures = sample == featureSamples_ ? 1 : 0};
    bindForShading(frame());
    frame().scene()->bindForTracing();
    film_.bindImages();
    return slicer.run(frame(), frame().program({kernelFor(frame().settings())}, variant), pass, budget);
}

bool Tracer::trace(Budget& budget) {
    if (!run(slicer_, samples_, {}, budget)) return false;
    featureSamples_ = std::max(featureSamples_, ++samples_);
    return true;
}

bool Tracer::present(Budget& budget, bool sharpensFeatures) {
    const bool isFiltered = denoises(frame().settings());
    const int wanted = isFiltered && sharpensFeatures ? std::min(featuresPerSample * samples_, mostFeatureSamples) : 0;
    while (featureSamples_ < wanted) {
        if (!run(featureSlicer_, featureSamples_, {.findsFeaturesOnly = true}, budget)) return false;
        ++featureSamples_;
        if (budget.left() <= 0) return false;
    }
    if (isFiltered && !denoiser_.run(frame(), film_, samples_, budget)) return false;
    picture_.copyFrom(isFiltered ? denoiser_.result() : film_.color(), frame().region().size);
    picture_.setFiltered();
    presentedSamples_ = samples_;
    return true;
}

TraceWork Tracer::countWork() {
    const gl::Buffer counters(sizeof(GpuCounters));
    counters.bindStorage(counterStorage);
    rewind();
    TraceWork total;
    // The counters have 32 bits, so they are read after each short run.
    for (bool isFinished = false; !isFinished;) {
        counters.clear();
        Budget budget(50, Budget::Manner::Patient);
        isFinished = run(slicer_, 0, {.countsWork = true}, budget);
        const GpuCounters some = counters.read<GpuCounters>(1).front();
        total = {total.rays + some.rays, total.nodes + some.nodes, total.triangles + some.triangles,
                 total.unfinished + some.unfinished};
    }
    return total;
}

std::vector<TracedRay> Tracer::logRays() {
    // The count takes the first 16 bytes.
    const gl::Buffer log(sizeof(vec4) + mostLoggedRays * sizeof(GpuLoggedRay));
    log.clear();
    log.bindStorage(rayLogStorage);
    rewind();
    Budget budget(Budget::Manner::Patient);
    run(slicer_, 0, {.logsRays = true}, budget);
    const dvec3 origin = frame().stage().origin;
    std::vector<TracedRay> rays;
    for (const GpuLoggedRay& ray : log.read<GpuLoggedRay>(log.read<uint>(1).front(), sizeof(vec4))) {
        rays.push_back(
            {static_cast<RayKind>(ray.kind), origin + dvec3(ray.start), origin + dvec3(ray.end), ray.hit != 0});
    }
    return rays;
}

}  // namespace diptych
