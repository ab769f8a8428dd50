#pragma once

#include "core/assist/completion.hpp"
#include "core/json/field_spec.hpp"
#include "core/json/spot.hpp"

#include <functional>
#include <span>

namespace vpfx::assist {

/// The keys that an object with these fields takes, or the values of the one that the spot is in. Those of true or
/// false need no `valuesFor`.
std::vector<Suggestion> keysOrValues(const JsonSpot& spot, std::span<const FieldSpec> fields,
                                     const std::function<std::vector<Suggestion>(const FieldSpec&)>& valuesFor);

/// Markdown about the member that the spot is in; empty if it is none of the fields.
std::string describeKey(const JsonSpot& spot, std::span<const FieldSpec> fields);

} // namespace vpfx::assist
