#include "core/formats/vpfx/loader.hpp"
#include "core/image/png.hpp"
#include "rules/support/common.hpp"
#include "rules/support/file_kinds.hpp"

namespace vpfx::rules {

namespace {

void checkUnreadableZip(const Facts& facts, Sink& out) {
    if (facts.pack.archive.fault)
        reportOpenFault(*facts.pack.archive.fault, out).stopsLoader(LoadOrder(loader::OpenZip));
}

} // namespace

Rule unreadableZip() {
    return {.code = "Z001",
            .name = "unreadable-zip",
            .severity = Severity::Error,
            .formats = onlyVpfx,
            .hasFix = HasFix::Never,
            .summary = "The game cannot open the zip.",
            .inGame = notLoaded,
            .explanation = "The game reads only real zip files whose entries are stored or deflated, not encrypted, "
                           "and named in UTF-8. One entry that breaks this makes it refuse the whole file. `vpfx-lint "
                           "pack FOLDER` always writes a zip that it reads.",
            .example = onePass({"", "A zip, as `vpfx-lint pack` writes it.", "Rar!\x1a\x07", ExampleEdit::Whole}),
            .check = checkUnreadableZip};
}

} // namespace vpfx::rules
