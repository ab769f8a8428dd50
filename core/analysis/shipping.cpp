#include "core/analysis/shipping.hpp"

#include "core/analysis/change.hpp"
#include "core/edit/variant_pack.hpp"
#include "core/text/strings.hpp"

#include <fmt/format.h>

namespace vpfx {

std::string zipNameOf(const Pack& pack) {
    std::string version;
    for (const char c : pack.manifest->string("version")->text.substr(0, 64))
        if (isWordChar(c) || c == '-' || c == '+' || (c == '.' && !version.ends_with('.')))
            version += c;
        else if (!version.ends_with('_'))
            version += '_';
    return fmt::format("{}-{}.zip", pack.id->text, version);
}

AnalysisPointer asShipped(Workspace& workspace, const AnalysisPointer& analysis,
                          const std::optional<Variant>& variant) {
    const Pack& pack = analysis->facts.pack;
    Settings settings = analysis->facts.settings;
    settings.variant = variant;
    if (!variant && settings.choices.empty())
        return analysis;
    const LocatedFix edits = locateFix({"", editsToShip(pack, Tuning(pack.archive, settings.allChoices()), variant)});
    Settings plain;
    plain.limits = settings.limits;
    plain.lacks = settings.lacks;
    return workspace.analyse(Edited::of(pack.archive, std::array{&edits}).value().change.after, plain);
}

} // namespace vpfx
