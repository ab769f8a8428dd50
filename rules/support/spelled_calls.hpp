#pragma once

#include "core/engine/sites.hpp"
#include "rules/support/common.hpp"

namespace vpfx::rules {

/// A call as it stands in a file, which may be in a macro's body or in a file that several shaders include. An edit
/// there changes every use of it.
struct SpelledCall {
    Place whole;
    std::vector<Place> arguments;
    std::vector<Culprit> uses{};
    /// Whether code that `#if` switches off may use it too.
    bool hasUnreadUses = false;

    /// An argument's text, in brackets if an operator beside it could cut into it in any use.
    [[nodiscard]] std::string asOperand(std::size_t argument) const;
};

/// The calls of one function in all of a pack's shaders. They are gathered when the first is asked for.
class SpelledCalls {
public:
    SpelledCalls(const Facts& facts, Sink& out, std::string_view function)
        : facts_(facts), out_(out), function_(function) {}

    /// Null unless its name, brackets and commas are written together, and mean the same in every use. Null too if a
    /// shader that holds it could not be read.
    const SpelledCall* of(const Culprit& call);

private:
    void gather(const Shader& shader);

    const Facts& facts_;
    Sink& out_;
    std::string_view function_;
    bool gathered_ = false;
    std::map<PlaceStart, std::optional<SpelledCall>> byName_; ///< By where the function's name is spelled.
};

} // namespace vpfx::rules
