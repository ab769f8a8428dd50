#include "rules/support/vpfx_json.hpp"

namespace vpfx::rules {

namespace {

void checkUnsupportedFormat(const Facts& facts, Sink& out) {
    const Node* version =
        vpfxOf(facts).manifest ? vpfxOf(facts).manifest->find("format_version", Type::Number) : nullptr;
    if (version && (version->number < 1 || version->number >= 2))
        out.add(version->place(), "the game does not know format version {}", quote(version->raw()))
            .stopsLoader(vpfxOf(facts).manifestOrder("format_version"))
            .help("write 1; your pack's own version goes in `version`")
            .fix("write 1", {{version->place(), "1"}}, Safety::Unsafe);
}

} // namespace

Rule unsupportedFormat() {
    return {.code = "F002",
            .name = "unsupported-format",
            .severity = Severity::Error,
            .formats = onlyVpfx,
            .hasFix = HasFix::Always,
            .summary = "`format_version` is not 1.",
            .inGame = notLoaded,
            .explanation = "`format_version` is the version of the pack format, and the only one is 1. The pack's own "
                           "version goes in `version`.",
            .example = onePass({manifestFile, R"("format_version": 1)", R"("format_version": 2)"}),
            .check = checkUnsupportedFormat};
}

} // namespace vpfx::rules
