#pragma once

#include "core/analysis/shipping.hpp"
#include "core/port/marked_gap.hpp"

namespace vpfx {

/// Each part is empty for the usual one.
struct ExportRequest {
    std::string game{}; ///< Its version.
    std::string effect{};
    std::optional<Shot> shown{}; ///< If there is one, both packs are drawn in it.
};

/// A pack as a resource pack, for players who have no mod.
struct ExportedPack {
    /// Its zip, without what its settings switch off. If that is refused, the rest is empty.
    Shipment shipment;
    AnalysisPointer analysis{}; ///< Of all its files.
    std::vector<port::MarkedGap> gaps{};
    std::vector<std::string> remarks{};
    std::string title{};         ///< Its effect and its game, in words.
    double shareThatDiffers = 0; ///< Of the screen, where no gap explains that.
    // In the shot that was asked for, if they can be drawn.
    std::optional<Image> original{};
    std::optional<Image> picture{};

    /// Whether it draws as the original does, as far as is known.
    [[nodiscard]] bool isExact() const;
    /// That, in words. `where` is as for `port::verdictOn`.
    [[nodiscard]] std::string verdict(std::string_view where) const;
};

/// In memory, with the variant and the values of the analysis, which must be complete. Throws Failure and Cancelled.
ExportedPack exportOf(const AnalysisPointer& source, const ExportRequest& request, Workspace& workspace,
                      const Cancel& cancel);

} // namespace vpfx
