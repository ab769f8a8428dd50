#pragma once

#include "cli/session.hpp"

namespace vpfx::cli {

/// Runs the command now and after each save. The generation counts the runs that succeeded.
Status watch(Session& session, Status (*command)(Session&));

} // namespace vpfx::cli
