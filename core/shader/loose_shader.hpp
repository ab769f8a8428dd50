#pragma once

#include "core/shader/reflection.hpp"

#include <optional>

namespace vpfx {

/// A compiled shader that reads some of its float constants from push constants, so that a slider can move without the
/// driver compiling again. A driver rounds otherwise where it cannot fold a constant, so what it draws is a draft.
class LooseShader {
public:
    using Values = std::vector<std::uint32_t>;      ///< The floats' bits.
    static constexpr std::uint32_t mostBytes = 128; ///< Of push constants, which every device has.

    /// Loosens the floats in which the two differ. Nothing if they differ in anything else, or in none, or if one of
    /// those must be a constant.
    static std::optional<LooseShader> between(const Spirv& one, const Spirv& other);

    /// With which this does what that module does. Nothing if there are none.
    [[nodiscard]] std::optional<Values> valuesFor(Spirv module) const;
    [[nodiscard]] const Spirv& code() const { return code_; }

private:
    Spirv model_;
    std::vector<std::size_t> places_; ///< Of the loosened floats, among the model's words.
    Spirv code_;
};

} // namespace vpfx
