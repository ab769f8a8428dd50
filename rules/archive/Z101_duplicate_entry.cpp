#include "rules/support/common.hpp"

namespace vpfx::rules {

namespace {

void checkDuplicateEntry(const Facts& facts, Sink& out) {
    for (const auto& [name, entry] : facts.pack.archive.entries)
        if (entry.copies > 1 && !entry.isFolder())
            out.add(entry.place(), "the zip holds {} entries named {}", entry.copies, quote(name))
                .cause("duplicate entries")
                .help("delete the zip and make a new one, instead of adding to it");
}

} // namespace

Rule duplicateEntry() {
    return {.code = "Z101",
            .name = "duplicate-entry",
            .severity = Severity::Warning,
            .formats = everyFormat,
            .hasFix = HasFix::Never,
            .summary = "Two entries of the zip have one name.",
            .inGame = "only the last of them is read",
            .explanation = "Some tools add a changed file to a zip without removing the old copy. The game reads the "
                           "last one, while an unzip tool may show you the first.",
            .example = onePass({tintFile, "", "", ExampleEdit::Duplicate}),
            .check = checkDuplicateEntry};
}

} // namespace vpfx::rules
