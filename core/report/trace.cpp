#include "core/report/trace.hpp"

#include "core/engine/fault_words.hpp"
#include "core/report/witness.hpp"
#include "core/text/escape.hpp"
#include "core/text/strings.hpp"

#include <fmt/format.h>
#include <set>
#include <utility>

namespace vpfx {

namespace {

std::string valueText(const TraceReport::Value& value) {
    constexpr std::size_t mostShown = 16;
    std::vector<std::string> parts;
    for (const double number : std::span(value.numbers).first(std::min(value.numbers.size(), mostShown)))
        parts.push_back(numberText(number, value.scalar));
    if (value.numbers.size() > mostShown)
        parts.emplace_back("...");
    return parts.size() == 1 ? parts[0] : '(' + join(parts, ", ") + ')';
}

std::string endingText(const Trace& trace) {
    switch (trace.ending) {
    case Trace::Stored:
        return fmt::format("stored {}, {}, {}, {} of 255", trace.stored[0], trace.stored[1], trace.stored[2],
                           trace.stored[3]);
    case Trace::Discarded: return "discarded";
    case Trace::Missed: return "not drawn: the pass's triangle does not cover it";
    case Trace::Endless: return "caught in a loop that does not end";
    case Trace::Spent: break;
    }
    return "stopped at `pixel-steps`";
}

std::size_t lineNumberOf(const Place& place) {
    return place.span ? place.file->lineNumber(place.span->begin) : 1;
}

/// The author's line that holds a site's name, operator or keyword, with no steps yet.
TraceReport::Line lineAt(const Facts& facts, const TraceStep& step) {
    const Culprit site = culpritAt(facts, step.site);
    const Place place = site.shader.originOf(site.shader.unit->tokens[site.node.token]).place;
    const Source& file = place.file ? *place.file : *site.shader.file.source;
    const std::string_view text = trim(file.lineAt(place.span.value_or(Span{}).begin).of(file.text()));
    return {file.name(), lineNumberOf(place), printable(shorten(replaceAll(text, "\t", " "), 200)), step.loops};
}

/// Where a fault came from, unless that is the line at which it shows.
std::string sourceOf(const TraceReport::Mark& mark, const TraceReport::Line& line) {
    if (mark.framesAgo > 0)
        return fmt::format(" ({} ago, in pass {}, {}:{})", counted(mark.framesAgo, "frame"), quote(mark.pass),
                           printable(mark.file), mark.line);
    if (mark.isOfEarlierPass)
        return fmt::format(" (in pass {}, {}:{})", quote(mark.pass), printable(mark.file), mark.line);
    const bool isHere = mark.file == line.file && mark.line == line.line;
    return isHere ? "" : fmt::format(" ({}:{})", printable(mark.file), mark.line);
}

/// Whether a step belongs to the same run of a line as the steps before it.
bool continues(const TraceReport::Line& last, const TraceReport::Line& line, const TraceStep& step) {
    return last.line == line.line && last.file == line.file && last.loops == line.loops && last.foldedTurns == 0 &&
           step.kind != TraceStep::Folded &&
           !anyOf(last.values, [&](const TraceReport::Value& value) { return value.name == step.name; });
}

} // namespace

TraceReport::TraceReport(const Facts& facts, const TraceRequest& traceRequest, const Trace& trace)
    : pass(facts.graph.passes[traceRequest.pass].name()), scene(traceRequest.shot.name), pixel(traceRequest.pixel),
      outcome(trace) {
    outcome.steps.clear();
    std::set<std::pair<const glsl::Node*, Fault>> marked;
    for (const TraceStep& step : trace.steps) {
        const std::optional<Culprit> culprit =
            step.origin ? culpritOf(facts, step.origin->site, step.origin->fault) : std::nullopt;
        if (step.kind == TraceStep::Faulted && (!culprit || marked.contains({&culprit->node, step.origin->fault})))
            continue;
        if (Line fresh = lineAt(facts, step); lines.empty() || !continues(lines.back(), fresh, step))
            lines.push_back(std::move(fresh));
        Line& line = lines.back();
        line.foldedTurns = step.turnsLeftOut;
        if (step.kind == TraceStep::Value)
            line.values.push_back(
                {step.name, step.scalar, step.values, culprit && step.origin->fault != Fault::Precision});
        if (culprit && marked.emplace(&culprit->node, step.origin->fault).second) {
            const FaultOrigin& origin = *step.origin;
            const Pass& maker = facts.graph.passes[origin.pass];
            const Place place = origin.fault == Fault::NotRun ? maker.namePlace() : culprit->origin().place;
            line.marks.push_back({.code = codeOf(origin.fault),
                                  .message = describe(origin.fault, *culprit, step.operands),
                                  .pass = maker.name(),
                                  .isOfEarlierPass = origin.pass != traceRequest.pass,
                                  .framesAgo = origin.framesAgo,
                                  .file = place.file->name(),
                                  .line = lineNumberOf(place),
                                  .operands = step.operands,
                                  .first = marked.size() == 1});
        }
    }
}

std::string TraceReport::text(bool colour) const {
    const auto paint = [&](std::string_view ink, const std::string& words) {
        return colour ? fmt::format("\x1b[{}m{}\x1b[0m", ink, words) : words;
    };
    std::string text =
        fmt::format("pass {}, pixel {},{} of {}x{} from the top left, scene {}{}\n", quote(pass), pixel.x, pixel.y,
                    outcome.size.width, outcome.size.height, printable(scene), frameText(outcome.frame));
    std::string_view file;
    for (const Line& line : lines) {
        if (std::exchange(file, line.file) != line.file)
            text += paint("1;34", printable(line.file)) + '\n';
        const std::string indent(2 * line.loops, ' ');
        const std::string margin = paint("1;34", "      | ") + indent + "  ";
        if (line.foldedTurns > 0) {
            text += fmt::format("{}... {} of the loop on line {} ...\n", margin, counted(line.foldedTurns, "more turn"),
                                line.line);
            continue;
        }
        text += paint("1;34", fmt::format("{:>5} | ", line.line)) + indent + line.text + '\n';
        std::vector<std::string> parts;
        parts.reserve(line.values.size());
        for (const Value& value : line.values)
            parts.push_back(paint(value.undefined ? "33" : "36",
                                  value.numbers.empty() ? value.name
                                                        : fmt::format("{} = {}{}", value.name, valueText(value),
                                                                      value.undefined ? " (undefined)" : "")));
        if (!parts.empty())
            text += margin + join(parts, "; ") + '\n';
        for (const Mark& mark : line.marks) {
            const std::string_view lead = mark.first ? "the first undefined value, " : "";
            text += margin +
                    paint("1;33", fmt::format("^ {}{}: {}{}", lead, mark.code, mark.message, sourceOf(mark, line))) +
                    '\n';
        }
    }
    return text + fmt::format("{}, after {} and {}\n", endingText(outcome),
                              counted(static_cast<std::size_t>(outcome.instructions), "instruction"),
                              counted(static_cast<std::size_t>(outcome.reads), "texture read"));
}

json::Value TraceReport::value() const {
    json::Value list = json::Value::array();
    json::Value first;
    for (const Line& line : lines) {
        json::Value values = json::Value::array();
        for (const Value& one : line.values)
            values.push({{"name", one.name},
                         {"value", numbersValue(one.numbers)},
                         {"text", one.numbers.empty() ? "" : valueText(one)},
                         {"undefined", one.undefined}});
        json::Value faults = json::Value::array();
        for (const Mark& mark : line.marks) {
            json::Value fault{{"code", mark.code}, {"message", mark.message},
                              {"pass", mark.pass}, {"file", mark.file},
                              {"line", mark.line}, {"operands", numbersValue(mark.operands)}};
            if (mark.framesAgo > 0)
                fault.set("frames_ago", mark.framesAgo);
            faults.push(fault);
            first = mark.first ? fault : first;
        }
        list.push({{"file", line.file},
                   {"line", line.line},
                   {"source", line.text},
                   {"loops", line.loops},
                   {"folded_turns", line.foldedTurns},
                   {"values", values},
                   {"faults", faults}});
    }
    constexpr std::array endings{"stored", "discarded", "missed", "endless", "stopped"};
    json::Value value{{"schema_version", 1},
                      {"pass", pass},
                      {"scene", scene},
                      {"pixel", json::Value::array({pixel.x, pixel.y})},
                      {"size", json::Value::array({outcome.size.width, outcome.size.height})},
                      {"lines", list},
                      {"first_undefined", first},
                      {"ending", endings.at(outcome.ending)},
                      {"stored", outcome.ending == Trace::Stored
                                     ? numbersValue({outcome.stored.begin(), outcome.stored.end()})
                                     : json::Value()},
                      {"steps", outcome.instructions},
                      {"reads", outcome.reads}};
    if (outcome.frame)
        value.set("frame", outcome.frame->number).set("start", nameOf(outcome.frame->start));
    return value;
}

} // namespace vpfx
