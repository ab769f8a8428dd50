#pragma once

#include "rules/support/spelling.hpp"
#include "rules/support/vpfx_json.hpp"

namespace vpfx::rules {

/// As for a string, but the value may have any type.
Finding& refuses(Finding& finding, const Node& value, LoadOrder when);

/// The known key that this unknown one was likely meant to be, if the object lacks it.
std::string meantKey(const KnownObject& object, const Node& member);

/// If the object has a misspelling of the key that it lacks, makes that the finding's advice.
bool adviseOnMisspeltKey(Finding& finding, const KnownObject& object, std::string_view key);

/// A value of the wrong type, with a fix where the meaning is plain.
Finding& reportWrongType(Sink& out, const Node& value, std::string_view what, Type wanted, LoadOrder when);

/// The absent and mistyped fields to which the loader gives this code.
void checkFields(const Facts& facts, Sink& out, std::string_view code);

/// The required strings of this file that are blank.
void checkBlankFields(const Facts& facts, Sink& out, const json::Document& document);

/// The values of this shape that are not objects.
void checkAreObjects(const Facts& facts, Sink& out, Shape shape, std::string_view example);

/// Calls `visit(list, order)` for each `clear_color` that is a list.
template <class Visit>
void eachClearColor(const Facts& facts, Visit visit) {
    eachObject(facts, Shape::Target, [&](const KnownObject& target) {
        if (const Node* colour = target.node->find("clear_color", Type::Array))
            visit(*colour, target.orderOf("clear_color"));
    });
}

} // namespace vpfx::rules
