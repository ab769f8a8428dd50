#include "rules/support/common.hpp"
#include "rules/support/shaders.hpp"

namespace vpfx::rules {

namespace {

constexpr std::string_view useInclude = "for a file of your own, write `#include \"shaders/path.glsl\"`";

void reportUnknownGameFile(const Facts& facts, Sink& out, const ImportDirective& found) {
    const std::string written = found.target.substr(found.target.find(':') + 1);
    NearMiss search(written);
    for (const GameImport& known : facts.pack.profile.imports)
        search.offer(known.file);
    Finding& finding = out.add(found.directive, "the game has no include called {}", quote(found.target))
                           .helpText(didYouMean(search.best(), useInclude));
    const Place& line = found.directive.place;
    if (const std::size_t at = line.text().rfind(written); at != npos && !search.best().empty()) {
        const std::size_t begin = line.span.value_or(Span{}).begin + at;
        finding.orFix("write " + quote(search.best()),
                      {{{line.file, Span{begin, begin + written.size()}}, search.best()}});
    }
}

void reportImport(const Facts& facts, Sink& out, const ImportDirective& found) {
    switch (found.state) {
    case ImportDirective::Resolved:
    case ImportDirective::OfOtherGame: break;
    case ImportDirective::Malformed:
        out.add(found.directive, "this import names no file")
            .help("write `#moj_import <minecraft:globals.glsl>`; {}", useInclude);
        break;
    case ImportDirective::OtherNamespace:
        out.add(found.directive, "the game has no namespace {} to import from",
                quote(found.target.substr(0, found.target.find(':'))))
            .help("{}", useInclude);
        break;
    case ImportDirective::UnknownGameFile: reportUnknownGameFile(facts, out, found); break;
    case ImportDirective::NotInPack:
        out.add(found.directive, "the imported file {} is not in the pack", quote(found.target))
            .help("add it, or correct the path, which starts at this file's folder");
        break;
    case ImportDirective::BadCharacters:
        out.add(found.directive, "the game cannot find {}, because of the characters in its path", quote(found.target))
            .help("use only a-z, 0-9 and _ . - /, or use `#include`");
        break;
    }
}

void checkUnresolvedImport(const Facts& facts, Sink& out) {
    eachStageFile(facts, [&](const Shader& shader, bool used) {
        for (const ImportDirective& found : shader.prepared.imports)
            if (used || found.state != ImportDirective::Malformed) // the game leaves that one to the compiler
                reportImport(facts, out, found);
    });
}

} // namespace

Rule unresolvedImport() {
    return {.code = "S112",
            .name = "unresolved-import",
            .severity = Severity::Error,
            .formats = onlyVpfx,
            .hasFix = HasFix::Sometimes,
            .summary = "A `#moj_import` cannot be resolved.",
            .inGame = reloadFails,
            .explanation = "`<file>` names one of the game's own includes, and `\"file\"` a file beside this one. The "
                           "pack's id is not a namespace in the game, so use `#include` for your own files. Imports "
                           "are followed in every shader, used or not, and `#if` does not hide them.",
            .example = onePass({tintFile, "#moj_import <minecraft:globals.glsl>", "#moj_import <demo:globals.glsl>"},
                               {{tintFile, "in vec2 uv;", "#moj_import <minecraft:globals.glsl>\nin vec2 uv;"}}),
            .check = checkUnresolvedImport};
}

} // namespace vpfx::rules
