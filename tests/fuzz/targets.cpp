#include "tests/fuzz/targets.hpp"

#include "core/analysis/exporter.hpp"
#include "core/analysis/upgrader.hpp"
#include "core/analysis/workspace.hpp"
#include "core/engine/pack_report.hpp"
#include "core/glsl/influence.hpp"
#include "core/hosts/readers.hpp"
#include "core/port/writer.hpp"
#include "core/report/report.hpp"
#include "core/shader/lean_prelude.hpp"
#include "core/shader/token_per_line_copy.hpp"
#include "core/system/worker.hpp"
#include "core/text/escape.hpp"
#include "core/text/failure.hpp"
#include "core/text/strings.hpp"
#include "core/text/unicode.hpp"
#include "rules/list.hpp"
#include "tests/fuzz/execute_target.hpp"

namespace vpfx::test {

namespace {

void promise(bool kept, std::string_view what) {
    if (!kept)
        throw std::logic_error(std::string(what));
}

void promiseInside(Span span, std::string_view text) {
    promise(span.begin <= span.end && span.end <= text.size(), "a span lies inside its file");
}

void promiseInside(const Place& place) {
    if (place.span)
        promiseInside(*place.span, place.file->text());
}

bool sameTree(const json::Node& a, const json::Node& b) {
    return a.type == b.type && a.boolean == b.boolean && a.number == b.number && a.text == b.text && a.key == b.key &&
           a.span == b.span && a.keySpan == b.keySpan &&
           std::equal(a.children.begin(), a.children.end(), b.children.begin(), b.children.end(), sameTree);
}

/// The input is these files' contents in order, with a line of `====` between each two.
Archive archiveFrom(std::string_view input, std::initializer_list<const char*> names) {
    constexpr std::string_view divider = "\n====\n";
    Archive files;
    for (const char* name : names) {
        const std::size_t end = std::min(input.find(divider), input.size());
        files.put(name, std::string(input.substr(0, end)));
        input.remove_prefix(std::min(end + divider.size(), input.size()));
    }
    return files;
}

void fuzzJson(std::string_view input) {
    const Source file("a.json", std::string(input));
    const json::Document ours = json::parseLenient(file, {});
    for (const json::SyntaxError& error : ours.errors)
        promiseInside(error.span, input);
    for (const json::Quirk& quirk : ours.quirks)
        promiseInside(quirk.span, input);
    promise(ours.root || ours.limit || !ours.errors.empty(), "a refusal has a reason");
    if (const auto standard = json::parseStandard(file, {}))
        promise(ours.root && standard->root && ours.errors.empty() && ours.quirks.empty() &&
                    sameTree(*ours.root, *standard->root),
                "both readers agree");
}

void fuzzIncludes(std::string_view input) {
    const Archive files = archiveFrom(input, {"shaders/main.fsh", "shaders/a.glsl", "shaders/lib/b.glsl"});
    Limits limits;
    limits.shaderMegabytes = 1;
    const std::unique_ptr<const Pack> pack = readPack(files, limits);
    const Prepared shader =
        pack->format().shaders().preparer(*pack, limits, {})->prepare(*files.file("shaders/main.fsh")->source);
    for (const IncludeFault& fault : shader.expansion.faults)
        promiseInside(fault.directive.place);
    for (const ImportDirective& found : shader.imports)
        promiseInside(found.directive.place);
    for (const glsl::Token& token : glsl::tokenize(shader.text().text())) {
        const Origin origin = shader.text().originOf(token.spelling());
        promiseInside(origin.place);
        promise(origin.writer != WrittenBy::Author || token.text.starts_with(origin.place.text()),
                "the author's text maps back to itself");
    }
    promise(firstBadByte(shader.forCompiler()) == npos, "the compiler gets UTF-8");
}

void fuzzCompileLog(std::string_view input) {
    const Archive files = archiveFrom(input, {"log", "shader"});
    const Source& shader = *files.file("shader")->source;
    MappedText text;
    text.copy(shader, {0, shader.text().size()}, {});
    const auto unit = glsl::read(text.text(), {}, defaultProfile(), {});
    const std::vector<glsl::Token>& tokens = unit->tokens;
    for (const CompileError& error : locateErrors(parseLog(files.file("log")->text(), 200), text, *unit, shader)) {
        promiseInside(error.origin.place);
        promise(error.statement.begin <= error.statement.end && error.statement.end <= tokens.size(),
                "a statement is made of tokens");
    }
}

void followValues(const glsl::Unit& unit) {
    StepBudget steps(1'000'000);
    try {
        glsl::Dataflow flow(unit, steps);
        for (const glsl::Node& node : unit.nodes) {
            if (node.kind != glsl::Node::Name)
                continue;
            for (const glsl::Dataflow::ReachingDefinition& reach : flow.reaching(node))
                promise(reach.definition->variable == node.symbol, "a definition reaches only its own variable");
            flow.sourcesOf(node);
            flow.alwaysRuns(node, [](const glsl::Node&) { return true; });
            promise(!matters(flow, node) || canRun(node), "what cannot run does not matter");
        }
    } catch (const OutOfSteps&) { // NOLINT(bugprone-empty-catch): that is its limit at work
    }
}

void fuzzGlsl(std::string_view input) {
    Limits limits;
    limits.shaderTokens = 100'000;
    limits.shaderNesting = 200;
    const std::string& prelude = defaultProfile().prelude.text;
    const auto unit = glsl::read(prelude + std::string(input), {0, prelude.size()}, defaultProfile(), limits);
    for (const glsl::Token& token : unit->tokens) {
        promiseInside(token.site.span(), unit->text);
        promiseInside(token.outer.span(), unit->text);
        promise(token.pasted || token.spelling().of(unit->text) == token.text, "a token is spelled where it says");
    }
    for (const glsl::Node& node : unit->nodes) {
        promise(node.token < unit->tokens.size() && node.last < unit->tokens.size(), "a node is made of tokens");
        promiseInside(unit->spanOf(node).value_or(Span{}), unit->text);
    }
    for (const glsl::SyntaxError& error : unit->errors)
        promise(error.token < unit->tokens.size(), "an error is at a token");
    for (const glsl::Symbol* symbol : unit->visibleAt(unit->text.size()))
        promise(!unit->declarationOf(*symbol).empty(), "a symbol can be shown");
    if (const std::optional<std::string> lean = withLeanPrelude(unit->text, defaultProfile()))
        promise(std::ranges::count(*lean, '\n') == std::ranges::count(unit->text, '\n'), "each line keeps its number");
    if (unit->errors.empty() && !unit->limit) {
        followValues(*unit);
        const TokenPerLineCopy copy(*unit, defaultProfile(), TokenPerLineCopy::Functions::Reached);
        for (std::size_t line = split(copy.text(), '\n').size(); line > 0; --line)
            promise(copy.tokenOn(line).value_or(0) < unit->tokens.size(), "a line of the spread copy holds a token");
    }
}

/// glslang stays in a worker, as in the product: its crashes are findings, not ours to fix.
Workspace& fuzzingWorkspace() {
    static Workspace workspace(rules::builtinRules(), ownExecutable().parent_path() / "vpfx-lint", 1);
    return workspace;
}

AnalysisPointer checkedAnalysisOf(const Archive& files) {
    AnalysisPointer analysis = fuzzingWorkspace().analyse(files, {});
    const PackReport report = analysis->report();
    checkReport(report, files);
    promise(json::parseStandard({"report", jsonReport({&report, 1}, false)}, {}).has_value(),
            "the JSON report is JSON");
    return analysis;
}

void fuzzPack(std::string_view input) {
    const Archive files =
        archiveFrom(input, {"pack.json", "post_effect/main.json", "shaders/screen.vsh", "shaders/tint.fsh",
                            "shaders/finish.fsh", "shaders/lib/tone.glsl", "textures/grain.png"});
    const AnalysisPointer analysis = checkedAnalysisOf(files);
    try {
        const ExportedPack exported = exportOf(analysis, {}, fuzzingWorkspace(), {});
        promise(exported.analysis || !exported.shipment.refusal.empty(), "a refused export has a reason");
    } catch (const Failure&) { // NOLINT(bugprone-empty-catch): a refusal is a right answer
    }
}

void fuzzResourcePack(std::string_view input) {
    const Archive files = archiveFrom(
        input, {"pack.mcmeta", "assets/minecraft/post_effect/creeper.json", "assets/demo/shaders/a.fsh",
                "assets/demo/shaders/a.vsh", "assets/demo/shaders/include/a.glsl", "new/assets/demo/shaders/a.fsh",
                "assets/minecraft/post_effect/transparency.json", "assets/demo/textures/effect/a.png"});
    checkedAnalysisOf(files);
    try {
        const Upgrade upgrade = upgradeOf(files, {}, "26.3", fuzzingWorkspace(), {});
        for (const auto& [name, entry] : files.entries) {
            const Entry* after = upgrade.change.after.file(name);
            promise(name == "pack.mcmeta" || !upgrade.isReadByOlderGames(name) ||
                        (after && after->text() == entry.text()),
                    "an upgrade changes no file that an older game reads");
        }
    } catch (const Failure&) { // NOLINT(bugprone-empty-catch): a refusal is a right answer
    }
}

/// The first file is read as each kind of effect, and the rest are what it may name.
void fuzzImport(std::string_view input) {
    Limits limits;
    limits.shaderTokens = limits.allShaderTokens = 100'000;
    limits.shaderMegabytes = 1;
    const VpfxProfile& profile = vpfxProfile();
    constexpr const char* postEffect = "assets/x/post_effect/a.json";
    const Archive archive = archiveFrom(input, {"final.fsh", "final.vsh", "composite.fsh", "shaders.properties",
                                                "a.glslp", "a.json", "dimension.properties", "pack.mcmeta", postEffect,
                                                "assets/x/shaders/a.fsh", "assets/x/shaders/a.vsh"});
    const std::vector<std::function<port::Effect(port::Collection&)>> readers{
        [&](port::Collection& files) { return port::readSingleShader(files, "final.fsh", profile); },
        [&](port::Collection& files) { return port::readIsf(files, "final.fsh", profile); },
        [&](port::Collection& files) { return port::readIris(files, "", profile); },
        [&](port::Collection& files) { return port::readMinecraft(files, "a.json", profile); },
        [&](port::Collection& files) { return port::readMinecraft(files, postEffect, profile); },
        [](port::Collection& files) { return port::readLibretro(files, "a.glslp", 1); },
        [](port::Collection& files) { return port::readCube(files, "final.fsh"); }};
    for (const auto& read : readers) {
        try {
            port::Collection files(archive, limits);
            const port::NewPack pack = port::newPackOf(read(files), "demo", profile, limits);
            for (const auto& [name, text] : pack.files)
                promise(isPathForNewFile(name), "a new file stays inside the pack");
            for (const std::string_view name : {manifestName, usualGraphName})
                promise(json::parseStandard({"json", pack.files.at(std::string(name))}, {}).has_value(),
                        "the new JSON is JSON");
        } catch (const Failure&) { // NOLINT(bugprone-empty-catch): a refusal is a right answer
        }
    }
}

} // namespace

void checkReport(const PackReport& report, const Archive& files) {
    promise(report.failures.empty(), join(report.failures, "; "));
    const auto promiseInPack = [&](const Location& where) {
        if (!where.file.empty())
            promiseInside(where.span, files.entries.at(where.file).text());
    };
    for (const Diagnostic& found : report.diagnostics) {
        promiseInPack(found.where);
        promise(!found.help.empty(), found.code + " says what to do");
        for (const LocatedRelated& related : found.related)
            promiseInPack(related.where);
        for (const LocatedEdit& edit : found.fix ? found.fix->edits : std::vector<LocatedEdit>())
            promiseInPack(edit.where);
    }
    const std::string text = textReport(report, {});
    promise(firstBadByte(text) == npos && !contains(text, "\x1b") && !contains(text, "\r"), "the report is printable");
}

void fuzz(std::string_view target, std::string_view input) {
    static const std::map<std::string_view, void (*)(std::string_view)> targets{
        {"json", fuzzJson},
        {"includes", fuzzIncludes},
        {"compile_log", fuzzCompileLog},
        {"glsl", fuzzGlsl},
        {"execute", [](std::string_view bytes) { fuzzExecute(bytes, fuzzingWorkspace()); }},
        {"pack", fuzzPack},
        {"resource_pack", fuzzResourcePack},
        {"import", fuzzImport}};
    targets.at(target)(input);
}

} // namespace vpfx::test
