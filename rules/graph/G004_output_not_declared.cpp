#include "rules/support/common.hpp"
#include "rules/support/graph.hpp"

namespace vpfx::rules {

namespace {

void checkOutputNotDeclared(const Facts& facts, Sink& out) {
    for (const Pass& pass : facts.pack.passes) {
        const Reference& output = pass.output;
        if (!isUndeclared(facts.pack, output))
            continue;
        const bool builtin = facts.pack.profile.builtin(output.name()) != nullptr;
        Finding& finding = out.add(output.node->place(), "the output {} {}", quote(output.name()),
                                   builtin ? "can only be read" : "is not declared");
        refuses(finding.cause(targetCause(output)), *output.node, pass.meaning.then(LoadOrder::OutputDeclared));
        if (builtin)
            finding.help("write to `minecraft:main`, or to a target of your own");
        if (!meansInvalidId(output))
            suggestName(finding, *output.node, output.meant);
        offerToDeclare(finding, facts.pack, output);
        finding.help("add `{}: {{}}` to `targets`, or write to `minecraft:main`",
                     jsonString(shorten(output.name(), 100)));
    }
}

} // namespace

Rule outputNotDeclared() {
    return {.code = "G004",
            .name = "output-not-declared",
            .severity = Severity::Error,
            .summary = "A pass writes a target that is not declared.",
            .inGame = notLoaded,
            .explanation = "A pass can write `minecraft:main`, which is the screen, or a target from the graph's "
                           "`targets`. The other built-in names can only be read.",
            .example = onePass({graphFile, R"("output": "minecraft:main")", R"("output": "minecraft:mian")"}),
            .check = checkOutputNotDeclared};
}

} // namespace vpfx::rules
