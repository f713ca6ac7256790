#include "diptych/trace/tracer.hpp"

namespace diptych {
namespace {

static_assert(static_cast<uint>(RayKind::Shadow) == shadowRayKind && static_cast<uint>(RayKind::Through) == throughRayKind);

constexpr std::size_t mostLoggedRays = 512;
constexpr double unlimited = std::numeric_limits<double>::infinity();

bool tracesPaths(const Settings& settings) {
    return settings.renderer == RendererKind::Path && settings.pass == Pass::Color;
}

bool keepsFeatures(const Settings& settings) {
    return tracesPaths(settings) && (settings.denoise || settings.noise);
}

std::string kernelFor(const Settings& settings) {
    return settings.pass != Pass::Color ? "trace/pass.comp" : tracesPaths(settings) ? "trace/path.comp" : "trace/whitted.comp";
}

}  // namespace

bool denoises(const Settings& settings) {
    return tracesPaths(settings) && settings.denoise;
}

void Tracer::restart(Frame frame, ivec2 fullSize, bool keepsHistory) {
    film_.ensure(fullSize, keepsFeatures(frame.settings()));
    frame_ = std::move(frame);
    slicer_.rewind();
    denoiser_.restart(keepsHistory);
    samples_ = presentedSamples_ = 0;
}

bool Tracer::run(const gl::Constants& instruments, const Budget& budget) {
    const Frame& frame = frame_.value();
    const Trees& trees = frame.scene().trees();
    const gl::Constants constants{{"stackSize", trees.stackSize()},
                                  {"keepsFeatures", keepsFeatures(frame.settings())},
                                  {"countsWork", false},
                                  {"logsRays", false}};
    const gl::Program& kernel = frame.scene().shaders().compute(kernelFor(frame.settings()), frame.constants() | constants | instruments);
    const std::vector<vec2> offsets = sampleOffsets(frame.settings());
    kernel.set("sampleIndex", samples_);
    kernel.set("sampleOffset", offsets[static_cast<std::size_t>(samples_) % offsets.size()]);
    frame.bindForShading();
    trees.bind();
    film_.bindImages();
    return slicer_.run(kernel, frame.region().size, budget);
}

bool Tracer::trace(const Budget& budget) {
    if (!run({}, budget)) return false;
    ++samples_;
    return true;
}

bool Tracer::present(const Budget& budget) {
    const Frame& frame = frame_.value();
    const bool isFiltered = denoises(frame.settings());
    if (isFiltered && !denoiser_.run(frame, film_, samples_, budget)) return false;
    picture_.copyFrom(isFiltered ? denoiser_.result() : film_.color, frame.region().size);
    picture_.setFiltered();
    presentedSamples_ = samples_;
    return true;
}

TraceWork Tracer::countWork() {
    const gl::Buffer counters(sizeof(GpuCounters));
    counters.bindStorage(counterStorage);
    slicer_.rewind();
    samples_ = presentedSamples_ = 0;
    TraceWork total;
    // The counters have 32 bits, so they are read after each short run.
    for (bool isFinished = false; !isFinished;) {
        counters.clear();
        isFinished = run({{"countsWork", true}}, Budget(50));
        const GpuCounters some = counters.read<GpuCounters>(1).front();
        total = {total.rays + some.rays, total.nodes + some.nodes, total.triangles + some.triangles, total.unfinished + some.unfinished};
    }
    return total;
}

std::vector<TracedRay> Tracer::logRays() {
    // The count takes the first 16 bytes.
    const gl::Buffer log(sizeof(vec4) + mostLoggedRays * sizeof(GpuLoggedRay));
    log.clear();
    log.bindStorage(rayLogStorage);
    slicer_.rewind();
    samples_ = presentedSamples_ = 0;
    run({{"logsRays", true}}, Budget(unlimited));
    const dvec3 origin = frame_.value().scene().stage().origin;
    std::vector<TracedRay> rays;
    for (const GpuLoggedRay& ray : log.read<GpuLoggedRay>(log.read<uint>(1).front(), sizeof(vec4))) {
        rays.push_back({static_cast<RayKind>(ray.kind), origin + dvec3(ray.start), origin + dvec3(ray.end), ray.hit != 0});
    }
    return rays;
}

}  // namespace diptych
