#pragma once

#include "core/execute/compiled.hpp"
#include "core/profile/stage.hpp"

namespace vpfx::execute {

enum class ValueOrigin : std::uint8_t {
    Pixel, ///< Anything that can differ from one pixel to the next.
    // These are handed on by arithmetic, variables and varyings, but not by reading an image.
    FragCoord,
    Sun,
    Moon,
    ShadowLight,
    Varying,
    ImageSize,    ///< Of the screen, or of an image that is read.
    SineHash,     ///< A sine times a large constant.
    Colour,       ///< Reading a picture of the screen begins it.
    EarlierFrame, ///< Reading an image that shows one begins it.
    // These say what the value itself is.
    Sine,
    LargeConstant,
    FrameIndex,
};

/// The set of things that a value may be made of.
class Origins {
public:
    constexpr Origins() = default;
    constexpr explicit Origins(ValueOrigin one) : bits_(bitOf(one)) {}

    [[nodiscard]] bool has(ValueOrigin one) const { return (bits_ & bitOf(one)) != 0; }
    Origins operator|(Origins other) const {
        other.bits_ |= bits_;
        return other;
    }
    /// What is left of it after arithmetic.
    [[nodiscard]] Origins handedOn() const {
        Origins rest = *this;
        rest.bits_ &= ~(bitOf(ValueOrigin::Sine) | bitOf(ValueOrigin::LargeConstant) | bitOf(ValueOrigin::FrameIndex));
        return rest;
    }

private:
    static constexpr std::uint32_t bitOf(ValueOrigin one) { return 1U << static_cast<std::uint32_t>(one); }

    std::uint32_t bits_ = 0;
};

/// An operation, and what its first operands are made of.
struct TracedOp {
    const Op* op;
    Stage stage;
    Origins a;
    Origins b;
    Origins c;

    [[nodiscard]] bool magnifiesSine() const {
        const Origins both = a | b;
        return op->kind == Opcode::Mul && both.has(ValueOrigin::Sine) && both.has(ValueOrigin::LargeConstant);
    }
};

/// Every operation of a pass that can be run, the vertex shader's first. What a loop carries from its end to its start
/// is not followed.
std::vector<TracedOp> traceOrigins(const Compiled& compiled, std::size_t pass);

} // namespace vpfx::execute
