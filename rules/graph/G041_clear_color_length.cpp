#include "rules/support/common.hpp"
#include "rules/support/fields.hpp"

namespace vpfx::rules {

namespace {

void checkClearColorLength(const Facts& facts, Sink& out) {
    eachClearColor(facts, [&](const Node& colour, const LoadOrder& when) {
        const std::size_t size = colour.children.size();
        const Node* spare = findIf(colour.children, [](const Node& item) { return item.emptySlot; });
        if (size == 5 && spare)
            reportWrongType(out, *spare, "", Type::Number, when);
        else if (size != 4)
            out.add(colour.place(), "`clear_color` has {}, not 4", counted(size, "item"))
                .stopsLoader(when)
                .help("write red, green, blue and alpha, such as `[0, 0, 0, 1]`");
    });
}

} // namespace

Rule clearColorLength() {
    return {.code = "G041",
            .name = "clear-color-length",
            .severity = Severity::Error,
            .formats = onlyVpfx,
            .hasFix = HasFix::Sometimes,
            .summary = "`clear_color` does not have four items.",
            .inGame = notLoaded,
            .explanation = "It is red, green, blue and alpha. A comma after the last number counts as one more item.",
            .example = twoPass({graphFile, R"("scale": 0.5)", R"("scale": 0.5, "clear_color": [0, 0, 0])"}),
            .check = checkClearColorLength};
}

} // namespace vpfx::rules
