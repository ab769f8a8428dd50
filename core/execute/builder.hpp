#pragma once

#include "core/execute/program.hpp"

#include <optional>
#include <span>
#include <unordered_map>

namespace vpfx::execute {

using Regs = std::vector<Reg>;

/// Writes a Program in which each result has a register of its own. It remembers what each variable was last given, so
/// that most reads of one cost nothing.
class Builder {
public:
    /// Thrown when the program passes `mostSize`.
    struct TooLarge {};

    explicit Builder(std::size_t mostSize) : mostSize_(mostSize) {}

    [[nodiscard]] std::size_t mostSize() const { return mostSize_; }
    Regs fresh(std::size_t count);
    Reg constant(std::uint32_t bits);
    Reg number(float value);
    [[nodiscard]] std::optional<std::uint32_t> constantIn(Reg reg) const;
    /// Gives the port a register.
    Reg connect(ExternalReg external);

    /// For an operation that needs nothing but its operands.
    Reg compute(Opcode kind, Reg a, Reg b = 0, Reg c = 0);
    /// One of the registers, by an index that is within them.
    Reg pick(Reg index, const Regs& from);
    /// The width and the height.
    Regs sizeOf(std::uint32_t image);
    Regs sample(std::uint32_t image, Reg x, Reg y);
    Regs gather(std::uint32_t image, Reg x, Reg y, std::uint32_t channel);
    Regs fetch(std::uint32_t image, Reg x, Reg y, Reg level);

    /// `start` is Clear, Unset or NoResult.
    void declare(Reg variable, Opcode start);
    void store(Reg variable, Reg value);
    void scatter(Reg index, const Regs& variables, Reg value);
    Reg load(Reg variable);
    /// What it is known to hold, or else the variable itself, for an operation that reads it at once.
    [[nodiscard]] Reg peek(Reg variable) const;

    /// Masks are joined in the reverse of the order in which they are opened.
    std::uint32_t open();
    void leave(std::uint32_t mask, Opcode when = Opcode::Leave, Reg condition = 0);
    void join();
    /// Opens the mask by which lanes leave the loop, and gives it. `endLoop` joins it.
    std::uint32_t beginLoop();
    void endLoop();
    void count(std::uint32_t steps);
    void note(Note note, const Regs& value);

    Program program;
    SiteNumber site = 0; ///< Of the operations that follow.
    Regs shown;          ///< The arguments of the GLSL function that they are steps of.

private:
    struct OpenMask {
        std::uint32_t mask;
        std::size_t known; ///< The size of `learned_` when it was opened.
        bool used = false;
    };
    struct OpenLoop {
        std::uint32_t number;
        std::size_t known;
    };
    struct Known {
        Reg value;
        std::size_t since; ///< Its place in `learned_`.
    };

    void add(Op op);
    /// Gives the operation a register for its result.
    Reg addValue(Op op);
    Regs addRead(Op op);
    void addControl(Op op);
    void joinAfter(std::uint32_t loop);
    void learn(Reg variable, Reg value);

    std::size_t mostSize_;
    std::unordered_map<std::uint32_t, Reg> constants_;
    std::unordered_map<Reg, std::uint32_t> bits_;
    std::unordered_map<Reg, Known> known_;
    Regs learned_;
    std::vector<OpenMask> masks_{{0, 0, true}};
    std::vector<OpenLoop> loops_;
    Op counted_; ///< What has been counted since the last change of lanes.
};

/// Drops what has no effect, finds each loop's state, shares out the registers and resolves the jumps.
void finish(Program& program);

} // namespace vpfx::execute
