#include "core/edit/pack_editor.hpp"
#include "rules/support/common.hpp"

namespace vpfx::rules {

namespace {

/// Whether it draws nothing, or has nothing to draw unless it discards.
bool isMeantToKeep(const Link& link) {
    const Reflection* fragment = link.fragment ? link.fragment->reflection() : nullptr;
    return link.coverage == Coverage::Nothing ||
           (fragment && fragment->canDiscard && !fragment->outputs.empty() && !fragment->outputs.front().written);
}

/// Whether the next pass that has to do with its target reads it, and none before it has written that.
bool isReadAsItWasLeft(const Graph& graph, const Pass& keeping) {
    for (const Pass& pass : graph.passes) {
        if (pass.index > keeping.index &&
            anyOf(pass.inputs, [&](const Input& input) { return input.reads == keeping.output.image; }))
            return true;
        if (&pass != &keeping && pass.output.image == keeping.output.image)
            return false;
    }
    return false;
}

void reportUnkeptTarget(const Facts& facts, const Link& link, const Target& target, Sink& out) {
    const bool hasNoTriangle = !link.fragment->reflection()->canDiscard;
    const Shader& shader = hasNoTriangle ? *link.vertex : *link.fragment;
    const std::vector<Varying>& outputs = shader.reflection()->outputs;
    Finding& finding =
        out.add(shader.declarationOf(hasNoTriangle || outputs.empty() ? "main" : outputs.front().name),
                "{} draws nothing, and {} does not keep its pixels from the last frame", link.pass->title(),
                quote(target.id.text))
            .related(target.id.place, "the target")
            .replaces(Code::U101, &shader)
            .help(R"(to read the last frame, give the target `"persistent": true`)")
            .fix("make the target `persistent`", facts.pack.format().editor().keepPixels(facts.pack, target),
                 Safety::Unsafe, Hides::OtherFaults);
    for (const Pass& pass : facts.graph.passes)
        if (pass.output.image == link.pass->output.image)
            finding.replaces(Code::G105, &pass);
}

/// Gives the shaders that only keeping passes use, which need set nothing.
std::set<const Shader*> checkKeepingPasses(const Facts& facts, Sink& out) {
    std::set<const Shader*> onlyKeeping;
    std::set<const Shader*> drawing;
    for (const Link& link : facts.links()) {
        const Target* target = isMeantToKeep(link) ? facts.graph.targetMeantBy(link.pass->output) : nullptr;
        out.spend(target ? facts.graph.passes.size() : 1);
        const bool isUnkept = target && !isResourcePack(facts) && !target->keepsPixels() && link.vertex &&
                              link.fragment && isReadAsItWasLeft(facts.graph, *link.pass);
        if (isUnkept)
            reportUnkeptTarget(facts, link, *target, out);
        // All of a resource pack's targets hold something before a pass draws.
        const bool keeps =
            isUnkept || (target && target->keepsPixels()) || (isResourcePack(facts) && isMeantToKeep(link));
        (keeps ? onlyKeeping : drawing).insert({link.vertex, link.fragment});
        if (keeps && link.coverage != Coverage::Nothing) // its triangle decides where its shader runs
            drawing.insert(link.vertex);
    }
    std::erase_if(onlyKeeping, [&](const Shader* shader) { return drawing.contains(shader); });
    return onlyKeeping;
}

void checkOutputNeverWritten(const Facts& facts, Sink& out) {
    const std::set<const Shader*> onlyKeeping = checkKeepingPasses(facts, out);
    for (const Shader& shader : facts.shaders.used) {
        const Reflection* reflection = shader.reflection();
        if (!reflection)
            continue;
        const Varying* stored = storedOutputOf(*reflection, facts.pack.profile);
        const bool givesWholeNumbers = shader.stage == Stage::Fragment && stored && !stored->isFloat;
        if ((onlyKeeping.contains(&shader) || (shader.isOnlyOpen && reflection->alwaysDiscards)) && !givesWholeNumbers)
            continue;
        if (shader.stage == Stage::Vertex) {
            if (!reflection->writesPosition)
                out.add(shader.declarationOf("main"), "this vertex shader never sets `gl_Position`")
                    .help("add `gl_Position = vec4(uv * 2.0 - 1.0, 0.0, 1.0);`");
        } else if (reflection->outputs.empty()) {
            out.add(shader.declarationOf("main"), "this fragment shader has no output")
                .help("declare `{}out vec4 result;`, and set it in `main`",
                      facts.pack.profile.assignsLocations ? "" : "layout(location = 0) ");
        } else if (!stored) {
            out.add(shader.declarationOf(reflection->outputs.front().name),
                    "only the output at location 0 is stored, and there is none")
                .help("write `layout(location = 0)`: the outputs are counted apart from the inputs");
        } else if (const Varying& output = *stored; !output.written) {
            out.add(shader.declarationOf(output.name), "the output {} is never written", quote(output.name))
                .replaces(Code::U101, &shader)
                .help(
                    "set it in `main`, without a type in front: `{} = ...;`{}", output.name,
                    reflection->canDiscard
                        ? R"(. A pass that only discards, to keep the last frame, must write a target that has `"persistent": true`)"
                        : "");
        } else if (!output.isFloat) {
            out.add(shader.declarationOf(output.name), "the output {} is `{}`, but a target takes colours",
                    quote(output.name), output.type)
                .help("make it a `vec4`");
        }
    }
}

} // namespace

Rule outputNeverWritten() {
    return {.code = "S109",
            .name = "output-never-written",
            .severity = Severity::Error,
            .formats = vpfxAndMinecraft,
            .hasFix = HasFix::Sometimes,
            .summary = "The fragment output or `gl_Position` is never written.",
            .inGame = "the whole picture is undefined",
            .explanation =
                "A vertex shader must set `gl_Position`, and a fragment shader must set its `out vec4`. A "
                "common slip is to declare a local variable of the same name. The exception is a keeping pass, which "
                "draws nothing into a `persistent` target so that later passes read the last frame there.",
            .example = onePass({tintFile, "    result = texture", "    vec4 result = texture"}),
            .check = checkOutputNeverWritten,
            .gameStillRuns = true};
}

} // namespace vpfx::rules
