#pragma once

#include "core/port/foreign_shader.hpp"
#include "core/text/strings.hpp"

namespace vpfx::port {

/// What opens the comment at a place where a pack differs from its host.
inline constexpr std::string_view gapMark = "// vpfx-lint: ";

/// What a port tells its user: where it differs from the host, and what became of each foreign name.
struct Notes {
    /// Each gap as its comment has it, with how much it matters.
    std::map<std::string, Liveness> gaps;
    /// For each shader, by its file: its foreign names in the order of their porting, and what became of each. That is
    /// empty where VPFX has no equivalent.
    std::map<std::string, std::vector<std::pair<std::string, std::string>>> names;

    /// The first that is said of a name counts.
    void explain(const std::string& file, std::string_view name, std::string becomes) {
        constexpr std::size_t mostNames = 200;
        auto& known = names[file];
        if (known.size() < mostNames && !anyOf(known, [&](const auto& one) { return one.first == name; }))
            known.emplace_back(name, std::move(becomes));
    }

    /// The comment that ends the gap's line, with the space before it. Empty if there is no gap, or nothing can run
    /// into it.
    std::string mark(std::string_view gap, Liveness use = Liveness::Live) {
        if (gap.empty() || use == Liveness::None)
            return "";
        const std::string text = asComment(gap);
        gaps[text] = std::max(gaps[text], use);
        return ' ' + std::string(gapMark) + text;
    }
};

} // namespace vpfx::port
