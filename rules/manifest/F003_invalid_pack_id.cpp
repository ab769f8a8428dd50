#include "rules/support/common.hpp"
#include "rules/support/fields.hpp"

namespace vpfx::rules {

namespace {

void checkInvalidPackId(const Facts& facts, Sink& out) {
    const PlacedText& id = facts.pack.id;
    if (!id || isPackId(id.text))
        return;
    const std::string valid = asPackId(id.text);
    refuses(out.add(id.place, "{} is not a valid pack id", quote(id.text)), id, vpfxOf(facts).manifestOrder("pack_id"))
        .help("use 3 to 64 of a-z, 0-9, `_`, `.` and `-`, such as `{}`", valid)
        .fix("write " + quote(valid), {setString(id.place, valid)},
             valid == lower(id.text) ? Safety::Safe : Safety::Unsafe, Hides::OtherFaults);
}

} // namespace

Rule invalidPackId() {
    return {
        .code = "F003",
        .name = "invalid-pack-id",
        .severity = Severity::Error,
        .formats = onlyVpfx,
        .hasFix = HasFix::Always,
        .summary = "`pack_id` is not a valid id.",
        .inGame = notLoaded,
        .explanation =
            "An id is 3 to 64 characters from a-z, 0-9, `_`, `.` and `-`. The name that players see goes in `name`.",
        .example = onePass({manifestFile, R"("pack_id": "demo")", R"("pack_id": "Demo")"}),
        .check = checkInvalidPackId};
}

} // namespace vpfx::rules
