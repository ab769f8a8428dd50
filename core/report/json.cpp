#include "core/json/writer.hpp"
#include "core/report/report.hpp"
#include "core/report/witness.hpp"

namespace vpfx {

namespace {

using json::Value;

Value textOrNull(const std::string& text) {
    return text.empty() ? Value() : Value(text);
}

Value withPlace(Value object, const Location& where) {
    const auto& region = where.region;
    object.set("file", textOrNull(where.file));
    object.set("line", region ? Value(region->begin.line) : Value())
        .set("column", region ? Value(region->begin.column) : Value());
    object.set("end_line", region ? Value(region->end.line) : Value())
        .set("end_column", region ? Value(region->end.column) : Value());
    return object;
}

Value fixValue(const LocatedFix& fix) {
    Value edits = Value::array();
    for (const LocatedEdit& edit : fix.edits)
        edits.push(withPlace(
            {{"text", edit.text}, {"offset", edit.where.span.begin}, {"length", edit.where.span.size()}}, edit.where));
    Value newFiles = Value::array();
    for (const NewFile& file : fix.newFiles)
        newFiles.push({{"file", file.name}, {"text", file.text}});
    return {{"title", fix.title},
            {"safe", fix.safe},
            {"edits", edits},
            {"new_files", newFiles},
            {"rename", fix.rename ? Value{{"from", fix.rename->from}, {"to", fix.rename->to}} : Value()}};
}

Value witnessValue(const Witness& seen, const std::string& pack) {
    Value value{{"scene", seen.scene},
                {"pass", seen.pass},
                {"pixel", Value::array({seen.x, seen.y})},
                {"operands", numbersValue(seen.operands)},
                {"share", seen.share},
                {"trace", traceCommand(pack, seen)}};
    if (seen.frame)
        value.set("frame", seen.frame->number).set("start", nameOf(seen.frame->start));
    return value;
}

Value diagnosticValue(const Diagnostic& found, const std::string& pack) {
    Value related = Value::array();
    for (const LocatedRelated& other : found.related)
        related.push(withPlace({{"message", other.message}}, other.where));
    const std::string message = found.message + (found.twin.empty() ? "" : " (" + found.twin + ")");
    Value value =
        withPlace({{"code", found.code}, {"severity", nameOf(found.severity)}, {"message", message}}, found.where);
    value.set("pointer", found.pointer)
        .set("help", found.help)
        .set("in_game", textOrNull(found.inGame))
        .set("twin", textOrNull(found.twin));
    value.set("related", related).set("fix", found.fix ? fixValue(*found.fix) : Value());
    if (found.witness)
        value.set("witness", witnessValue(*found.witness, pack));
    if (found.isOfOtherEdition()) {
        Value settings = Value::object();
        for (const auto& [name, chosen] : found.settings)
            settings.set(name, chosen);
        value.set("settings", settings);
    }
    if (!found.variant.empty())
        value.set("variant", found.variant);
    if (!found.games.empty())
        value.set("games", Value::array({found.games.begin(), found.games.end()}));
    return value;
}

Value linesValue(const std::vector<RenderSummary::CostlyLine>& lines) {
    Value list = Value::array();
    for (const auto& [where, share] : lines)
        list.push({{"file", where.file}, {"line", where.region.value_or(Region()).begin.line}, {"share", share}});
    return list;
}

Value estimateValue(const RenderSummary& render) {
    Value times = Value::array();
    for (const RenderSummary::Estimate& estimate : render.estimates)
        for (std::size_t at = 0; at < estimatedScreens.size(); ++at)
            times.push({{"gpu", estimate.gpu},
                        {"width", estimatedScreens[at].size.width},
                        {"height", estimatedScreens[at].size.height},
                        {"low_ms", estimate.times[at].lowMs},
                        {"high_ms", estimate.times[at].highMs}});
    return render.estimates.empty() ? Value() : Value{{"all_passes", render.estimatesAll}, {"times", times}};
}

Value renderValue(const RenderSummary& render) {
    Value passes = Value::array();
    for (const RenderSummary::PassTime& pass : render.passes)
        passes.push({{"name", pass.name},
                     {"output", pass.output},
                     {"width", pass.width},
                     {"height", pass.height},
                     {"gpu_ms", pass.gpuSeconds ? Value(*pass.gpuSeconds * 1000) : Value()},
                     {"reads", pass.cost ? Value(pass.cost->reads) : Value()},
                     {"steps", pass.cost ? Value(pass.cost->steps) : Value()},
                     {"costliest_lines", linesValue(pass.costlyLines)},
                     {"share", pass.share ? Value(*pass.share) : Value()},
                     {"switched_off", pass.isSwitchedOff}});
    return {{"device", render.device},
            {"width", render.width},
            {"height", render.height},
            {"target_bytes", render.targetBytes},
            {"passes", passes},
            {"estimate", estimateValue(render)},
            {"remark", textOrNull(render.drawnAs)}};
}

Value packValue(const PackReport& pack, bool withTimings) {
    Value diagnostics = Value::array();
    for (const Diagnostic& found : pack.diagnostics)
        diagnostics.push(diagnosticValue(found, pack.path));
    Value value{{"path", pack.path},
                {"kind", pack.kind},
                {"loader", {{"accepts", pack.accepts}, {"code", textOrNull(pack.loaderCode)}}},
                {"diagnostics", diagnostics}};
    if (!pack.games.empty())
        value.set("games", Value::array({pack.games.begin(), pack.games.end()}));
    if (pack.render)
        value.set("render", renderValue(*pack.render));
    if (withTimings) {
        Value timings = Value::array();
        for (const ShaderTiming& shader : pack.timings)
            timings.push({{"file", shader.file},
                          {"state", shader.state},
                          {"prepare_ms", shader.prepareSeconds * 1000},
                          {"compile_ms", shader.compileSeconds * 1000},
                          {"cache", shader.cache}});
        value.set("timings", timings);
    }
    return value;
}

} // namespace

std::string jsonReport(std::span<const PackReport> packs, bool withTimings) {
    Value list = Value::array();
    for (const PackReport& pack : packs)
        list.push(packValue(pack, withTimings));
    return Value{{"schema_version", 1}, {"packs", list}}.dump();
}

} // namespace vpfx
