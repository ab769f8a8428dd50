#include "rules/support/resource_pack.hpp"

namespace vpfx::rules {

namespace {

constexpr std::uint32_t longestCommonSide = 16384;

void checkTargetTooLarge(const Facts& facts, Sink& out) {
    for (const Target& target : facts.graph.targets())
        if (const std::uint32_t side = std::max(target.fixedSize.width, target.fixedSize.height);
            side > longestCommonSide)
            out.add(target.id.place, "{} has a side of {} pixels", quote(target.id.text), side)
                .help("keep `width` and `height` to {} at most", longestCommonSide);
}

} // namespace

Rule targetTooLarge() {
    return {.code = "M116",
            .name = "target-too-large",
            .severity = Severity::Warning,
            .formats = onlyMinecraft,
            .hasFix = HasFix::Never,
            .summary = "A target is larger than many GPUs can make.",
            .inGame = "on such a GPU the effect stays off, or the game crashes",
            .explanation = "Many GPUs, and every Mac, make no image with a side of over 16,384 pixels.",
            .example = resourcePack({effectFile, R"("swap": {})", R"("swap": {"width": 20000, "height": 4})"}),
            .check = checkTargetTooLarge};
}

} // namespace vpfx::rules
