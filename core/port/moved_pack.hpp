#pragma once

#include "core/engine/facts.hpp"
#include "core/formats/vpfx/vpfx_pack.hpp"

namespace vpfx::port {

/// The parts of one pack, under names that another does not have.
struct MovedPack {
    // As JSON. Targets and textures are members, with their keys.
    std::vector<std::string> passes;
    std::vector<std::string> targets;
    std::vector<std::string> textures;
    std::vector<NewFile> files;                  ///< The shaders, includes and textures that its passes use.
    std::map<std::string, std::string> settings; ///< The new name of each that needed one.
};

/// Hands out names that a pack does not have yet.
class NewNames {
public:
    /// `effect` is the name of what is added, as `asFileName` gives it.
    NewNames(const PackText& pack, const std::string& effect);

    /// Under `shaders/` and `textures/`, without a slash.
    const std::string folder;

    // Each gives the wanted name if it is free, and no name twice.
    std::string pass(const std::string& wanted) { return take(passes_, wanted); }
    std::string target(const std::string& wanted) { return take(targets_, wanted); }
    std::string texture(const std::string& wanted) { return take(textures_, wanted); }
    std::string setting(const std::string& wanted) { return take(settings_, wanted); }

private:
    static std::string take(std::set<std::string>& taken, const std::string& wanted);

    std::set<std::string> passes_, targets_, textures_, settings_;
};

/// Where a moved pack stands in its new graph.
struct Surroundings {
    std::string packId;
    std::string scene;  ///< The target that it reads in place of the scene.
    std::string screen; ///< The one that it draws in place of the screen.
};

/// `added` must load.
MovedPack moveInto(const PackText& added, const Surroundings& surroundings, NewNames& names);

} // namespace vpfx::port
