#include "rules/support/common.hpp"

namespace vpfx::rules {

namespace {

void checkDamagedZip(const Facts& facts, Sink& out) {
    if (facts.pack.archive.bytesBefore && facts.pack.archive.opened())
        out.add(Place{}, "there are other bytes before the start of the zip").help("make the zip again");
    for (const auto& [name, entry] : facts.pack.archive.entries)
        if (entry.wrongChecksum || entry.unreadable)
            out.add(entry.place(), "{} is damaged: {}", quote(name),
                    entry.unreadable ? "it does not unpack" : "its checksum is wrong")
                .cause("damaged entries")
                .help("make the zip again from the original files");
}

} // namespace

Rule damagedZip() {
    return {.code = "Z107",
            .name = "damaged-zip",
            .severity = Severity::Warning,
            .formats = everyFormat,
            .hasFix = HasFix::Never,
            .summary = "The zip is damaged or unusual, though the game reads it.",
            .inGame = "the pack loads, because the game does not check this",
            .explanation = "The game ignores checksums and skips bytes before the archive. A wrong checksum means that "
                           "a file changed after zipping, and other tools and download sites may refuse the zip.",
            .example = onePass({tintFile, "", "", ExampleEdit::Checksum}),
            .check = checkDamagedZip};
}

} // namespace vpfx::rules
