#include "rules/support/common.hpp"
#include "rules/support/fields.hpp"

namespace vpfx::rules {

namespace {

void checkClearColorNotNumber(const Facts& facts, Sink& out) {
    eachClearColor(facts, [&](const Node& colour, const LoadOrder& when) {
        for (const Node& item : colour.children) {
            if (item.is(Type::Number) || colour.children.size() != 4)
                continue;
            if (item.emptySlot)
                refuses(out.add(item.place(), "a number is missing beside this comma"), item, when)
                    .help("write red, green, blue and alpha, such as `[0, 0, 0, 1]`");
            else
                reportWrongType(out, item, "each item of `clear_color`", Type::Number, when)
                    .cause(fmt::format("colour {}", colour.span.begin))
                    .help("write a number from 0 to 1");
        }
    });
}

} // namespace

Rule clearColorNotNumber() {
    return {.code = "G042",
            .name = "clear-color-not-number",
            .severity = Severity::Error,
            .formats = onlyVpfx,
            .hasFix = HasFix::Sometimes,
            .summary = "An item of `clear_color` is not a number.",
            .inGame = notLoaded,
            .explanation = "Write numbers without quotes, and with a digit before the point: `0.5`, not `.5`.",
            .example = twoPass({graphFile, R"("scale": 0.5)", R"("scale": 0.5, "clear_color": [0, 0, "0.5", 1])"}),
            .check = checkClearColorNotNumber};
}

} // namespace vpfx::rules
