#include "rules/support/common.hpp"

namespace vpfx::rules {

namespace {

void checkEmptyIdSegment(const Facts& facts, Sink& out) {
    for (const Target& target : facts.graph.targets())
        if (const std::string& id = target.id.text;
            isTargetId(id) && (contains(id, ":/") || contains(id, "//") || id.ends_with('/')))
            out.add(target.id.place, "the target id {} has an empty path segment", quote(id))
                .help("remove the spare `/`, here and wherever the id is used");
}

} // namespace

Rule emptyIdSegment() {
    return {.code = "G114",
            .name = "empty-id-segment",
            .severity = Severity::Warning,
            .formats = onlyVpfx,
            .hasFix = HasFix::Never,
            .summary = "A target's id has an empty path segment.",
            .inGame = "it loads today, but the published format calls such an id bad",
            .explanation =
                "A name that starts or ends with `/`, or holds `//`, passes the loader's pattern only by accident.",
            .example = twoPass({graphFile, "demo:half", "demo:/half", ExampleEdit::EditAll}),
            .check = checkEmptyIdSegment};
}

} // namespace vpfx::rules
