#pragma once

#include "core/glsl/tree.hpp"

namespace vpfx::glsl {

/// Works out an expression's type from its children's, and whether they suit it. A field gets its symbol.
void assignType(Node& node);

/// The one of these functions that a call with these arguments means; null if none can take them.
const Symbol* chooseOverload(const std::vector<const Symbol*>& functions, const std::vector<const Node*>& arguments);

/// The type to which the code round an expression converts it; its own if there is none.
Type wantedType(const Node& expression);

} // namespace vpfx::glsl
