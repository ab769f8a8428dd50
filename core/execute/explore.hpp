#pragma once

#include "core/execute/pass_runner.hpp"
#include "core/render/shot.hpp"

namespace vpfx::execute {

/// `--deep`: surveys every built-in scene, and then confirms each suspect exactly. Any thread may call `progress`.
Exploration explore(const Compiled& compiled, const std::function<void()>& progress);

} // namespace vpfx::execute
