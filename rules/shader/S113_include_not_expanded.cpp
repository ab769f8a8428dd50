#include "core/formats/vpfx/includes.hpp"
#include "rules/support/common.hpp"
#include "rules/support/includes.hpp"
#include "rules/support/shaders.hpp"

namespace vpfx::rules {

namespace {

Finding& reportInclude(const Facts& facts, Sink& out, const Shader& shader, const glsl::Directive& include) {
    const Origin origin = shader.prepared.text().originOf(include.whole);
    const Source& file = *origin.place.file;
    const Span directive = *origin.place.span;
    const Span line = file.lineAt(directive.begin);
    const std::string_view before = Span{line.begin, directive.begin}.of(file.text());
    const std::string_view comment = trim(Span{directive.end, std::max(line.end, directive.end)}.of(file.text()));
    std::string_view path =
        origin.place.text().substr(std::min(origin.place.text().find("include") + 7, directive.size()));
    path.remove_prefix(std::min(path.find_first_not_of(" \t\"'<"), path.size()));
    const std::string_view after = path.substr(std::min(path.find_first_of("\"'>;"), path.size()));
    path.remove_suffix(after.size());
    const bool codeFollows =
        after.find_first_not_of("\"'>; \t") != npos || (after.empty() && path.find_first_of(" \t") != npos);
    const std::string right = fmt::format("#include \"{}\"", path.empty() ? "path" : path);
    if (line.begin == utf8Bom.size() && file.text().starts_with(utf8Bom))
        return out.add(origin, "an invisible byte order mark (BOM) hides this include from the mod")
            .help(R"(save the file as "UTF-8", not "UTF-8 with BOM")")
            .fix("remove the BOM", {{{&file, Span{0, utf8Bom.size()}}, ""}}, Safety::Safe, Hides::OtherFaults);
    std::string_view how = comment.empty() ? "with something before it" : "with a comment after it";
    if (codeFollows)
        how = "with code after it";
    else if (origin.place.text() != right)
        how = "that is written this way";
    Finding& finding = out.add(origin, "the mod does not expand an include {}", how);
    const bool isInPack = facts.pack.archive.file(resolveInclude(file.name(), path)) != nullptr;
    if (!isInPack && !codeFollows && adviseOnGamesPath(finding, facts, origin.place, path))
        return finding;
    if (!isInPack && !path.empty())
        finding.help("put `{}` on a line of its own, and add that file, which is not in the pack yet", right);
    finding.help("put `{}` on a line of its own", right);
    if (path.empty() || codeFollows || directive.end > line.end || !allOf(before, isSpace) ||
        (contains(comment, "/*") && !comment.ends_with("*/")))
        return finding;
    const std::string above = comment.empty() ? "" : fmt::format("{}{}{}", comment, file.lineEnd(), before);
    return finding.fix("put the include on a line of its own",
                       {{{&file, Span{directive.begin, std::max(line.end, directive.end)}}, above + right}},
                       Safety::Safe, Hides::OtherFaults);
}

void checkIncludeNotExpanded(const Facts& facts, Sink& out) {
    for (const Shader& shader : facts.shaders.used) {
        for (const glsl::Directive& include : shader.unit->directives) {
            if (shader.errors.empty() || include.name != "include" || !include.active ||
                !shader.prepared.text().isAuthors(include.whole.begin))
                continue;
            Finding& finding = reportInclude(facts, out, shader, include);
            for (const CompileError& error : shader.errors) // what follows lacks the file's contents
                if (error.span.end > include.whole.begin || error.span.size() == 0)
                    finding.replaces(Code::S101, &error);
        }
    }
}

} // namespace

Rule includeNotExpanded() {
    return {.code = "S113",
            .name = "include-not-expanded",
            .severity = Severity::Error,
            .formats = onlyVpfx,
            .hasFix = HasFix::Sometimes,
            .summary = "The mod does not expand this `#include`.",
            .inGame = notCompiled,
            .explanation =
                "The mod expands only a line that holds `#include \"path\"` and nothing else. A comment after it, "
                "angle brackets, or a space after the `#` leaves the line to the compiler, which fails on it.",
            .example = twoPass({finishFile, R"(#include "lib/tone.glsl")", R"(#include "lib/tone.glsl" // for tone)"}),
            .check = checkIncludeNotExpanded};
}

} // namespace vpfx::rules
