#include "core/formats/vpfx/fallback.hpp"
#include "rules/support/common.hpp"
#include "rules/support/fallback.hpp"
#include "rules/support/vpfx_json.hpp"

namespace vpfx::rules {

namespace {

void checkUpperCasePassId(const Facts& facts, Sink& out) {
    std::set<std::string> taken;
    for (const Pass& pass : facts.graph.passes)
        taken.insert(pass.name());
    std::optional<std::string> hazards;
    for (const Pass& pass : facts.graph.passes) {
        if (!hasUpperCaseName(pass))
            continue;
        if (!hazards)
            hazards = fallbackHazards(facts);
        const PlacedText& name = pass.label;
        const Node& object = *vpfxOf(facts).jsonOf(pass).node;
        const bool isId = object.string("id") != nullptr;
        const std::string better = isId ? lower(name.text) : asResourcePath(name.text);
        Finding& finding =
            out.add(name.place, "the {} {} has an upper-case letter", isId ? "pass id" : "label", quote(name.text));
        finding.help("{} {}{}", isId ? "write" : "give the pass an `id` in lower case, such as", quote(better),
                     *hazards);
        if (!taken.insert(better).second)
            continue;
        if (const Node* id = object.find("id"))
            finding.fix("write the id " + quote(better), {setString(id->place(), better)});
        else
            finding.fix("add the id " + quote(better),
                        {addMember(object, fieldsOf(Shape::Pass), "id", jsonString(better))});
    }
}

} // namespace

Rule upperCasePassId() {
    return {.code = "G103",
            .name = "upper-case-pass-id",
            .severity = Severity::Warning,
            .formats = onlyVpfx,
            .hasFix = HasFix::Sometimes,
            .summary = "An upper-case letter in a pass's id or label forces the fallback.",
            .inGame = fallsBack,
            .explanation = "The native back end builds a resource name from a pass's `id`, or from its `debug_label` "
                           "if it has none, and fails on capitals. The whole pack then runs on the PostChain back end, "
                           "which samples targets without smoothing, loses `repeat`, and lacks some depth inputs.",
            .example = onePass({graphFile, R"("id": "tint")", R"("id": "warmTint")"}),
            .check = checkUpperCasePassId};
}

} // namespace vpfx::rules
