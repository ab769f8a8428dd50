#include "core/engine/render_summary.hpp"

#include "core/engine/sites.hpp"
#include "core/text/strings.hpp"

namespace vpfx {

namespace {

/// A pass is heavy if its shader alone may keep the slowest GPU busy this long, on the smaller screen.
constexpr double heavyMilliseconds = 1;
constexpr std::size_t mostCostlyLines = 3;
constexpr double leastShareOfCostlyLine = 0.05;

std::vector<RenderSummary::CostlyLine> costlyLinesOf(const PassWork& pass, const Facts& facts) {
    const Gpu& slowest = estimatedGpus.front();
    Work ofShader = pass.all;
    ofShader.bytes = 0;
    if (estimateTime(ofShader, slowest).highMs < heavyMilliseconds)
        return {};
    std::vector<RenderSummary::CostlyLine> lines;
    std::map<std::pair<const Source*, std::size_t>, std::size_t> byLine;
    for (const auto& [site, work] : pass.sites) {
        const Place place = culpritAt(facts, site).origin().place;
        if (!place.span)
            continue;
        const Span line = place.file->lineAt(place.span->begin);
        const auto [known, isNew] = byLine.try_emplace({place.file, line.begin}, lines.size());
        if (isNew)
            lines.push_back({locate({place.file, line}), 0});
        lines[known->second].share += busyTime(work, slowest) / busyTime(pass.all, slowest);
    }
    std::ranges::stable_sort(lines, std::greater<>(), &RenderSummary::CostlyLine::share);
    while (lines.size() > mostCostlyLines || (lines.size() > 1 && lines.back().share < leastShareOfCostlyLine))
        lines.pop_back();
    return lines;
}

FrameWork shippedPartOf(const FrameWork& frame, const Facts& facts) {
    FrameWork shipped;
    for (std::size_t pass = 0; pass < frame.size(); ++pass)
        if (!facts.links()[pass].isSwitchedOff)
            shipped.push_back(frame[pass]);
    return shipped;
}

void addEstimates(const std::vector<FrameWork>& work, const Facts& facts, RenderSummary& summary) {
    if (work.empty() || anyOf(work, [](const FrameWork& frame) { return frame.empty(); }))
        return;
    for (const Gpu& gpu : estimatedGpus) {
        RenderSummary::Estimate& estimate = summary.estimates.emplace_back(RenderSummary::Estimate{gpu.name, {}});
        for (const FrameWork& frame : work)
            estimate.times.push_back(estimateTime(shippedPartOf(frame, facts), gpu));
    }
    summary.estimatesAll = allOf(work, [&](const FrameWork& frame) { return frame.size() == summary.passes.size(); });
    const auto middleOf = [](TimeRange time) { return (time.lowMs + time.highMs) / 2; };
    double total = 0;
    for (std::size_t at = 0; at < work.front().size(); ++at) {
        const TimeRange time =
            summary.passes[at].isSwitchedOff ? TimeRange() : estimateTime(work.front()[at].all, estimatedGpus.front());
        summary.passes[at].estimate = time;
        summary.passes[at].costlyLines = costlyLinesOf(work.front()[at], facts);
        total += middleOf(time);
    }
    for (RenderSummary::PassTime& pass : summary.passes)
        if (pass.estimate)
            pass.share = total > 0 ? middleOf(*pass.estimate) / total : 0;
}

RenderSummary::PassTime passTimeOf(const Link& link, Size size, std::optional<double> gpuSeconds) {
    return {.name = link.pass->name(),
            .output = link.pass->output.text,
            .width = size.width,
            .height = size.height,
            .gpuSeconds = link.isSwitchedOff ? std::nullopt : gpuSeconds,
            .isSwitchedOff = link.isSwitchedOff};
}

/// Whether only passes that are switched off draw it.
bool isSwitchedOff(const Target& target, const Facts& facts) {
    const auto draws = [&](const Link& link) { return link.pass->output.text == target.id.text; };
    return anyOf(facts.links(), draws) &&
           allOf(facts.links(), [&](const Link& link) { return !draws(link) || link.isSwitchedOff; });
}

} // namespace

RenderSummary summarise(const RenderResult& rendering, const Facts& facts) {
    const Pack& pack = facts.pack;
    RenderSummary summary{rendering.device, rendering.size.width, rendering.size.height};
    summary.drawnAs = pack.drawnAs;
    for (const Target& target : pack.graph.targets())
        summary.targetBytes += isSwitchedOff(target, facts) ? 0 : target.bytesOn(rendering.size);
    if (rendering.frames.empty())
        return summary;
    const Frame& frame = rendering.frames.front();
    for (std::size_t at = 0; at < pack.graph.passes.size(); ++at) {
        const PassOutcome& outcome = frame.passes[at];
        summary.passes.push_back(passTimeOf(facts.links()[at], outcome.size,
                                            outcome.gpuSeconds < 0 ? std::nullopt : std::optional(outcome.gpuSeconds)));
        if (at < frame.costs.size() && !frame.costs[at].isGuess)
            summary.passes.back().cost = frame.costs[at];
    }
    addEstimates(frame.work, facts, summary);
    return summary;
}

RenderSummary summariseWork(const std::vector<FrameWork>& work, const Facts& facts) {
    RenderSummary summary;
    for (const Link& link : facts.links())
        summary.passes.push_back(passTimeOf(link, {}, std::nullopt));
    addEstimates(work, facts, summary);
    return summary;
}

} // namespace vpfx
