#pragma once

#include "core/engine/diagnostic.hpp"
#include "core/port/effect.hpp"

#include <set>

namespace vpfx::port {

/// The lists that were made for an effect's settings from their hosts' ranges, while the values at which the effect
/// goes wrong are taken off them.
class MadeLists {
public:
    using Names = std::set<std::string>;

    /// It changes the lists in this effect.
    explicit MadeLists(Effect& effect);

    /// Gives the settings whose lists have changed. Linting tries the ends of a list, so the next value may go wrong
    /// too. After its first changes a list only shrinks, or is made whole for good, so doing this again comes to an
    /// end.
    Names dropValuesThatWarn(const std::vector<Diagnostic>& findings);
    /// The effect with no other values but these settings', which is much less work to lint.
    [[nodiscard]] Effect withListsOnlyFor(const Names& settings) const;
    /// What was left off each list, in the words of a fix.
    [[nodiscard]] std::vector<std::string> changes() const;

private:
    struct List {
        Parameter::Component* component;
        std::vector<double> whole;
        int halvingsLeft;   ///< How often a value may still be put in half way to one that goes wrong.
        std::string code{}; ///< Of the last finding that shortened it.
        bool staysWhole = false;

        void drop(double value);
    };

    Effect& effect_;
    std::map<std::string, List> lists_; ///< By their settings' names.
};

} // namespace vpfx::port
