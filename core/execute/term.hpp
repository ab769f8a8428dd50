#pragma once

#include "core/execute/builder.hpp"

namespace vpfx::execute {

/// A register that arithmetic can be written on. Each operator adds its operation to the program. C++ works out the two
/// sides of one in either order, so where both add operations, name one first: every compiler must give one program.
struct Term {
    Builder& out;
    Reg reg;

    [[nodiscard]] Term with(Opcode kind, Reg b = 0, Reg c = 0) const { return {out, out.compute(kind, reg, b, c)}; }
    [[nodiscard]] Term number(double value) const { return {out, out.number(static_cast<float>(value))}; }
    [[nodiscard]] Term choose(Term yes, Term no) const { return with(Opcode::Select, yes.reg, no.reg); }
    Term operator-() const { return with(Opcode::Negate); }
    Term operator+(Term b) const { return with(Opcode::Add, b.reg); }
    Term operator-(Term b) const { return with(Opcode::Sub, b.reg); }
    Term operator*(Term b) const { return with(Opcode::Mul, b.reg); }
    Term operator/(Term b) const { return with(Opcode::Div, b.reg); }
    Term operator<(Term b) const { return with(Opcode::Less, b.reg); }
};

inline Term dotProduct(Builder& out, std::span<const Reg> a, std::span<const Reg> b) {
    Reg sum = out.compute(Opcode::Mul, a[0], b[0]);
    for (std::size_t part = 1; part < a.size(); ++part)
        sum = out.compute(Opcode::Add, sum, out.compute(Opcode::Mul, a[part], b[part]));
    return {out, sum};
}

} // namespace vpfx::execute
