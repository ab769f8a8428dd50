#include "core/report/places.hpp"
#include "core/report/report.hpp"
#include "core/text/escape.hpp"
#include "core/text/strings.hpp"

#include <cmath>

namespace vpfx {

namespace {

/// With two digits at most, since no more are known.
std::string roughly(double milliseconds) {
    if (milliseconds >= 10) {
        const double unit = std::pow(10, std::floor(std::log10(milliseconds)) - 1);
        return fmt::format("{:.0f}", std::round(milliseconds / unit) * unit);
    }
    return fmt::format("{:.{}f}", std::max(milliseconds, 0.01), milliseconds >= 0.1 ? 1 : 2);
}

std::string sharesText(const RenderSummary& render, std::string_view packPath) {
    std::string text;
    for (const RenderSummary::PassTime* pass : passesByShare(render)) {
        text += fmt::format("  {:>4}  {}, {}\n", shareText(pass->share.value_or(0)), printable(shorten(pass->name, 60)),
                            rangeText(pass->estimate.value_or(TimeRange())));
        for (const auto& [where, share] : pass->costlyLines) {
            const std::string line = where.snippet.before + where.snippet.marked + where.snippet.after;
            Location file = where;
            file.region.reset();
            text += fmt::format("        {:>4}  {}:{}  {}\n", shareText(share), placeText(packPath, file),
                                where.region.value_or(Region()).begin.line, shorten(trim(line), 70));
        }
    }
    const bool hasLines =
        anyOf(render.passes, [](const RenderSummary::PassTime& pass) { return !pass.costlyLines.empty(); });
    return fmt::format("\neach pass's share on {} at {}{}:\n{}", estimatedGpus.front().name,
                       estimatedScreens.front().name, hasLines ? ", with a heavy one's costliest lines" : "", text);
}

} // namespace

std::string rangeText(TimeRange time) {
    return fmt::format("{} to {} ms", roughly(time.lowMs), roughly(time.highMs));
}

std::string shareText(double share) {
    return share > 0 && share < 0.005 ? "<1%" : fmt::format("{:.0f}%", share * 100);
}

std::vector<const RenderSummary::PassTime*> passesByShare(const RenderSummary& render) {
    std::vector<const RenderSummary::PassTime*> passes;
    for (const RenderSummary::PassTime& pass : render.passes)
        if (pass.share && !pass.isSwitchedOff)
            passes.push_back(&pass);
    std::ranges::stable_sort(passes, std::greater<>(), &RenderSummary::PassTime::share);
    return passes;
}

std::string estimateText(const RenderSummary& render, std::string_view packPath) {
    if (render.estimates.empty())
        return "";
    std::string text = sharesText(render, packPath);
    text += "\nan estimate of what the pack adds to each frame, from its work and the GPUs' published rates:\n";
    text += fmt::format("  {:<26}", "");
    for (const EstimatedScreen& screen : estimatedScreens)
        text += fmt::format("{:>19}", screen.name);
    for (const RenderSummary::Estimate& estimate : render.estimates) {
        text += fmt::format("\n  {:<26}", estimate.gpu);
        for (const TimeRange time : estimate.times)
            text += fmt::format("{:>19}", rangeText(time));
    }
    text += "\n  At 60 frames a second, the game and the pack have 16.7 ms between them.\n";
    if (!render.estimatesAll)
        text += "  It will take longer: not every pass could be counted. Lint the pack to see why.\n";
    return text + '\n';
}

} // namespace vpfx
