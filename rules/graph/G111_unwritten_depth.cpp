#include "rules/support/vpfx_json.hpp"

namespace vpfx::rules {

namespace {

void checkUnwrittenDepth(const Facts& facts, Sink& out) {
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
            .formats = onlyVpfx,
            .hasFix = HasFix::Never,
            .summary = "A custom target's depth is read, but nothing writes it.",
            .inGame = "the input holds undefined values",
            .explanation = "Passes draw without depth writes, so the depth buffer of your own target never holds "
                           "anything. To keep a distance, write it into a colour channel.",
            .example =
                twoPass({graphFile, R"("target": "demo:half")", R"("target": "demo:half", "use_depth_buffer": true)"},
                        {{graphFile, R"("scale": 0.5)", R"("scale": 0.5, "use_depth": true)"}}),
            .check = checkUnwrittenDepth};
}

} // namespace vpfx::rules
