#pragma once

#include "core/text/source.hpp"

#include <map>

namespace vpfx::glsl {

struct Unit;

/// The code under one `#if`, `#elif` or `#else`.
struct Branch {
    Span opening; ///< The directive.
    Span body;    ///< From there to the `#` of the directive that ends it.
    bool isOn = false;
    std::optional<std::size_t> outer{};   ///< The branch that it lies in, by its number in the unit.
    std::optional<std::size_t> earlier{}; ///< The one before it under the same `#if`.
};

/// Answers to give in place of conditions, by the offset of each one's directive.
using ForcedBranches = std::map<std::size_t, bool>;

bool isSwitchedOff(const Unit& unit, std::size_t offset);

/// Adds the answers with which a branch is read. If those that are there rule it out, it adds none and gives false.
bool forceOn(const Unit& unit, std::size_t branch, ForcedBranches& forced);

/// The answers with which the code round a branch is read, but neither that branch nor one before it.
ForcedBranches forcedOff(const Unit& unit, std::size_t branch);

} // namespace vpfx::glsl
