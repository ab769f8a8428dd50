#include "core/glsl/branches.hpp"

#include "core/glsl/unit.hpp"
#include "core/text/strings.hpp"

namespace vpfx::glsl {

bool isSwitchedOff(const Unit& unit, std::size_t offset) {
    return anyOf(unit.branches, [&](const Branch& branch) {
        return !branch.isOn && branch.body.begin <= offset && offset < branch.body.end;
    });
}

bool forceOn(const Unit& unit, std::size_t branch, ForcedBranches& forced) {
    ForcedBranches needed;
    const auto need = [&](std::size_t number, bool answer) {
        const std::size_t offset = unit.branches[number].opening.begin;
        needed.emplace(offset, answer);
        const auto given = forced.find(offset);
        return given == forced.end() || given->second == answer;
    };
    for (std::optional<std::size_t> on = branch; on; on = unit.branches[*on].outer) {
        if (!need(*on, true))
            return false;
        for (auto off = unit.branches[*on].earlier; off; off = unit.branches[*off].earlier)
            if (!need(*off, false))
                return false;
    }
    forced.merge(needed);
    return true;
}

ForcedBranches forcedOff(const Unit& unit, std::size_t branch) {
    ForcedBranches forced;
    forceOn(unit, branch, forced);
    forced[unit.branches[branch].opening.begin] = false;
    return forced;
}

} // namespace vpfx::glsl
