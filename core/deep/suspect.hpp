#pragma once

#include "core/execute/exact_renderer.hpp"
#include "core/render/deep_result.hpp"

namespace vpfx::execute {

/// A fault that the survey of one frame came upon.
struct Suspect {
    std::uint32_t key;
    std::size_t scene;
    const Shot* shot;
    const FaultLog::Record* record;
    const FaultLog::Record* maker = record; ///< That of the frame which made it, if this one only shows it.
    std::size_t madeFramesAgo = 0;

    [[nodiscard]] Fault fault() const { return tag::faultOf(key); }

    /// Of the screen, or of the target in which it matters.
    [[nodiscard]] double share() const {
        double most = fault() == Fault::Overflow ? maker->made.begin()->second.share : record->onScreen.share;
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
    explicit Confirmer(const Compiled& compiled) : compiled_(compiled) {}

    /// Tries one fault's scenes in order, until one shows more than a lone pixel.
    std::optional<SeenFault> confirm(std::span<const Suspect> suspects);
    /// At the first pixel that the survey noted in this pass, unconfirmed.
    [[nodiscard]] SeenFault asSurveyed(const Suspect& suspect, std::size_t pass) const;

    bool overBudget = false; ///< Whether some suspect was given up at `deep-megasteps`.

private:
    std::optional<SeenFault> confirmInScene(const Suspect& suspect);
    ExactRenderer& exactFor(const Shot& shot);
    [[nodiscard]] Size sizeOf(std::size_t pass, const Suspect& suspect) const;
    [[nodiscard]] SeenFault seenFaultOf(const Suspect& suspect, std::size_t pass,
                                        const FaultLog::SeenPixel& spot) const;
    bool reachesScreen(const Suspect& suspect, std::size_t origin, const FaultLog::SeenPixel& witness,
                       ExactRenderer& exact) const;

    const Compiled& compiled_;
    std::map<const Shot*, ExactRenderer> exact_;
};

} // namespace vpfx::execute
