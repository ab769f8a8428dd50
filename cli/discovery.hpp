#pragma once

#include "core/archive/archive.hpp"

namespace vpfx::cli {

struct PackLocation {
    fs::path path;
    std::string shown; ///< As the user would write it.
    bool isZip = false;
    bool named = false; ///< False for one that a search came upon.

    /// Throws Failure.
    [[nodiscard]] Archive read(const Limits& limits) const {
        return isZip ? readZip(path, limits) : readFolder(path, limits);
    }
    /// From the root of the repository.
    [[nodiscard]] std::string inRepository() const;
};

/// Each pack once, in the order of the paths. Throws Failure if a path leads to none.
std::vector<PackLocation> findPacks(const std::vector<std::string>& paths);

} // namespace vpfx::cli
