#pragma once

#include "core/convert/shader_drafts.hpp"
#include "core/formats/minecraft/games.hpp"
#include "core/port/notes.hpp"

#include <functional>

namespace vpfx::port {

// Uniform blocks that the new game lays out in another way, or does not give.

struct VariableValue {
    std::string code;      ///< Empty for a member that is declared elsewhere now.
    std::string comment{}; ///< For the end of its line.
};

/// The member as it was compiled is null where `#if` switches the block off.
using VariableValues = std::function<VariableValue(const Declaration::Variable& declared, const BlockMember* compiled)>;

/// Puts `opening`, and a plain variable for each member, in place of the block's declaration.
void replaceByVariables(FileDraft& file, const Declaration& block, std::string opening, const VariableValues& valueOf);

/// Zeros, and a gap if the shader reads the member.
VariableValue unknownMember(const Declaration::Variable& declared, const BlockMember* compiled, Notes& notes);

/// The line with which a shader gets `Globals` in this game.
std::string globalsLine(const minecraft::Game& game);

/// Gives each shader that declares `Globals` itself the game's own declaration, and its members under the old names.
void convertOwnGlobals(ShaderDrafts& drafts, const Profile& from, const minecraft::Game& game, Notes& notes);

/// Renames what these shaders have called by a name that the game's `Globals` takes. Call it after
/// `convertOwnGlobals`.
void makeRoomForGlobals(ShaderDrafts& drafts, const std::vector<const Shader*>& shaders, const Profile& from,
                        const minecraft::Game& game);

} // namespace vpfx::port
