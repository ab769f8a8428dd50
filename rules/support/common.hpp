// What every rule's file starts from.
#pragma once

#include "core/engine/rule.hpp"
#include "core/text/escape.hpp"
#include "core/text/strings.hpp"
#include "core/text/suggest.hpp"
#include "core/text/unicode.hpp"
#include "rules/support/samples.hpp"

namespace vpfx::rules {

// What happens in the game, for the gates that many rules share.
inline constexpr std::string_view notLoaded = "the pack is missing from the menu";
inline constexpr std::string_view notActivated = "the pack is listed, but does nothing";
inline constexpr std::string_view notCompiled =
    "the pack loads, then fails to compile; the game may switch off the player's resource packs";
inline constexpr std::string_view reloadFails =
    "the whole resource reload fails, and the player's resource packs are switched off";
inline constexpr std::string_view fallsBack = "the pack runs on the fallback back end, where it can look different";
inline constexpr std::string_view stillWorks = "the pack works";

/// For a rule of both formats, where the two differ in more than a Profile says.
inline bool isResourcePack(const Facts& facts) {
    return onlyMinecraft.has(facts.pack.format());
}

/// Calls `visit(pass, input)` for each input of each pass.
template <class Visit>
void eachInput(const Facts& facts, Visit visit) {
    for (const Pass& pass : facts.graph.passes)
        for (const Input& input : pass.inputs)
            visit(pass, input);
}

} // namespace vpfx::rules
