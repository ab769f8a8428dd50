#include "rules/support/spelling.hpp"
#include "rules/support/vpfx_json.hpp"

namespace vpfx::rules {

namespace {

void checkInvalidTargetId(const Facts& facts, Sink& out) {
    const VpfxPack& pack = vpfxOf(facts);
    for (const Target& target : pack.graph.targets()) {
        if (isTargetId(target.id.text))
            continue;
        const Place place = target.id.place;
        const std::string_view name = std::string_view(target.id.text).substr(target.id.text.rfind(':') + 1);
        const std::string better =
            isTargetId(lower(target.id.text))
                ? lower(target.id.text)
                : (pack.id ? asPackId(pack.id.text) : "my_pack") + ':' + asResourcePath(name.empty() ? "blur" : name);
        Finding& finding =
            out.add(place, "{} is not a valid target id", quote(target.id.text)).cause("target " + target.id.text);
        adviseOnLookalikes(finding, place);
        finding.stopsLoader(pack.jsonOf(target).meaning.then(loader::TargetId))
            .replaces(Code::J101, place)
            .help("write `namespace:name` in lower case, such as {}", quote(better));
        if (pack.graph.target(better) || pack.profile.builtinTarget(better))
            continue;
        std::vector<Edit> edits{{place, jsonString(better)}};
        const auto follow = [&](const Reference& use) {
            if (use.meant == target.id.text && use.text != better)
                edits.push_back(setString(use.place, better));
        };
        for (const Pass& pass : pack.graph.passes) {
            follow(pass.output);
            for (const Input& input : pass.inputs)
                follow(input.target);
        }
        finding.fix("rename the target to " + quote(better), std::move(edits),
                    equalIgnoringCase(better, target.id.text) ? Safety::Safe : Safety::Unsafe);
    }
}

} // namespace

Rule invalidTargetId() {
    return {.code = "G007",
            .name = "invalid-target-id",
            .severity = Severity::Error,
            .formats = onlyVpfx,
            .hasFix = HasFix::Sometimes,
            .summary = "A target's id is not valid.",
            .inGame = notLoaded,
            .explanation = "An id is `namespace:name`, made of a-z, 0-9, `_`, `.` and `-`; the name may also hold `/`.",
            .example = twoPass({graphFile, R"("demo:half": {)", R"("half": {)"}),
            .check = checkInvalidTargetId};
}

} // namespace vpfx::rules
