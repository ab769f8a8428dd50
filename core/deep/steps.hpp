#pragma once

#include "core/deep/question.hpp"
#include "core/system/wire.hpp"

namespace vpfx::execute {

// GPUs interpolate a varying with different last digits. That shows only where a value made of it sits on a step: of
// `floor`, `fract` or `mod`, of a conversion to a whole number, or of a comparison.

/// As a Probe's `varyingError`: about one last digit of its largest value on the screen, which is half that
/// of the triangle's far corner.
inline constexpr double varyingErrorOfGpus = 0x1p-24;

/// A site whose result jumps in many pixels between a varying that is a little high and one that is a little low.
struct JumpingSite {
    SiteNumber site;
    std::size_t pass;
    Ops ops{};
    double value = 0;        ///< One that jumped.
    double widestMove = 0;   ///< Of such a value, between the two runs.
    std::set<Hash> inputs{}; ///< Of its operations' operands. Sites that share one jump together.

    /// If not, the varying's digits have been magnified on the way, or an earlier step has jumped.
    [[nodiscard]] bool sitsOnStep() const { return widestMove < 0.02; }
};

/// The operations of a pass that take a step, on a value that is made of a varying and is no sine hash.
Ops stepsOnVaryings(const std::vector<TracedOp>& ops);

/// What stands in for a picture.
enum class Pattern {
    Flat,
    Ridges,  ///< They are a few texels wide, and each channel has its own.
    Zigzags, ///< Of two flat colours, whose edges are stairs both ways, as a scaler of pixel art looks for.
};

struct Jumps {
    std::vector<JumpingSite> sites; ///< In the order in which they first run.
    bool ranAll = true;             ///< Whether each of the steps was taken by some pixel.
};
/// Runs a few tiles of the pass, which lie along its diagonal. Some steps are taken only at an edge, but `Flat` is
/// quickest.
Jumps findJumps(Pattern pattern, const Ops& steps, const Compiled& compiled, std::size_t pass, FlatScene& scene);

/// Whether jumps may change what the pass draws, were its pictures full of detail. Those of a hand-made bilinear read
/// do not, for one.
bool mayChangePicture(const Compiled& compiled, std::size_t pass, FlatScene& scene);

/// Gives the operation the result that it has exactly on the step, in the lanes that are within `reach` of one.
void settleStep(const Op& op, Machine& machine, double reach);

} // namespace vpfx::execute
