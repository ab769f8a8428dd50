#pragma once

#include "core/formats/minecraft/games.hpp"
#include "core/formats/vpfx/vpfx_profile.hpp"
#include "core/scene/scene_values.hpp"
#include "core/shader/reflection.hpp"

#include <set>
#include <string>

namespace vpfx::port {

/// The mod's built-in values and functions, made of what the game gives a post effect. What it does not give is as in
/// the scene `noon`.
class StandIns {
public:
    /// Each value's variable is `prefix` and the name of its field, as `vpfx_Time` is.
    StandIns(const VpfxProfile& mod, const minecraft::Game& game, std::string_view prefix);

    /// Asks for a name of the prelude's. Gives how it differs from the mod's; empty if it does not.
    std::string use(std::string_view name);
    /// Lets `#ifdef` find a name that is a macro in the prelude.
    void defineAsMacro(std::string_view name) { macros_.emplace(name); }

    struct Value {
        std::string code;
        std::string difference;
    };
    /// What a member of `VpfxBuiltins` at this place holds. Its code is empty if that is not known.
    Value useMember(const BlockMember& member);

    /// An include with all that has been asked for; empty if nothing has.
    [[nodiscard]] std::string text() const;

    struct Field;

private:
    /// These two give the difference.
    std::string useField(std::string_view name);
    std::string usePiece(const Prelude::Piece& piece);
    [[nodiscard]] std::string codeOf(const Field& field) const;
    [[nodiscard]] std::string differenceOf(const Field& field) const;

    const VpfxProfile& mod_;
    const minecraft::Game& game_;
    const std::string prefix_;
    const SceneValues noon_;
    std::set<std::string, std::less<>> fields_;
    std::map<std::string, std::string, std::less<>> otherLines_; ///< By the name that each declares.
    std::set<std::string, std::less<>> pieces_;
    std::set<std::string, std::less<>> macros_;
};

} // namespace vpfx::port
