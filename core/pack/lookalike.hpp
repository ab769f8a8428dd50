#pragma once

#include "core/archive/archive.hpp"

namespace vpfx {

/// What a pack holds in place of a file that it lacks.
struct Lookalike {
    enum Kind { None, LeftOut, Backslashes, Case, Extension, Elsewhere, Spelling };
    Kind kind = None;
    std::string name{};
};

Lookalike findLookalike(const Archive& archive, std::string_view wanted);

} // namespace vpfx
