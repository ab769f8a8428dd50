#pragma once

#include "core/shader/reflection.hpp"

#include <optional>

namespace vpfx {

/// A compiled shader that reads some of its float constants from push constants, so that a slider can move without the
/// driver compiling again. A driver rounds otherwise where it cannot fold a constant, so what it draws is a draft.
class DraftShader {
public:
    using Values = std::vector<std::uint32_t>;      ///< The floats' bits.
    static constexpr std::uint32_t mostBytes = 128; ///< Of push constants, which every device has.

    /// Moves the floats in which two modules differ into push constants. Nothing if they differ in anything else, or
    /// not at all, or if SPIR-V needs one of those floats to be a constant.
    static std::optional<DraftShader> between(const Spirv& one, const Spirv& other);

    /// The push constants with which this shader equals that module. Nothing if no values would do.
    [[nodiscard]] std::optional<Values> valuesFor(Spirv module) const;
    [[nodiscard]] const Spirv& code() const { return code_; }

private:
    Spirv model_;
    std::vector<std::size_t> places_; ///< Of the floats that were moved, among the model's words.
    Spirv code_;
};

} // namespace vpfx
