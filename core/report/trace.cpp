#include "core/report/trace.hpp"

#include "core/engine/sites.hpp"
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
    default: return "stopped at `pixel-steps`";
    }
}

} // namespace

TraceReport::TraceReport(const Facts& facts, const Tracing& tracing, const Trace& trace)
    : pass(facts.pack.passes[tracing.pass].name()), scene(tracing.shot.name), pixel(tracing.pixel), outcome(trace) {
    outcome.steps.clear();
    SiteFinder finder(facts);
    std::set<std::pair<Site, Fault>> marked;
    const auto lineOf = [](const Place& place) { return place.span ? place.file->lineNumber(place.span->begin) : 1; };
    for (const TraceStep& step : trace.steps) {
        const Place place = finder.lineOf(step.site).place;
        const std::size_t number = lineOf(place);
        const bool continues =
            !lines.empty() && lines.back().line == number && lines.back().file == place.file->name() &&
            lines.back().loops == step.loops && lines.back().foldedTurns == 0 && step.kind != TraceStep::Folded &&
            !anyOf(lines.back().values, [&](const Value& value) { return value.name == step.site.name; });
        if (!continues)
            lines.push_back(
                {place.file->name(), number, printable(shorten(replaceAll(place.text(), "\t", " "), 200)), step.loops});
        Line& line = lines.back();
        if (step.kind == TraceStep::Folded)
            line.foldedTurns = static_cast<std::size_t>(step.values[0]);
        else if (step.kind == TraceStep::Value)
            line.values.push_back(
                {step.site.name, step.scalar, step.values, step.undefined && step.fault != Fault::Precision});
        if ((step.undefined || step.kind == TraceStep::Faulted) && marked.emplace(step.origin, step.fault).second) {
            const std::vector<double> operands = step.kind == TraceStep::Faulted ? step.values : std::vector<double>();
            const Place origin = finder.find(step.origin, step.fault).origin.place;
            line.marks.push_back({codeOf(step.fault), describe(step.fault, step.origin.name, operands),
                                  origin.file->name(), lineOf(origin), operands, marked.size() == 1});
        }
    }
}

std::string TraceReport::text(bool colour) const {
    const auto paint = [&](std::string_view ink, const std::string& words) {
        return colour ? fmt::format("\x1b[{}m{}\x1b[0m", ink, words) : words;
    };
    std::string text = fmt::format("pass {}, pixel {},{} of {}x{} from the top left, scene {}\n", quote(pass), pixel.x,
                                   pixel.y, outcome.size.width, outcome.size.height, printable(scene));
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
        for (const Value& value : line.values)
            parts.push_back(paint(value.undefined ? "33" : "36",
                                  value.numbers.empty() ? value.name
                                                        : fmt::format("{} = {}{}", value.name, valueText(value),
                                                                      value.undefined ? " (undefined)" : "")));
        if (!parts.empty())
            text += margin + join(parts, "; ") + '\n';
        for (const Mark& mark : line.marks) {
            const bool elsewhere = mark.file != line.file || mark.line != line.line;
            text +=
                margin +
                paint("1;33", fmt::format("^ {}{}: {}{}", mark.first ? "the first undefined value, " : "", mark.code,
                                          mark.message,
                                          elsewhere ? fmt::format(" ({}:{})", printable(mark.file), mark.line) : "")) +
                '\n';
        }
    }
    return text + fmt::format("{}, after {} and {}\n", endingText(outcome),
                              counted(outcome.instructions, "instruction"), counted(outcome.reads, "texture read"));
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
            const json::Value fault{{"code", mark.code},
                                    {"message", mark.message},
                                    {"file", mark.file},
                                    {"line", mark.line},
                                    {"operands", numbersValue(mark.operands)}};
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
    return {{"schema_version", 1},
            {"pass", pass},
            {"scene", scene},
            {"pixel", json::Value::array({pixel.x, pixel.y})},
            {"size", json::Value::array({outcome.size.width, outcome.size.height})},
            {"lines", list},
            {"first_undefined", first},
            {"ending", endings.at(outcome.ending)},
            {"stored", outcome.ending == Trace::Stored ? numbersValue({outcome.stored.begin(), outcome.stored.end()})
                                                       : json::Value()},
            {"steps", outcome.instructions},
            {"reads", outcome.reads}};
}

} // namespace vpfx
