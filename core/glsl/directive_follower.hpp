#pragma once

#include "core/archive/limits.hpp"
#include "core/glsl/lexer.hpp"
#include "core/profile/profile.hpp"

#include <memory>

namespace vpfx::glsl {

/// Follows `#define` and `#if` through a shader and the files that it includes, so that an include which is switched
/// off need not be opened. The texts of the directives must outlive it.
class DirectiveFollower {
public:
    DirectiveFollower(const Profile& profile, const Limits& limits);
    DirectiveFollower(const DirectiveFollower&) = delete;
    DirectiveFollower& operator=(const DirectiveFollower&) = delete;
    ~DirectiveFollower();

    /// Gives the limit, if that is now passed.
    std::optional<LimitHit> follow(const Directive& directive);
    /// Whether the code after the last directive is compiled.
    [[nodiscard]] bool isOn() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace vpfx::glsl
