#include "rules/support/common.hpp"

namespace vpfx::rules {

namespace {

void checkJunkFile(const Facts& facts, Sink& out) {
    std::set<std::string_view> seen;
    for (const auto& [name, entry] : facts.pack.archive.entries)
        if (const std::string_view junk = junkPart(name); !junk.empty() && seen.insert(junk).second)
            out.add(entry.place(), "{} does not belong in a pack", quote(junk))
                .cause("junk")
                .help("remove it, or make the zip with `vpfx-lint pack FOLDER`, which leaves such files out");
}

} // namespace

Rule junkFile() {
    return {.code = "Z102",
            .name = "junk-file",
            .severity = Severity::Note,
            .formats = onlyVpfx,
            .hasFix = HasFix::Never,
            .summary = "The zip holds files that a system, git or an editor left behind.",
            .inGame = stillWorks,
            .explanation = "Files such as `.DS_Store`, `__MACOSX`, `Thumbs.db`, `.git` and editor backups make the "
                           "download larger and can give away things that you did not mean to publish.",
            .example = onePass({"Thumbs.db", "", "thumbnails", ExampleEdit::Write}),
            .check = checkJunkFile};
}

} // namespace vpfx::rules
