#pragma once

#include "core/runtime/hosts.hpp"
#include "rules/support/common.hpp"

namespace vpfx::rules {

/// What it takes to make a VPFX shader of one that was written for another host.
struct Port {
    Host host = Host::None;
    bool isWhole = false; ///< Rather than a shader of ours with a stray name.
    Place place;          ///< Of the first thing that shows the host.
    /// Each foreign name, and what becomes of it. The second is empty where VPFX has no equivalent.
    std::vector<std::pair<std::string, std::string>> names;
    std::vector<std::string> limits; ///< What cannot be ported.
    std::vector<Edit> edits;

    /// "`iTime` is `vpfx_Time`; ...", of all the names or of one.
    [[nodiscard]] std::string advice(std::string_view only = {}) const;
    void offerTo(Finding& finding) const;
};

/// Nothing for a shader with nothing foreign in it.
std::optional<Port> portOf(const Facts& facts, const Shader& shader);

/// Gives a finding about one of these words the port's advice and fix, if it is foreign.
void adviseOnStray(Finding& finding, const Facts& facts, const Shader& shader, std::string_view word);

} // namespace vpfx::rules
