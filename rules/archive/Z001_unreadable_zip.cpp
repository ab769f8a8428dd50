#include "core/formats/vpfx/loader.hpp"
#include "core/image/png.hpp"
#include "rules/support/common.hpp"

namespace vpfx::rules {

namespace {

std::string whatItIsInstead(std::string_view start) {
    if (start.empty())
        return "this file is empty";
    if (start.starts_with("PK"))
        return "this zip is cut short or damaged";
    const std::string_view kind = recognise(start);
    return kind.empty() ? "this file is not a zip" : fmt::format("this is {}, not a zip", kind);
}

Finding& reportOpenFault(const OpenFault& fault, Sink& out) {
    switch (fault.kind) {
    case OpenFault::NotZip: break;
    case OpenFault::Method:
        return out.add(Place{}, "{} is compressed in a way that the game cannot read", quote(fault.detail))
            .help("zip it again with the Deflate method, or use `vpfx-lint pack FOLDER`");
    case OpenFault::Record:
        return out
            .add(Place{}, "the zip's record of {} has a comment or an extra field that the game cannot read",
                 quote(fault.detail))
            .help("make the zip again with `vpfx-lint pack FOLDER`");
    case OpenFault::Encrypted:
        return out.add(Place{}, "{} is encrypted", quote(fault.detail)).help("zip it again without a password");
    case OpenFault::NameEncoding:
        return out
            .add(Place{}, "the name {} is not UTF-8; Windows Explorer writes such names into zips", quote(fault.detail))
            .help("rename that file with plain English letters, or make the zip with `vpfx-lint pack FOLDER`");
    }
    return out.add(Place{}, "{}", whatItIsInstead(fault.detail))
        .help("make a real zip from the pack's folder with `vpfx-lint pack FOLDER`, or download it again");
}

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
