#pragma once

#include "core/engine/judge.hpp"
#include "core/engine/pack_report.hpp"
#include "core/render/device_kind.hpp"

namespace vpfx {

/// Whether a pack may be drawn, whatever the user ignores.
enum class Readiness {
    Ready,
    MayFreeze,   ///< It has no error, but a pixel may not finish. It may be drawn on the processor, and on no GPU.
    EndlessLoop, ///< It may be run on the built-in device, which notices, and on no other.
    HasErrors,
    NeedsGame,  ///< A shader uses code that only the game has, or that only some drivers take.
    RuleFailed, ///< So it is not known.
};

/// A pack's first reading, which is the one that is drawn, and through its facts the others.
struct Analysis : JudgedReading {
    using JudgedReading::JudgedReading;

    /// Whether `--deep` has run in any reading.
    [[nodiscard]] bool wasRun() const;
    [[nodiscard]] Readiness readiness() const;
    /// The pack, if such a device may draw it, as far as this analysis knows.
    [[nodiscard]] std::optional<LinkedPack> drawable(DeviceKind device = DeviceKind::Processor) const;
    /// The pack, if the built-in device may run it.
    [[nodiscard]] std::optional<LinkedPack> runnable() const;

    /// As the user's config shows it. Its fixes have not been tried: see checker.hpp.
    [[nodiscard]] PackReport report() const { return makeReport(results, facts, facts.config); }
    /// A config that hides nothing.
    [[nodiscard]] Config showingAll() const;
};

using AnalysisPointer = std::shared_ptr<const Analysis>;

} // namespace vpfx
