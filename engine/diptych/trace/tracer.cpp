#include "diptych/trace/tracer.hpp"

namespace diptych {
namespace {

static_assert(static_cast<uint>(RayKind::Shadow) == shadowRayKind &&
              static_cast<uint>(RayKind::Through) == throughRayKind);

/// Edges, textures and mirror images cannot be filtered, but need only the first ray or few of a path. So while there
/// are few samples, the denoiser's features get more of their own.
constexpr int featuresPerSample = 12;
constexpr int mostFeatureSamples = 48;
constexpr std::size_t mostLoggedRays = 512;
constexpr double unlimited = std::numeric_limits<double>::infinity();

bool keepsFeatures(const Settings& settings) {
    return tracesPaths(settings) && (settings.denoise || settings.noise);
}

std::string kernelFor(const Settings& settings) {
    return settings.pass != Pass::Color ? "trace/pass.comp"
           : tracesPaths(settings)      ? "trace/path.comp"
                                        : "trace/whitted.comp";
}

}  // namespace

void Tracer::restart(Frame frame, ivec2 fullSize, bool keepsHistory) {
    film_.ensure(fullSize, keepsFeatures(frame.settings()));
    frame_ = std::move(frame);
    denoiser_.restart(keepsHistory);
    rewind();
}

void Tracer::rewind() {
    slicer_.rewind();
    featureSlicer_.rewind();
    samples_ = featureSamples_ = presentedSamples_ = 0;
}

bool Tracer::run(Slicer& slicer, int sample, const gl::Constants& instruments, const Budget& budget) {
    const Frame& frame = frame_.value();
    const Trees& trees = frame.scene().trees();
    const gl::Constants constants{{"stackSize", trees.stackSize()},
                                  {"keepsFeatures", keepsFeatures(frame.settings())},
                                  {"findsFeaturesOnly", false},
                                  {"countsWork", false},
                                  {"logsRays", false}};
    const gl::Program& kernel =
        frame.scene().shaders().compute(kernelFor(frame.settings()), frame.constants() | constants | instruments);
    const std::vector<vec2> offsets = sampleOffsets(frame.settings());
    kernel.set("sampleIndex", sample);
    kernel.set("addsFeatures", static_cast<int>(sample == featureSamples_));
    kernel.set("sampleOffset", offsets[static_cast<std::size_t>(sample) % offsets.size()]);
    frame.bindForShading();
    trees.bind();
    film_.bindImages();
    return slicer.run(kernel, frame.region().size, budget);
}

bool Tracer::trace(const Budget& budget) {
    if (!run(slicer_, samples_, {}, budget)) return false;
    featureSamples_ = std::max(featureSamples_, ++samples_);
    return true;
}

bool Tracer::present(const Budget& budget, bool sharpensFeatures) {
    const Frame& frame = frame_.value();
    const bool isFiltered = denoises(frame.settings());
    for (;
         isFiltered && sharpensFeatures && featureSamples_ < std::min(featuresPerSample * samples_, mostFeatureSamples);
         ++featureSamples_) {
        if (budget.left() <= 0 || !run(featureSlicer_, featureSamples_, {{"findsFeaturesOnly", true}}, budget))
            return false;
    }
    if (isFiltered && !denoiser_.run(frame, film_, samples_, budget)) return false;
    picture_.copyFrom(isFiltered ? denoiser_.result() : film_.color, frame.region().size);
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
        isFinished = run(slicer_, 0, {{"countsWork", true}}, Budget(50));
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
    run(slicer_, 0, {{"logsRays", true}}, Budget(unlimited));
    const dvec3 origin = frame_.value().scene().stage().origin;
    std::vector<TracedRay> rays;
    for (const GpuLoggedRay& ray : log.read<GpuLoggedRay>(log.read<uint>(1).front(), sizeof(vec4))) {
        rays.push_back(
            {static_cast<RayKind>(ray.kind), origin + dvec3(ray.start), origin + dvec3(ray.end), ray.hit != 0});
    }
    return rays;
}

}  // namespace diptych
