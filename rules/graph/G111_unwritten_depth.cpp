#include "rules/support/resource_pack.hpp"
#include "rules/support/vpfx_json.hpp"

namespace vpfx::rules {

namespace {

void checkDepthsOfEffect(const Facts& facts, Sink& out) {
    const ResourcePack& pack = resourcePackOf(facts);
    for (const Link& link : facts.links()) {
        for (const Input& input : link.pass->inputs) {
            if (!input.asksForDepth || !isSampled(link, input))
                continue;
            const Place place = pack.jsonOf(input).find("use_depth_buffer")->place();
            if (const Target* target = facts.graph.targetMeantBy(input.target); target && !target->namesClearColour)
                out.add(place, "nothing ever writes the depth of {}", quote(input.target.text))
                    .inGame("the shader reads the sky's depth everywhere")
                    .help("read `minecraft:main` for the camera's depth, or remove `use_depth_buffer` to read the "
                          "colour");
            else if (input.reads == ImageId{ImageKind::ClearedDepth})
                out.add(place, "the game clears the screen's depth before it runs this effect")
                    .severity(Severity::Note)
                    .cause("cleared depth")
                    .inGame("the shader reads the sky's depth everywhere")
                    .help("for the world's depth, make this the effect {}",
                          quote(pack.game.runs(minecraft::everyFrameEffect) ? minecraft::everyFrameEffect
                                                                            : minecraft::transparencyEffect));
        }
    }
}

void checkUnwrittenDepth(const Facts& facts, Sink& out) {
    if (isResourcePack(facts))
        return checkDepthsOfEffect(facts, out);
    eachInput(facts, [&](const Pass&, const Input& input) {
        const Target* target =
            input.asksForDepth && input.resolves() ? facts.pack.customTarget(input.target.meant) : nullptr;
        if (target && target->hasDepth)
            out.add(vpfxOf(facts).jsonOf(input).node->find("use_depth_buffer")->place(),
                    "nothing ever writes the depth of {}", quote(target->id.text))
                .help("read `vulkanpostfx:scene_depth` for the camera's depth, or remove `use_depth_buffer` to read "
                      "the colour");
    });
}

} // namespace

Rule unwrittenDepth() {
    return {.code = "G111",
            .name = "unwritten-depth",
            .severity = Severity::Warning,
            .formats = vpfxAndMinecraft,
            .hasFix = HasFix::Never,
            .summary = "A custom target's depth is read, but nothing writes it.",
            .inGame = "the input holds undefined values",
            .explanation =
                "Passes draw without depth writes, so the depth buffer of your own target never holds "
                "anything. To keep a distance, write it into a colour channel. It is a note for a resource "
                "pack's effect that runs once the game has cleared the screen's depth. A target to which such a pack "
                "gives a `clear_color` is taken to be empty on purpose.",
            .example =
                twoPass({graphFile, R"("target": "demo:half")", R"("target": "demo:half", "use_depth_buffer": true)"},
                        {{graphFile, R"("scale": 0.5)", R"("scale": 0.5, "use_depth": true)"}}),
            .check = checkUnwrittenDepth};
}

} // namespace vpfx::rules
