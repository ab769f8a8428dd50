#pragma once

#include "rules/support/common.hpp"

namespace vpfx::rules {

/// Whether unpacking an entry of this name could write outside the chosen folder, on any system.
inline bool leavesPack(std::string_view name) {
    const std::string path = replaceAll(name, "\\", "/");
    const bool drive = path.size() > 1 && path[1] == ':' && isLower(toLower(path[0]));
    return drive || path.starts_with('/') || has(split(path, '/'), "..");
}

} // namespace vpfx::rules
