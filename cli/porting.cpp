#include "cli/porting.hpp"

#include "core/report/report.hpp"
#include "core/text/escape.hpp"

#include <fmt/format.h>

namespace vpfx::cli {

std::string errorsIn(PackReport report, const fs::path& folder) {
    report.path = toText(folder);
    constexpr std::size_t mostShown = 5;
    std::erase_if(report.diagnostics, [](const Diagnostic& found) { return found.severity != Severity::Error; });
    report.diagnostics.resize(std::min(report.diagnostics.size(), mostShown));
    return textFindings(report, {});
}

std::string gapList(const std::vector<port::MarkedGap>& gaps, const fs::path& folder) {
    std::string lines;
    for (const bool isLive : {true, false})
        for (const port::MarkedGap& gap : gaps)
            if (gap.isLive == isLive)
                lines +=
                    printable(fmt::format("{}:{}: {}", toText(folder / toPath(gap.file)), gap.line, gap.sentence())) +
                    '\n';
    return lines;
}

} // namespace vpfx::cli
