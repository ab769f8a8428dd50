#include "rules/archive/names.hpp"
#include "rules/support/common.hpp"

namespace vpfx::rules {

namespace {

void checkEscapingEntry(const Facts& facts, Sink& out) {
    for (const auto& [name, entry] : facts.pack.archive.entries)
        if (leavesPack(name))
            out.add(entry.place(), "the entry {} points outside the pack", quote(name))
                .help("make the zip again from inside the pack's folder; if the pack is not yours, do not use it");
}

} // namespace

Rule escapingEntry() {
    return {.code = "Z103",
            .name = "escaping-entry",
            .severity = Severity::Error,
            .formats = onlyVpfx,
            .hasFix = HasFix::Never,
            .summary = "An entry's name is absolute, or climbs out with `..`.",
            .inGame = "files under shaders/ are written to disk by name, so this one can land outside the pack",
            .explanation = "Unpacking such a zip can overwrite files elsewhere on the disk. No ordinary zip tool "
                           "writes these names, so do not install a downloaded pack that has one.",
            .example = onePass({"shaders/../../notes.txt", "", "text", ExampleEdit::Write}),
            .check = checkEscapingEntry};
}

} // namespace vpfx::rules
