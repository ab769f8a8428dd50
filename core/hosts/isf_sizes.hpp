#pragma once

#include "core/port/effect.hpp"

namespace vpfx::port {

enum class Axis { Width, Height };

struct IsfSide {
    Side side;
    std::string gap{};
};

/// The side that a buffer's `WIDTH` or `HEIGHT` asks for, with the effect's parameters as they stand. Nothing if it
/// cannot be worked out.
std::optional<IsfSide> isfSideOf(std::string_view text, Axis axis, Effect& effect);

} // namespace vpfx::port
