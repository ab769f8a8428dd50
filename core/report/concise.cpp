#include "core/report/places.hpp"
#include "core/report/report.hpp"

namespace vpfx {

std::string conciseReport(const PackReport& pack) {
    std::string text;
    for (const Diagnostic& found : pack.diagnostics)
        text += fmt::format("{}: {}[{}]: {}\n", placeText(pack.path, found.where), nameOf(found.severity), found.code,
                            oneLine(found));
    return text;
}

} // namespace vpfx
