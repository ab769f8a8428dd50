#pragma once

#include "core/glsl/type.hpp"
#include <span>

namespace vpfx::glsl {

/// One of GLSL's own functions. In a signature, `T` is `float` or a vector of them.
struct StandardFunction {
    std::string_view name;
    /// A type, or how it follows from the arguments: `T` is the widest as floats, `N` the widest as it is, and `bvec`,
    /// `ivec` and `uvec` have the widest one's size.
    std::string_view result;
    std::string_view parameters;
    std::string_view sentence;
    std::size_t firstOutput = 9; ///< The parameters from this one on are `out`.

    /// "T" where the result follows from the arguments.
    [[nodiscard]] std::string_view resultType() const { return result == "N" ? "T" : result; }
};

std::span<const StandardFunction> standardFunctions();
const StandardFunction* standardFunction(std::string_view name);

struct StandardVariable {
    std::string_view name;
    std::string_view type;
    std::string_view sentence;
};

std::span<const StandardVariable> standardVariables();

/// Whether Vulkan's GLSL 330 keeps this word, so that nothing can be named by it.
bool isReserved(std::string_view word);

} // namespace vpfx::glsl
