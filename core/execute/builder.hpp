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
    Reg port(Port::Kind kind, std::uint32_t index, std::uint32_t binding = 0);

    /// A result, whose faults are laid to `site` and show `operands`.
    Reg compute(Op::Kind kind, Reg a, Reg b = 0, Reg c = 0, std::uint32_t detail = 0);
    void add(Op op, std::span<const Reg> list = {});
    /// One of the registers, by an index that is within them.
    Reg pick(Reg index, const Regs& from);

    /// `undefined` is the tag that it has until it is given a value, or 0.
    void declare(Reg variable, std::uint32_t undefined);
    void store(Reg variable, Reg value);
    void scatter(Reg index, const Regs& variables, Reg value);
    Reg load(Reg variable);
    /// What it is known to hold, or else the variable itself, for an operation that reads it at once.
    [[nodiscard]] Reg peek(Reg variable) const;

    /// Masks are joined in the reverse of the order in which they are opened.
    std::uint32_t open();
    void leave(std::uint32_t mask, Op::Kind when = Op::Leave, Reg condition = 0);
    void join();
    void beginLoop();
    void endLoop();
    void count(std::uint32_t steps, std::uint32_t reads = 0);

    Program program;
    std::uint32_t site = 0;
    Regs operands;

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

    void learn(Reg variable, Reg value);
    void control(Op op);

    std::size_t mostSize_;
    std::unordered_map<std::uint32_t, Reg> constants_;
    std::unordered_map<Reg, std::uint32_t> bits_;
    std::unordered_map<Reg, Known> known_;
    Regs learned_;
    std::vector<OpenMask> masks_{{0, 0, true}};
    std::vector<OpenLoop> loops_;
    Op counted_{Op::Count};
};

/// Drops what has no effect, finds each loop's state, shares out the registers and resolves the jumps.
void finish(Program& program);

} // namespace vpfx::execute
