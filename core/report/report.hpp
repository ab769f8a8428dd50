#pragma once

#include "core/engine/diagnostic.hpp"
#include "core/engine/rule.hpp"

#include <span>

namespace vpfx {

// Each format turns reports into text. None of them prints.

struct TextStyle {
    bool colour = false;
};

/// With snippets and help.
std::string textFindings(const PackReport& pack, TextStyle style);
/// One line.
std::string textSummary(const PackReport& pack, TextStyle style);
/// Both.
std::string textReport(const PackReport& pack, TextStyle style);
/// One line a finding, as compilers write them.
std::string conciseReport(const PackReport& pack);
std::string githubReport(const PackReport& pack);
std::string jsonReport(std::span<const PackReport> packs, bool withTimings);
std::string sarifReport(std::span<const PackReport> packs, const Registry& registry);
std::string gitlabReport(std::span<const PackReport> packs);

/// A table of each shader's state, times and cache result.
std::string timingsTable(const PackReport& pack);
/// A table of each pass's size and GPU time.
std::string passTable(const RenderSummary& render);
/// Those that are shipped and were counted, from the slowest.
std::vector<const RenderSummary::PassTime*> passesByShare(const RenderSummary& render);
/// "12%".
std::string shareText(double share);
/// "0.4 to 1.2 ms".
std::string rangeText(TimeRange time);
/// Each pass's share, the heavy ones' costliest lines, and a table of the frame's estimated times; empty if there are
/// none.
std::string estimateText(const RenderSummary& render, std::string_view packPath);

} // namespace vpfx
