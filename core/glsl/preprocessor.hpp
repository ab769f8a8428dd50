#pragma once

#include "core/glsl/unit.hpp"

namespace vpfx::glsl {

/// Ends the reading of a shader.
struct PastLimit {
    Limit limit;
    const char* what;
};

/// Fills in the unit's directives, branches, macros and tokens. Throws PastLimit.
void preprocess(Unit& unit, Span prelude, const Profile& profile, const Limits& limits, const ForcedBranches& forced);

/// Fills in the unit's directives, and as its tokens all the others. A macro that has a line to itself is left out: it
/// stands for statements, and would run into the next one. Throws PastLimit.
void takeEveryBranch(Unit& unit, const Limits& limits);

/// The value of an `#if` whose macros have been expanded. Throws PastLimit.
bool conditionHolds(const std::vector<Token>& tokens, const Limits& limits);

/// How tightly a binary operator binds, from 1 for `||`; 0 for anything else.
int precedenceOf(const Token& token);

/// Counts one level of nesting while it lives. Throws PastLimit.
class Nesting {
public:
    Nesting(std::size_t& depth, const Limits& limits) : depth_(depth) { check(++depth_, limits); }
    Nesting(const Nesting&) = delete;
    Nesting& operator=(const Nesting&) = delete;
    ~Nesting() { --depth_; }

    static void check(std::size_t depth, const Limits& limits) {
        if (depth > limits.shaderNesting)
            throw PastLimit{&Limits::shaderNesting,
                            "this shader has an expression or a block that is too long or nested too deeply"};
    }

private:
    std::size_t& depth_;
};

} // namespace vpfx::glsl
