#pragma once

#include "cli/preview/page_words.hpp"
#include "cli/preview/revision.hpp"
#include "core/analysis/discovery.hpp"
#include "core/json/writer.hpp"

namespace vpfx::preview {

/// All that the page is told about a pack.
struct PackState {
    std::size_t stateNumber = 0; ///< Rises with each change.

    Revision newest{};
    PackReport report{}; ///< Of the newest, as are the next six.
    std::vector<Variant> variants{};
    bool isChecking = false;                 ///< More findings may come, and the fixes have not been tried.
    bool awaitsCheck = false;                ///< The newest is not drawn until its passes have been run.
    std::string problem{};                   ///< Why it is not drawn, where no error says so.
    std::vector<std::string> caveats{};      ///< What could not be checked.
    std::optional<RenderSummary> estimate{}; ///< Nothing until it has been counted.

    Revision drawn{};       ///< The newest, or else an earlier one. It has no plan if there is nothing to draw.
    bool isReading = false; ///< A later save is on its way.
    std::string remark{};   ///< About tried values that this save dropped.

    // What the author is trying, even if the newest save is too broken to take it.
    std::string triedVariant{};
    std::string triedEffect{};
    Choices triedValues{};

    [[nodiscard]] bool isStale() const { return drawn.number != newest.number; }
};

json::Value textsValue(const std::vector<std::string>& texts);

/// Whether fixes and values can be written. A browser has only a copy of a zip, and may change that.
inline bool canChange(const PackLocation& location, Backend backend) {
    return !location.isZip || backend == Backend::Browser;
}

/// For a pack whose manifest has no name, its path stands in.
json::Value valueOf(const PackState& state, const PackLocation& location, const std::string& device, Backend backend);

} // namespace vpfx::preview
