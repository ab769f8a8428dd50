#pragma once

#include "core/formats/minecraft/games.hpp"
#include "core/formats/minecraft/resource_id.hpp"
#include "core/hosts/collection.hpp"

namespace vpfx::port {

using minecraft::ResourceId;

/// Finds the files of a post effect among those that came with it, as the newest released game that its pack claims
/// does.
class MinecraftFiles {
public:
    /// `newest` is the last format that has the effect's schema. Throws Failure.
    MinecraftFiles(Collection& files, const std::string& effect, int newest);

    int format = 0;

    /// The oldest that is known, if the format is older still.
    [[nodiscard]] const minecraft::Game& game() const;
    /// The file `assets/NAMESPACE/` + folder + path + extension, in an overlay or else in the pack itself. For an
    /// effect that lies in no `assets`, any file whose path ends like the id's.
    [[nodiscard]] std::optional<std::string> find(const ResourceId& id, std::string_view folder,
                                                  std::string_view extension) const;

private:
    [[nodiscard]] std::optional<std::string> findUnderRoots(const std::string& path) const;

    Collection& files_;
    std::vector<std::string> roots_; ///< Those that hide others come first.
    std::vector<std::string> looseFiles_;
};

} // namespace vpfx::port
