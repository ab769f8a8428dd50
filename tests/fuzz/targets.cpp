#include "tests/fuzz/targets.hpp"

#include "core/engine/pack_report.hpp"
#include "core/report/report.hpp"
#include "core/system/worker.hpp"
#include "core/text/escape.hpp"
#include "core/text/strings.hpp"
#include "core/text/unicode.hpp"
#include "rules/list.hpp"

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
    IncludeExpander expander(files, limits);
    const Prepared shader = prepare(*files.file("shaders/main.fsh")->source, files, expander);
    for (const IncludeFault& fault : shader.expansion.faults)
        promiseInside(fault.directive.place);
    for (const Import& found : shader.imports)
        promiseInside(found.directive.place);
    for (const Token& token : withoutDisabled(tokenize(shader.text().text()))) {
        const Origin origin = shader.text().originOf(token.span());
        promiseInside(origin.place);
        promise(origin.writer != Writer::Author || token.text.starts_with(origin.place.text()),
                "the author's text maps back to itself");
    }
    promise(firstBadByte(shader.forCompiler()) == npos, "the compiler gets UTF-8");
}

void fuzzCompileLog(std::string_view input) {
    const Archive files = archiveFrom(input, {"log", "shader"});
    const Source& shader = *files.file("shader")->source;
    MappedText text;
    text.copy(shader, {0, shader.text().size()}, {});
    const std::vector<Token> tokens = tokenize(text.text());
    for (const CompileError& error : locateErrors(files.file("log")->text(), text, tokens, shader)) {
        promiseInside(error.origin.place);
        promise(error.statement.begin <= error.statement.end && error.statement.end <= tokens.size(),
                "a statement is made of tokens");
    }
}

void fuzzPack(std::string_view input) {
    // glslang stays in a worker, as in the product: its crashes are findings, not ours to fix.
    static CompileService compiler({ownExecutable().parent_path() / "vpfx-lint", 1});
    const Archive files =
        archiveFrom(input, {"pack.json", "post_effect/main.json", "shaders/screen.vsh", "shaders/tint.fsh",
                            "shaders/finish.fsh", "shaders/lib/tone.glsl", "textures/grain.png"});
    const PackReport report = lint(files, {}, rules::builtinRules(), compiler);
    checkReport(report, files);
    promise(json::parseStandard({"report", jsonReport({&report, 1}, false)}, {}).has_value(),
            "the JSON report is JSON");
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
        for (const Related& related : found.related)
            promiseInPack(related.where);
        for (const Edit& edit : found.fix ? found.fix->edits : std::vector<Edit>())
            promiseInPack(edit.where);
    }
    const std::string text = textReport(report, {});
    promise(firstBadByte(text) == npos && !contains(text, "\x1b") && !contains(text, "\r"), "the report is printable");
}

void fuzz(std::string_view target, std::string_view input) {
    static const std::map<std::string_view, void (*)(std::string_view)> targets{
        {"json", fuzzJson}, {"includes", fuzzIncludes}, {"compile_log", fuzzCompileLog}, {"pack", fuzzPack}};
    targets.at(target)(input);
}

} // namespace vpfx::test
