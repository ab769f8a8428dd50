#include "core/edit/pack_editor.hpp"
#include "rules/support/resource_pack.hpp"

namespace vpfx::rules {

namespace {

void reportEarlyRead(const ResourcePack& pack, const Pass& reader, const Input& input, const Target& target,
                     Sink& out) {
    Finding& finding = out.add(input.target.place, "{} reads {} before anything has written it", reader.title(),
                               quote(input.target.text))
                           .cause("unwritten " + target.id.text);
    out.spend(pack.graph.passes.size());
    const auto writesIt = [&](const Pass& pass) { return pass.output.image == input.target.image; };
    for (const Pass& pass : pack.graph.passes)
        if (writesIt(pass))
            finding.replaces(Code::G105, &pass);
    if (const Pass* writer = findIf(pack.graph.passes, writesIt))
        finding.related(writer->output.place, "first written here")
            .help(R"(to read the last frame, give the target `"persistent": true`; or move {} above this one)",
                  writer->title())
            .fix("make the target `persistent`", pack.format().editor().keepPixels(pack, target), Safety::Unsafe,
                 Hides::OtherFaults);
    spoilsPicture(finding).help(
        "write it in an earlier pass, or read another target. If it is meant to be empty, give it a `clear_color`");
}

void checkReadBeforeWritten(const Facts& facts, Sink& out) {
    const ResourcePack& pack = resourcePackOf(facts);
    std::set<const Target*> written;
    for (const Link& link : facts.links()) {
        const Pass& pass = *link.pass;
        for (const Input& input : pass.inputs) {
            const Target* target = pack.graph.targetMeantBy(input.target);
            if (target && !target->keepsPixels() && !written.contains(target) && !input.asksForDepth &&
                !target->namesClearColour && isSampled(link, input))
                reportEarlyRead(pack, pass, input, *target, out);
        }
        if (!pass.output.known) // it may have been meant to write anything
            return;
        written.insert(pack.graph.targetMeantBy(pass.output));
    }
}

} // namespace

Rule readBeforeWritten() {
    return {.code = "M110",
            .name = "read-before-written",
            .severity = Severity::Warning,
            .formats = onlyMinecraft,
            .hasFix = HasFix::Sometimes,
            .summary = "A target is read before it is written, and is neither persistent nor given a `clear_color`.",
            .inGame = "the shader reads transparent black in every frame",
            .explanation =
                "The game clears each target as a frame begins. To read what the last frame left, give the target "
                "`\"persistent\": true`. If the empty target is what you mean, give it a `clear_color`.",
            .example = resourcePack(
                {effectFile, R"("past": {"persistent": true})", R"("past": {})"},
                {{effectFile, R"("swap": {})", R"("swap": {}, "past": {"persistent": true})"},
                 {effectFile, R"("location": "demo:paper", "width": 4, "height": 4)", R"("target": "past")"},
                 {effectFile, "\n  ]\n}", R"(,
    {"vertex_shader": "minecraft:core/screenquad", "fragment_shader": "minecraft:core/blit_screen",
     "inputs": [{"sampler_name": "In", "target": "swap"}], "output": "past"}
  ]
})"}}),
            .check = checkReadBeforeWritten};
}

} // namespace vpfx::rules
