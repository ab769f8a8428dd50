#pragma once

#include "core/execute/compiled.hpp"
#include "core/profile/stage.hpp"

namespace vpfx::execute {

enum class Ancestor : std::uint8_t {
    Pixel, ///< Anything that can differ from one pixel to the next.
    // These are handed on by arithmetic, variables and varyings, but not by reading an image.
    FragCoord,
    Sun,
    Moon,
    ShadowLight,
    // These say what the value itself is.
    Sine,
    LargeConstant,
    FrameIndex,
};

/// What a value may be made of.
class Lineage {
public:
    constexpr Lineage() = default;
    constexpr explicit Lineage(Ancestor one) : bits_(bitOf(one)) {}

    [[nodiscard]] bool has(Ancestor one) const { return (bits_ & bitOf(one)) != 0; }
    Lineage operator|(Lineage other) const {
        other.bits_ |= bits_;
        return other;
    }
    /// What is left of it after arithmetic.
    [[nodiscard]] Lineage handedOn() const {
        Lineage rest = *this;
        rest.bits_ &= ~(bitOf(Ancestor::Sine) | bitOf(Ancestor::LargeConstant) | bitOf(Ancestor::FrameIndex));
        return rest;
    }

private:
    static constexpr std::uint32_t bitOf(Ancestor one) { return 1U << static_cast<std::uint32_t>(one); }

    std::uint32_t bits_ = 0;
};

/// An operation, and what its first operands are made of.
struct TracedOp {
    const Op* op;
    Stage stage;
    Lineage a;
    Lineage b;
    Lineage c;
};

/// Every operation of a pass that can be run, the vertex shader's first. What a loop carries from its end to its start
/// is not followed.
std::vector<TracedOp> traceLineage(const Compiled& compiled, std::size_t pass);

} // namespace vpfx::execute
