#pragma once

#include "core/system/worker.hpp"

namespace vpfx {

/// The render worker's side. The channel must outlive it.
std::unique_ptr<WorkerLoop> renderServer(const Channel& parent);

} // namespace vpfx
