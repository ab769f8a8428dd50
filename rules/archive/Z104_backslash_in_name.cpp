#include "rules/archive/names.hpp"
#include "rules/support/common.hpp"
#include "rules/support/missing_file.hpp"

namespace vpfx::rules {

namespace {

void checkBackslashInName(const Facts& facts, Sink& out) {
    for (const auto& [name, entry] : facts.pack.archive.entries)
        if (contains(name, "\\") && !leavesPack(name))
            out.add(entry.place(), "the name {} has a backslash", quote(name))
                .cause(std::string(backslashCause))
                .severity(isResourcePack(facts) && facts.pack.format().isSignOfPack(name) ? Severity::Error
                                                                                          : Severity::Warning)
                .help("use forward slashes; `vpfx-lint pack FOLDER` makes a zip that does");
}

} // namespace

Rule backslashInName() {
    return {.code = "Z104",
            .name = "backslash-in-name",
            .severity = Severity::Warning,
            .formats = vpfxAndMinecraft,
            .hasFix = HasFix::Never,
            .summary = "An entry's name has backslashes.",
            .inGame = "the game takes the backslash as part of the name, and finds no such folder",
            .explanation = "Zip names use forward slashes. Windows PowerShell's Compress-Archive writes backslashes, "
                           "which the game does not treat as folders. It is an error for a resource pack's effect.",
            .example = onePass({"docs\\notes.txt", "", "text", ExampleEdit::Write}),
            .check = checkBackslashInName};
}

} // namespace vpfx::rules
