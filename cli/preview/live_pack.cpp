#include "cli/preview/live_pack.hpp"

#include "cli/preview/view.hpp"
#include "core/report/witness.hpp"
#include "core/text/failure.hpp"
#include "core/text/strings.hpp"

namespace vpfx::preview {

namespace {

json::Value findingOf(const Diagnostic& found) {
    const Location& where = found.where;
    return {{"code", found.code},
            {"severity", nameOf(found.severity)},
            {"message", found.message},
            {"help", found.help},
            {"place", where.region ? fmt::format("{}:{}", where.file, where.region->begin.line) : where.file},
            {"snippet", json::Value::array({where.snippet.before, where.snippet.marked, where.snippet.after})},
            {"witness", found.witness ? json::Value{{"scene", found.witness->scene},
                                                    {"pass", found.witness->passIndex},
                                                    {"x", found.witness->x},
                                                    {"y", found.witness->y},
                                                    {"text", sightingText(*found.witness)}}
                                      : json::Value()}};
}

json::Value passesOf(const Pack& pack) {
    json::Value list = json::Value::array();
    for (const Pass& pass : pack.passes) {
        json::Value reads = json::Value::array();
        for (const Input& input : pass.inputs)
            reads.push((input.target ? input.target : input.texture).name());
        list.push({{"name", pass.name()}, {"output", pass.output.name()}, {"reads", reads}});
    }
    return list;
}

} // namespace

LivePack::LivePack(cli::Session& session, PackLocation where)
    : location(std::move(where)), session_(session), device_(session.renderer.deviceName()), loop_(session.workspace) {
    loop_.disk.add(location.path);
    follower_ = std::thread([this] { loop_.run([this](const Cancel& cancel) { update(cancel); }); });
}

LivePack::~LivePack() {
    loop_.stop();
    follower_.join();
}

void LivePack::update(const Cancel& cancel) {
    try {
        deepen(lint(cancel), cancel);
    } catch (const std::exception& failure) {
        const std::lock_guard lock(mutex_);
        publish(nullptr, nullptr);
        problem_ = failure.what();
    }
}

AnalysisPointer LivePack::lint(const Cancel& cancel) {
    AnalysisPointer analysis = session_.workspace.analyse(location, cancel);
    // A loop that does not end can hang a real GPU, so there the check comes first.
    if (device_ != builtinDevice && !contains(device_, "llvmpipe"))
        analysis = session_.workspace.deepen(analysis, cancel);
    const std::optional<LinkedPack> linked = analysis->drawable();
    const DrawablePointer plan =
        linked ? planFor(*linked, analysis->facts.settings.limits, session_.workspace.compiler, cancel) : nullptr;
    const std::lock_guard lock(mutex_);
    publish(analysis, plan);
    if (!plan && !report_.reaches(Severity::Error))
        problem_ = "it has errors that your config hides, or needs code that only the game has. Run `vpfx-lint "
                   "--no-config` on it";
    checking_ = analysis->runnable() && !analysis->facts.exploration;
    return analysis;
}

void LivePack::deepen(const AnalysisPointer& analysis, const Cancel& cancel) {
    for (int wait = 0; wait < 30; ++wait) { // the new picture comes first
        std::this_thread::sleep_for(std::chrono::milliseconds(10));
        cancel.check();
    }
    AnalysisPointer deep = analysis;
    try {
        deep = session_.workspace.deepen(analysis, cancel);
    } catch (const std::exception& failure) {
        session_.tell(std::string("--deep could not be run: ") + failure.what());
    }
    const std::lock_guard lock(mutex_);
    if (cancel.requested() || !checking_)
        return;
    const bool drawable = !stale_ && deep->readiness() == Readiness::Ready;
    if (!drawable && good_.analysis == analysis)
        good_.plan = nullptr;
    publish(deep, drawable ? good_.plan : nullptr);
}

void LivePack::publish(const AnalysisPointer& analysis, const DrawablePointer& plan) {
    report_ = analysis ? analysis->report() : PackReport();
    problem_.clear();
    checking_ = false;
    stale_ = !plan;
    generation_ += plan && plan != good_.plan ? 1U : 0U;
    if (plan)
        good_ = {analysis, plan};
    ++revision_;
    changed_.notify_all();
}

json::Value LivePack::state() const {
    json::Value findings = json::Value::array();
    for (const Diagnostic& found : report_.diagnostics)
        findings.push(findingOf(found));
    const Pack* pack = good_.analysis ? &good_.analysis->facts.pack : nullptr;
    return {{"revision", revision_},
            {"generation", generation_},
            {"name", pack ? pack->manifest->string("name")->text : location.shown},
            {"device", device_},
            {"drawable", good_.plan != nullptr},
            {"stale", stale_},
            {"checking", checking_},
            {"problem", problem_},
            {"findings", findings},
            {"passes", pack ? passesOf(*pack) : json::Value::array()},
            {"scenes", sceneList()}};
}

std::string LivePack::stateAfter(std::optional<double> revision) {
    std::unique_lock lock(mutex_);
    changed_.wait_for(lock, std::chrono::seconds(10),
                      [&] { return revision_ > 0 && revision != static_cast<double>(revision_); });
    return state().dump();
}

LivePack::Good LivePack::good() {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [&] { return revision_ > 0; });
    if (!good_.plan)
        throw Failure("there is nothing to draw until the pack's errors are mended");
    return good_;
}

std::vector<Site> LivePack::sitesOf(std::size_t finding) {
    const std::lock_guard lock(mutex_);
    const std::optional<Witness> witness =
        finding < report_.diagnostics.size() ? report_.diagnostics[finding].witness : std::nullopt;
    return witness ? std::vector{witness->site} : std::vector<Site>();
}

Frame LivePack::draw(const Good& version, const Drawing& drawing) {
    const std::lock_guard one(drawing_);
    good(); // an earlier request may have found that it cannot be drawn
    if (drawing.shot.onScreenshot && !hasScreenshot_)
        throw Failure("there is no screenshot. Drop one on the picture");
    Rendering rendering;
    if (std::optional<Frame> frame = session_.renderer.draw(version.plan, drawing, rendering))
        return std::move(*frame);
    if (rendering.limit)
        throw Failure("{}. Choose a smaller size", rendering.limit->what);
    const AnalysisPointer failed = session_.workspace.withRendering(*version.analysis, rendering);
    if (const std::lock_guard lock(mutex_); good_.plan == version.plan) {
        good_.plan = nullptr;
        publish(failed, nullptr);
    }
    throw Failure("the device could not draw this pack: see the findings");
}

Trace LivePack::trace(const Good& version, const Tracing& tracing) {
    const std::lock_guard one(drawing_);
    if (tracing.shot.onScreenshot && !hasScreenshot_)
        throw Failure("there is no screenshot. Drop one on the picture");
    return session_.renderer.trace(version.plan, tracing);
}

void LivePack::setScreenshot(const Image& picture) {
    const std::lock_guard one(drawing_);
    session_.renderer.setScreenshot(picture);
    hasScreenshot_ = true;
}

} // namespace vpfx::preview
