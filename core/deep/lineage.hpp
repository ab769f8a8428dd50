#pragma once

#include "core/execute/compiled.hpp"

#include <bitset>

namespace vpfx::execute {

enum class Ancestor : std::uint8_t {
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
    Lineage() = default;
    explicit Lineage(Ancestor one) { bits_.set(static_cast<std::size_t>(one)); }

    [[nodiscard]] bool has(Ancestor one) const { return bits_.test(static_cast<std::size_t>(one)); }
    Lineage operator|(Lineage other) const;
    /// What is left of it after arithmetic.
    [[nodiscard]] Lineage handedOn() const;

private:
    std::bitset<8> bits_;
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
