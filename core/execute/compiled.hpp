#pragma once

#include "core/execute/translate.hpp"

namespace vpfx::execute {

/// Thrown past `deep-megasteps`.
struct OverBudget {};

/// The programs of a plan's stages. Each is translated once, however many passes use it.
class Compiled {
public:
    /// The stages that are the same in an earlier plan are taken from it.
    explicit Compiled(std::shared_ptr<const RenderPlan> source, std::unique_ptr<Compiled> earlier = nullptr);

    /// These are for a pass that can be drawn.
    [[nodiscard]] const Program& vertexOf(std::size_t pass) const { return stages_[plan->passes[pass].vertex].program; }
    [[nodiscard]] const Program& fragmentOf(std::size_t pass) const {
        return stages_[plan->passes[pass].fragment].program;
    }

    [[nodiscard]] const PlannedImage& outputOf(std::size_t pass) const {
        return plan->images[plan->passes[pass].output];
    }
    /// The image that an operation of the pass reads.
    [[nodiscard]] const PlannedImage& imageRead(std::size_t pass, const Op& read) const {
        return plan->images[plan->passes[pass].bindings[read.image].image];
    }

    [[nodiscard]] Filtering filteringOf(std::size_t pass, const Op& read) const {
        return plan->passes[pass].bindings[read.image].filtering;
    }
    /// Why a pass cannot be checked or traced; nothing if it can.
    [[nodiscard]] std::optional<Unsupported> obstacleTo(std::size_t pass) const;
    /// One for each shader that has one.
    [[nodiscard]] std::vector<Unsupported> obstacles() const;
    /// Whether it only leaves in its target what was there: an earlier frame's pixels, or any if it is switched off. It
    /// does not count as drawing into that.
    [[nodiscard]] bool isKeepingPass(std::size_t pass) const {
        const PlannedPass& planned = plan->passes[pass];
        return planned.isSwitchedOff || (planned.coverage == Coverage::Nothing && outputOf(pass).framesBack > 0);
    }
    /// Whether a later pass reads what this one stores, in this frame or another.
    [[nodiscard]] bool isReadLater(std::size_t pass) const { return readLater_[pass]; }
    /// The last pass before this one that draws into an image.
    [[nodiscard]] std::optional<std::size_t> lastWriter(std::size_t image, std::size_t beforePass) const;
    /// The last pass that draws onto the screen.
    [[nodiscard]] std::size_t finalPass() const { return lastWriter(0, plan->passes.size()).value_or(0); }

    const std::shared_ptr<const RenderPlan> plan;
    Sites sites;

private:
    struct NumberedSite {
        Site site;
        SiteNumber number; ///< As the program has it.
    };
    struct Translated {
        Program program{};
        std::vector<NumberedSite> sites{}; ///< Empty until it is translated.
        std::optional<Unsupported> obstacle{};
    };

    void takeUnchangedStages(Compiled& earlier);
    [[nodiscard]] Translated translateAlone(const PlannedStage& stage) const;
    void joinSites(Translated& stage);
    void translateStages();

    std::vector<Translated> stages_;
    std::vector<bool> readLater_;
    std::vector<std::vector<std::size_t>> writers_; ///< By image, in order.
};

} // namespace vpfx::execute
