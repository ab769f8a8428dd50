// The commands that show something of one pack without judging it.
#include "cli/commands.hpp"
#include "core/analysis/edition_trier.hpp"
#include "core/engine/pack_report.hpp"
#include "core/report/graph.hpp"
#include "core/report/places.hpp"
#include "core/report/report.hpp"
#include "core/report/settings_list.hpp"
#include "core/text/suggest.hpp"
#include "core/text/unicode.hpp"

namespace vpfx::cli {

namespace {

/// Says on stderr which errors are in the way.
Status showObstacles(Session& session, const PackLocation& pack, const Analysis& analysis, std::string_view what) {
    PackReport report = makeReport(analysis.results, analysis.facts, analysis.showingAll());
    std::erase_if(report.diagnostics, [](const Diagnostic& found) { return found.severity != Severity::Error; });
    report.path = pack.shown;
    session.console.err << textReport(report, {});
    session.tell(fmt::format("{} until that is fixed", what));
    return Findings;
}

/// By its name in the pack, its path on the disk, or its name in a graph.
const Entry& findShader(const PackLocation& location, const Pack& pack, const std::string& written) {
    const ShaderFormat& format = pack.format().shaders();
    const std::string name = replaceAll(written, "\\", "/");
    std::vector<std::string> candidates{name,
                                        location.isZip ? "" : pathWithin(location.path, toPath(written)).value_or("")};
    for (const Stage stage : {Stage::Fragment, Stage::Vertex})
        candidates.push_back(
            format.fileNamedBy(pack, name.ends_with(extensionOf(stage)) ? withoutExtension(name) : name, stage));
    candidates.push_back("shaders/" + name.substr(name.find(':') + 1));
    for (const std::string& candidate : candidates)
        if (const Entry* entry = pack.archive.file(candidate); entry && format.isShaderSource(candidate))
            return *entry;
    for (const Pass& pass : pack.graph.passes)
        if (anyOf(pass.shaders, [&](const ShaderReference& one) { return one.isGames && one.text == written; }))
            throw Failure("{} is the game's own shader, and not in the pack. Name one of the pack's", quote(written));
    NearMiss search(name);
    std::string_view example = "shaders/post/blur.fsh";
    for (const auto& [file, entry] : pack.archive.entries) {
        search.offer(format.isShaderSource(file) ? file : "");
        if (file.ends_with(".fsh") && baseName(example) != baseName(name))
            example = file;
    }
    throw Failure("{} has no shader {}; {}", location.shown, quote(written),
                  didYouMean(search.best(), "name one like " + quote(example)));
}

/// Those of the pack's effects in the game that is drawn, if it has any passes.
std::vector<const Facts*> effectsOf(const Analysis& analysis) {
    std::vector<const Facts*> effects;
    for (const JudgedReading* reading : analysis.readingsInGame())
        if (!reading->facts.graph.passes.empty())
            effects.push_back(&reading->facts);
    return effects;
}

} // namespace

Status graphCommand(Session& session) {
    const Size screen = parseSize(session.options.size, {1920, 1080});
    const PackLocation pack = session.namedPack();
    const AnalysisPointer analysis = session.workspace.analyse(pack);
    const Facts& facts = analysis->facts;
    if (facts.graph.passes.empty())
        return showObstacles(session, pack, *analysis, "the graph cannot be drawn");
    const std::string& format = session.options.format;
    if (format == "dot")
        session.emit(graphAsDot(facts, screen));
    else if (format == "mermaid")
        session.emit(graphAsMermaid(facts, screen));
    else
        session.emit(graphsAsText(effectsOf(*analysis), screen));
    return Clean;
}

Status settingsCommand(Session& session) {
    const PackLocation pack = session.namedPack();
    const AnalysisPointer analysis = session.workspace.analyse(pack);
    const Facts& facts = analysis->facts;
    if (!facts.pack.archive.opened())
        return showObstacles(session, pack, *analysis, "the settings cannot be listed");
    const std::vector<Variant> variants = variantsOf(facts);
    session.emit(session.options.format == "json" ? settingsAsJson(facts, variants) : settingsAsText(facts, variants));
    if (effectsOf(*analysis).size() > 1)
        session.tell(fmt::format("the passes' values are those of {}. For another effect's, add --effect",
                                 quote(facts.pack.reading.effect)));
    for (const FailedMark& failed : facts.tuning.failedMarks)
        session.tell(fmt::format("{}: {} is not a setting; to make it one, {}",
                                 placeText(pack.shown, locate(failed.name)), quote(failed.name.text()), failed.advice));
    for (const auto& [name, entry] : facts.pack.archive.entries)
        if (facts.pack.format().shaders().isShaderSource(name) && looksLikeUtf16(entry.text()))
            session.tell(name + " is saved as UTF-16, so it could not be read. Save it as UTF-8");
    return Clean;
}

Status preprocessCommand(Session& session) {
    const PackLocation location = session.namedPack();
    const Config config = session.workspace.configOf(location);
    const Archive files = session.workspace.read(location, config);
    const std::unique_ptr<PackText> text = session.workspace.start(files, config);
    if (const Pack& pack = text->pack; files.opened()) {
        const Entry& file = findShader(location, pack, session.options.subject);
        const Prepared shader =
            pack.format().shaders().preparer(pack, config.limits, text->tuning.substitutions())->prepare(*file.source);
        if (shader.complete() && !file.unreadable) {
            session.emitPackText(shader.forCompiler());
            return Clean;
        }
    }
    return showObstacles(session, location, *session.workspace.analyse(files, config), "the shader cannot be expanded");
}

} // namespace vpfx::cli
