#include "core/formats/vpfx/fallback.hpp"
#include "rules/support/common.hpp"
#include "rules/support/fallback.hpp"

namespace vpfx::rules {

namespace {

void checkDepthInTargetId(const Facts& facts, Sink& out) {
    std::optional<std::string> hazards;
    eachInput(facts, [&](const Pass&, const Input& input) {
        const std::string_view word = fallbackWord(facts.pack, input);
        if (word.empty())
            return;
        if (!hazards)
            hazards = fallbackHazards(facts);
        const std::string& id = input.target.text;
        const std::string space = id.substr(0, id.find(':'));
        const bool inSpace = contains(space, word);
        out.add(input.target.place, "the id of the target {} contains `{}`", quote(id), word)
            .cause("fallback word in " + (inSpace ? space : id))
            .related(facts.graph.target(id)->id.place, "declared here")
            .help("{} without `depth` or `shadow`{}",
                  inSpace ? "a target's namespace need not be the pack's id: choose one" : "give the target a name",
                  *hazards);
    });
}

} // namespace

Rule depthInTargetId() {
    return {.code = "G104",
            .name = "depth-in-target-id",
            .severity = Severity::Warning,
            .formats = onlyVpfx,
            .hasFix = HasFix::Never,
            .summary = "`depth` or `shadow` in the id of a target that is read forces the fallback.",
            .inGame = fallsBack,
            .explanation = "The native back end takes any input whose id contains one of these words for a depth "
                           "buffer, and gives up. The namespace counts too.",
            .example = twoPass({graphFile, "demo:half", "demo:depth_blur", ExampleEdit::EditAll}),
            .check = checkDepthInTargetId};
}

} // namespace vpfx::rules
