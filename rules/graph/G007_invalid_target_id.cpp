#include "rules/support/common.hpp"
#include "rules/support/json_edits.hpp"

namespace vpfx::rules {

namespace {

void checkInvalidTargetId(const Facts& facts, Sink& out) {
    const Pack& pack = facts.pack;
    for (const Target& target : pack.targets) {
        if (isTargetId(target.id()))
            continue;
        const Place place = target.node->keyPlace();
        const std::string_view name = std::string_view(target.id()).substr(target.id().rfind(':') + 1);
        const std::string better =
            isTargetId(lower(target.id()))
                ? lower(target.id())
                : (pack.id ? asPackId(pack.id->text) : "my_pack") + ':' + asResourcePath(name.empty() ? "blur" : name);
        Finding& finding =
            out.add(place, "{} is not a valid target id", quote(target.id())).cause("target " + target.id());
        adviseOnLookalikes(finding, place);
        finding.stopsLoader(target.meaning.then(LoadOrder::TargetId))
            .replaces(Code::J101, place)
            .help("write `namespace:name` in lower case, such as {}", quote(better));
        if (pack.target(better) || pack.profile.builtin(better))
            continue;
        std::vector<Edit> edits{{place, jsonString(better)}};
        const auto follow = [&](const Reference& use) {
            if (use.meant == target.id() && use.name() != better)
                edits.push_back(setString(*use.node, better));
        };
        for (const Pass& pass : pack.passes) {
            follow(pass.output);
            for (const Input& input : pass.inputs)
                follow(input.target);
        }
        finding.fix("rename the target to " + quote(better), std::move(edits),
                    equalIgnoringCase(better, target.id()) ? Safety::Safe : Safety::Unsafe);
    }
}

} // namespace

Rule invalidTargetId() {
    return {.code = "G007",
            .name = "invalid-target-id",
            .severity = Severity::Error,
            .summary = "A target's id is not valid.",
            .inGame = notLoaded,
            .explanation = "An id is `namespace:name`, made of a-z, 0-9, `_`, `.` and `-`; the name may also hold `/`.",
            .example = twoPass({graphFile, R"("demo:half": {)", R"("half": {)"}),
            .check = checkInvalidTargetId};
}

} // namespace vpfx::rules
