#pragma once

#include "core/execute/exact_renderer.hpp"
#include "core/render/deep_result.hpp"

namespace vpfx::execute {

/// A fault that one scene's survey came upon.
struct Suspect {
    std::uint32_t key;
    std::size_t scene;
    const FaultLog::Record* record;

    [[nodiscard]] Fault fault() const { return tag::faultOf(key); }

    /// Of the screen, or of the target in which it matters.
    [[nodiscard]] double share() const {
        double most = fault() == Fault::Overflow ? record->made.begin()->second.share : record->onScreen.share;
        for (const auto& [pass, spots] : record->deciding)
            most = std::max(most, spots.share);
        return std::min(most, 1.0);
    }

    /// Whether it covers enough of the picture to be reported.
    [[nodiscard]] bool isLargeEnough() const {
        switch (fault()) {
        case Fault::Precision: return share() > 0.1;
        case Fault::Overflow: return share() > 0.01;
        default: return share() > 0;
        }
    }
};

/// Works out exactly whether suspects are real.
class Confirmer {
public:
    Confirmer(const Compiled& compiled, const std::vector<Shot>& shots) : compiled_(compiled), shots_(shots) {}

    /// Tries one fault's scenes in order, until one shows more than a lone pixel.
    std::optional<SeenFault> confirm(std::span<const Suspect> suspects);
    /// At the first pixel that the survey noted in this pass, unconfirmed.
    [[nodiscard]] SeenFault asSurveyed(const Suspect& suspect, std::size_t pass) const;

    bool overBudget = false; ///< Whether some suspect was given up at `deep-megasteps`.

private:
    std::optional<SeenFault> confirmInScene(const Suspect& suspect);
    ExactRenderer& exactFor(std::size_t scene);
    [[nodiscard]] Size sizeOf(std::size_t pass, const Suspect& suspect) const;
    [[nodiscard]] SeenFault seenFaultOf(const Suspect& suspect, std::size_t pass,
                                        const FaultLog::SeenPixel& spot) const;
    bool reachesScreen(const Suspect& suspect, std::size_t origin, const FaultLog::SeenPixel& witness,
                       ExactRenderer& exact) const;

    const Compiled& compiled_;
    const std::vector<Shot>& shots_;
    std::map<std::size_t, ExactRenderer> exact_; ///< By scene.
};

} // namespace vpfx::execute
