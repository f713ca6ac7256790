#include "diptych/renderer/scene_feed.hpp"

#include "diptych/core/stopwatch.hpp"
#include "diptych/gl/worker.hpp"

namespace diptych {
namespace {

/// Whether both need the same meshes and panorama, which are what takes long.
bool needSameInputs(const Scene& first, const Settings& a, const Scene& second, const Settings& b) {
    return first.models() == second.models() &&
           std::tie(a.environment, a.normals, a.creaseAngle) == std::tie(b.environment, b.normals, b.creaseAngle);
}

}  // namespace

SceneFeed::SceneFeed(std::unique_ptr<SharedContext> context) : context_(std::move(context)) {
    set({}, {});
}

void SceneFeed::set(const Scene& scene, const Settings& settings) {
    waiting_.reset();
    if (job_.work) {
        if (job_.request) job_.work->cancel();
        collectJob();
    }
    failure_ = nullptr;
    adopt(upload(packScene(scene, settings, limits_, current_ ? current_->packed : nullptr), current_));
}

void SceneFeed::request(const Scene& scene, const Settings& settings) {
    waiting_ = std::make_shared<Request>(Request{scene, settings});
    failure_ = nullptr;
    // Were every edit to cancel the one before, a drag would show nothing until it ended.
    if (job_.request && !needSameInputs(job_.request->scene, job_.request->settings, scene, settings))
        job_.work->cancel();
    if (!job_.work) startJob();
}

void SceneFeed::startJob() {
    job_ = {std::exchange(waiting_, nullptr), std::exchange(finishedExtras_, {})};
    job_.work = std::make_unique<Background<Result>>([request = job_.request, extras = job_.extras, last = current_,
                                                      limits = limits_, context = context_.get()](Progress&) {
        PackedScenePtr packed = extras.empty() ? last->packed : withExtras(*last->packed, extras);
        if (request) packed = packScene(request->scene, request->settings, limits, packed);
        // A camera that is indoors asks about the rooms at once.
        if (request && last->packed->rooms->enclosure.isMade()) static_cast<void>(packed->enclosure());
        if (request && request->settings.inside) static_cast<void>(packed->insideView(request->settings.up));
        if (context == nullptr || packed == last->packed) return Result{packed};
        return Result{packed, gl::runIn(*context, [&] { return upload(packed, last); })};
    });
}

void SceneFeed::collectJob() {
    const Job job = std::exchange(job_, {});
    try {
        const Result result = job.work->take();
        // It may have been past its last look.
        if (job.work->isCancelled()) throw Cancelled();
        adopt(result.uploaded ? result.uploaded : upload(result.packed, current_));
    } catch (...) {
        if (!job.request) throw;
        if (!waiting_) failure_ = std::current_exception();
        finishedExtras_.add(job.extras);
    }
}

void SceneFeed::adopt(GpuScenePtr scene) {
    if (!current_ || current_->packed->look != scene->packed->look) stage_ = scene->packed->stage;
    warning_ = scene->packed->textures.warning;
    current_ = std::move(scene);
    const std::vector<PiecePtr>& pieces = current_->packed->pieces.all;
    const auto isPresent = [&](Id piece) { return std::ranges::binary_search(pieces, piece, {}, &Piece::id); };
    for (auto& [extra, job] : extraJobs_) {
        if (job.work && std::ranges::none_of(job.pieces, isPresent)) job.work->cancel();
    }
}

void SceneFeed::startExtra(Extra extra) {
    const PackedScene& scene = *current_->packed;
    const std::vector<PiecePtr> pieces = scene.lacking(extra);
    ExtraJob& job = extraJobs_[extra];
    job.pieces.resize(pieces.size());
    std::ranges::transform(pieces, job.pieces.begin(), &Piece::id);
    job.work = std::make_unique<Background<Extras>>([=, findsDecals = scene.features.hasTies](Progress& progress) {
        return makeExtras(extra, pieces, findsDecals, progress);
    });
}

void SceneFeed::collectExtra(ExtraJob& job) {
    try {
        finishedExtras_.add(std::exchange(job.work, nullptr)->take());
    } catch (const Cancelled&) {
        return;
    }
}

void SceneFeed::update(double milliseconds) {
    const Stopwatch stopwatch;
    for (auto& [extra, job] : extraJobs_) {
        if (job.work && job.work->isDone()) collectExtra(job);
    }
    while (job_.work || waiting_ || !finishedExtras_.empty()) {
        if (!job_.work) startJob();
        const double left =
            waiting_ || job_.request ? std::clamp(milliseconds - stopwatch.milliseconds(), 0.0, 1e9) : 0;
        if (!job_.work->isDone(std::chrono::milliseconds(std::llround(left)))) return;
        collectJob();
    }
}

bool SceneFeed::hasCaughtUp() {
    if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
    return !waiting_ && !job_.request;
}

bool SceneFeed::provide(Extra extra, gl::Waits waits) {
    update(0);
    while (!current_->packed->lacking(extra).empty()) {
        ExtraJob& job = extraJobs_[extra];
        const bool isOnItsWay = job.work || !job_.extras.empty() || !finishedExtras_.empty();
        if (!isOnItsWay) startExtra(extra);
        if (waits == gl::Waits::No) return false;
        if (job.work) collectExtra(job);
        if (!job_.work && !finishedExtras_.empty()) startJob();
        if (job_.work) collectJob();
    }
    return true;
}

}  // namespace diptych
