#pragma once

#include "core/analysis/analysis.hpp"
#include "core/render/renderer.hpp"

namespace vpfx::preview {

/// The pack's files as they were at some time.
struct Save {
    std::size_t number = 0;        ///< From 1.
    std::int64_t milliseconds = 0; ///< Since 1970.
};

/// One save with one choice of values. Findings, pictures and traces each belong to one of these.
struct Revision {
    std::size_t number = 0; ///< From 1.
    Save save{};
    AnalysisPointer analysis{}; ///< Null if the pack could not be read. `--deep` replaces it with a fuller one.
    EncodedPlanPointer plan{};  ///< Null if it cannot be drawn.
    bool isChecked = false;     ///< Its passes have been run, as far as they are to be.
    Cancel outdated{};          ///< Requested once it is no longer the one that is drawn.
};

} // namespace vpfx::preview
