#pragma once

#include "core/analysis/change.hpp"
#include "core/analysis/workspace.hpp"

namespace vpfx {

/// A pack as the game gets it.
struct GameZip {
    std::string name; ///< One plain file name.
    std::string bytes;
    std::size_t files;
};

/// Either a refusal, or zips.
struct Shipment {
    std::string refusal{};               ///< It names the finding that stopped it, and says what to do.
    std::vector<Diagnostic> obstacles{}; ///< If that is not one at which the pack's own report fails: all such.
    std::vector<GameZip> zips{};
    std::vector<std::string> remarks{}; ///< What was not checked, and what the zips hold that the game does not use.
    std::string howToPlay{};
};

enum class Shipped {
    AsAnalysed,  ///< With the variant and the values of the analysis.
    EachVariant, ///< A zip for each.
};

/// The gate alone. Its refusal is empty if the pack passes.
Shipment refusalOf(const Analysis& analysis);

/// `analysis` must be complete. Throws Failure and Cancelled.
Shipment shipmentOf(const AnalysisPointer& analysis, Shipped which, Workspace& workspace, const Cancel& cancel);

/// What writes an analysis's values and scales into its files. With a variant, it also gives the pack that one's id and
/// name.
Change withValuesWritten(const Facts& facts, const std::optional<Variant>& variant);

} // namespace vpfx
