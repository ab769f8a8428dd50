#include "rules/support/common.hpp"
#include "rules/support/graph.hpp"

namespace vpfx::rules {

namespace {

void checkOutputNotDeclared(const Facts& facts, Sink& out) {
    for (const Pass& pass : facts.graph.passes) {
        const Reference& output = pass.output;
        if (!isUndeclared(vpfxOf(facts), output))
            continue;
        const bool builtin = facts.pack.profile.builtinTarget(output.text) != nullptr;
        Finding& finding = out.add(output.place, "the output {} {}", quote(output.text),
                                   builtin ? "can only be read" : "is not declared");
        refuses(finding.cause(targetCause(output)), output,
                vpfxOf(facts).jsonOf(pass).meaning.then(loader::OutputDeclared));
        if (builtin)
            finding.help("write to `minecraft:main`, or to a target of your own");
        if (!meansInvalidId(output))
            suggestName(finding, output);
        offerToDeclare(finding, vpfxOf(facts), output);
        finding.help("add `{}: {{}}` to `targets`, or write to `minecraft:main`",
                     jsonString(shorten(output.text, 100)));
    }
}

} // namespace

Rule outputNotDeclared() {
    return {.code = "G004",
            .name = "output-not-declared",
            .severity = Severity::Error,
            .formats = onlyVpfx,
            .hasFix = HasFix::Sometimes,
            .summary = "A pass writes a target that is not declared.",
            .inGame = notLoaded,
            .explanation = "A pass can write `minecraft:main`, which is the screen, or a target from the graph's "
                           "`targets`. The other built-in names can only be read.",
            .example = onePass({graphFile, R"("output": "minecraft:main")", R"("output": "minecraft:mian")"}),
            .check = checkOutputNotDeclared};
}

} // namespace vpfx::rules
