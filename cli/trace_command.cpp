#include "cli/commands.hpp"
#include "cli/drawing.hpp"
#include "core/report/trace.hpp"
#include "core/text/escape.hpp"
#include "core/text/failure.hpp"

#include <charconv>

namespace vpfx::cli {

namespace {

Pixel pixelFrom(const std::string& text, Size size) {
    const std::vector<std::string_view> parts = split(text, ',');
    const auto coordinate = [&](std::string_view digits, std::uint32_t side) {
        std::uint32_t value = side;
        digits = trim(digits);
        if (parts.size() != 2 ||
            std::from_chars(digits.data(), digits.data() + digits.size(), value).ptr != digits.data() + digits.size() ||
            value >= side)
            throw Failure("--pixel: {} is not a pixel of this pass. Write X,Y, from 0,0 at the top left to {},{}",
                          quote(text), size.width - 1, size.height - 1);
        return value;
    };
    return {coordinate(parts.front(), size.width), coordinate(parts.back(), size.height)};
}

} // namespace

Status traceCommand(Session& session) {
    const Options& options = session.options;
    session.workspace.compiler.warmUp();
    session.renderer.warmUp();
    const PackLocation pack = session.namedPack();
    std::vector<Shot> shots = shotsFrom(session, usualWindow);
    if (shots.size() > 1)
        throw Failure("trace follows one pixel in one scene. Name a scene in place of `all`");
    const AnalysisPointer analysis = session.workspace.analyse(pack);
    const Facts& facts = analysis->facts;
    const std::optional<LinkedPack> linked = analysis->runnable();
    if (!linked) {
        Reporter reporter(session, "");
        reporter.add(pack, *analysis);
        session.tell(
            pack.shown +
            " was not traced, because it cannot be run. Mend its errors first; `--no-config` shows all of them");
        return reporter.finish() == Findings ? Findings : Trouble;
    }
    if ((shots[0].onScreenshot = !options.input.empty())) {
        session.workspace.noteRead(toPath(options.input));
        const Image picture =
            screenshotFrom(readFile(toPath(options.input), facts.config.limits.renderMegabytes * megabyte / 4),
                           "--input: " + options.input, facts.config.limits);
        shots[0].size = parseSize(options.size, {picture.width, picture.height});
        session.renderer.setScreenshot(picture);
    }
    const EncodedPlanPointer plan = planFor(*linked, facts.config.limits, session.workspace.compiler);
    TraceRequest traceRequest{shots[0], passFrom(facts.pack, options.pass)};
    traceRequest.pixel =
        pixelFrom(options.pixel, plan->images[plan->outputs[traceRequest.pass]].sizeOn(traceRequest.shot.size));
    const Trace trace = session.renderer.trace(plan, traceRequest);
    if (!trace.unsupported.empty())
        throw Failure("this pass of {} cannot be run on the built-in device. Linting it says why", pack.shown);
    const TraceReport report(facts, traceRequest, trace);
    session.emit(options.format == "json"
                     ? report.value().dump()
                     : report.text(options.output.empty() && wantsColour(options.colour, session.console.isTerminal)));
    return Clean;
}

} // namespace vpfx::cli
