#include "core/execute/standard_functions.hpp"

#include "core/execute/term.hpp"

#include <numbers>
#include <spirv_cross/GLSL.std.450.h>

namespace vpfx::execute {

namespace {

/// For a function that is one operation on each component.
std::optional<Opcode> operationFor(std::uint32_t function) {
    switch (function) {
    case GLSLstd450Round:
    case GLSLstd450RoundEven: return Opcode::Round;
    case GLSLstd450Trunc: return Opcode::Trunc;
    case GLSLstd450FAbs: return Opcode::Abs;
    case GLSLstd450Floor: return Opcode::Floor;
    case GLSLstd450Ceil: return Opcode::Ceil;
    case GLSLstd450Sin: return Opcode::Sin;
    case GLSLstd450Cos: return Opcode::Cos;
    case GLSLstd450Tanh: return Opcode::Tanh;
    case GLSLstd450Atan2: return Opcode::Atan2;
    case GLSLstd450Pow: return Opcode::Pow;
    case GLSLstd450Exp2: return Opcode::Exp2;
    case GLSLstd450Log2: return Opcode::Log2;
    case GLSLstd450Sqrt: return Opcode::Sqrt;
    case GLSLstd450InverseSqrt: return Opcode::InverseSqrt;
    case GLSLstd450FMin: return Opcode::Min;
    case GLSLstd450FMax: return Opcode::Max;
    case GLSLstd450FClamp: return Opcode::Clamp;
    case GLSLstd450SmoothStep: return Opcode::Smooth;
    case GLSLstd450SMin: return Opcode::IntMin;
    case GLSLstd450UMin: return Opcode::UintMin;
    case GLSLstd450SMax: return Opcode::IntMax;
    case GLSLstd450UMax: return Opcode::UintMax;
    case GLSLstd450SClamp: return Opcode::IntClamp;
    case GLSLstd450UClamp: return Opcode::UintClamp;
    default: return std::nullopt;
    }
}

Term exponential(Term x) {
    return (x * x.number(std::numbers::log2e)).with(Opcode::Exp2);
}

Term logarithm(Term x) {
    return x.with(Opcode::Log2) * x.number(std::numbers::ln2);
}

Term signOf(Term x) {
    const Term zero = x.number(0);
    const Term unlessPositive = (x < zero).choose(x.number(-1), zero);
    return (zero < x).choose(x.number(1), unlessPositive);
}

/// The cosine of the angle whose sine is x, and the other way round.
Term otherSide(Term x) {
    const Term above = x.number(1) + x;
    return ((x.number(1) - x) * above).with(Opcode::Sqrt);
}

/// One component of a function that is several operations.
std::optional<Term> formulaFor(std::uint32_t function, Term x, Term y, Term z) {
    const Term zero = x.number(0);
    const Term one = x.number(1);
    const Term half = x.number(0.5);
    switch (function) {
    case GLSLstd450SAbs: return x.with(Opcode::IntMax, zero.with(Opcode::IntSub, x.reg).reg);
    case GLSLstd450FSign: return signOf(x);
    case GLSLstd450SSign: return x.with(Opcode::IntClamp, x.out.constant(~0U), x.out.constant(1));
    case GLSLstd450Fract: return x - x.with(Opcode::Floor);
    case GLSLstd450Radians: return x * x.number(std::numbers::pi / 180);
    case GLSLstd450Degrees: return x * x.number(180 / std::numbers::pi);
    case GLSLstd450Tan: {
        const Term cosine = x.with(Opcode::Cos);
        return x.with(Opcode::Sin) / cosine;
    }
    case GLSLstd450Asin: return x.with(Opcode::Atan2, otherSide(x).reg);
    case GLSLstd450Acos: return otherSide(x).with(Opcode::Atan2, x.reg);
    case GLSLstd450Atan: return x.with(Opcode::Atan2, one.reg);
    case GLSLstd450Sinh:
    case GLSLstd450Cosh: {
        const Term falling = exponential(-x);
        const Term rising = exponential(x);
        return (function == GLSLstd450Sinh ? rising - falling : rising + falling) * half;
    }
    case GLSLstd450Asinh: {
        const Term root = (x * x + one).with(Opcode::Sqrt);
        const Term size = logarithm(x.with(Opcode::Abs) + root);
        return signOf(x) * size;
    }
    case GLSLstd450Acosh: return logarithm(x + (x * x - one).with(Opcode::Sqrt));
    case GLSLstd450Atanh: {
        const Term below = one - x;
        return logarithm((one + x) / below) * half;
    }
    case GLSLstd450Exp: return exponential(x);
    case GLSLstd450Log: return logarithm(x);
    case GLSLstd450FMix: {
        const Term ofSecond = y * z;
        return x * (one - z) + ofSecond;
    }
    case GLSLstd450Step: return (y < x).choose(zero, one);
    case GLSLstd450Fma: return x * y + z;
    case GLSLstd450Ldexp: return x * y.with(Opcode::FromInt).with(Opcode::Exp2);
    default: return std::nullopt;
    }
}

std::optional<Regs> eachComponent(Builder& out, std::uint32_t function, const std::vector<Regs>& arguments) {
    Regs result;
    for (std::size_t part = 0; part < arguments[0].size(); ++part) {
        const auto termOf = [&](std::size_t argument) {
            return Term{out,
                        argument < arguments.size() ? arguments[argument].at(part % arguments[argument].size()) : 0};
        };
        const Term x = termOf(0);
        const Term y = termOf(1);
        const Term z = termOf(2);
        if (const std::optional<Opcode> kind = operationFor(function)) {
            const bool squares = *kind == Opcode::Pow && y.reg == out.number(2);
            out.shown.clear();
            result.push_back(x.with(squares ? Opcode::Square : *kind, y.reg, z.reg).reg);
            continue;
        }
        out.shown = {x.reg};
        const std::optional<Term> value = formulaFor(function, x, y, z);
        if (!value)
            return std::nullopt;
        result.push_back(value->reg);
    }
    return result;
}

std::size_t sideOf(const Regs& squareMatrix) {
    std::size_t side = 1;
    while (side * side < squareMatrix.size())
        ++side;
    return side;
}

Regs withoutColumnAndRow(const Regs& matrix, std::size_t column, std::size_t row) {
    const std::size_t side = sideOf(matrix);
    Regs rest;
    for (std::size_t at = 0; at < matrix.size(); ++at)
        if (at / side != column && at % side != row)
            rest.push_back(matrix[at]);
    return rest;
}

Term determinant(Builder& out, const Regs& matrix) {
    if (matrix.size() == 1)
        return {out, matrix[0]};
    Reg sum = 0;
    for (std::size_t row = 0; row < sideOf(matrix); ++row) {
        const Term product = Term{out, matrix[row]} * determinant(out, withoutColumnAndRow(matrix, 0, row));
        sum = out.compute(row % 2 == 0 ? Opcode::Add : Opcode::Sub, sum, product.reg);
    }
    return {out, sum};
}

Regs inverse(Builder& out, const Regs& matrix) {
    const std::size_t side = sideOf(matrix);
    const Term whole = determinant(out, matrix);
    out.shown = {whole.reg};
    Regs result;
    for (std::size_t column = 0; column < side; ++column) {
        for (std::size_t row = 0; row < side; ++row) {
            const Term part = determinant(out, withoutColumnAndRow(matrix, row, column)) / whole;
            result.push_back((column + row) % 2 == 0 ? part.reg : (-part).reg);
        }
    }
    return result;
}

Term lengthOf(Builder& out, const Regs& x) {
    return x.size() == 1 ? Term{out, x[0]}.with(Opcode::Abs) : dotProduct(out, x, x).with(Opcode::Sqrt);
}

/// The functions that mix a vector's or a matrix's components.
std::optional<Regs> geometry(Builder& out, std::uint32_t function, const std::vector<Regs>& arguments) {
    const auto x = [&](std::size_t part) { return Term{out, arguments[0][part]}; };
    const auto y = [&](std::size_t part) { return Term{out, arguments[1][part]}; };
    const auto each = [&](const auto& formula) {
        Regs result;
        for (std::size_t part = 0; part < arguments[0].size(); ++part)
            result.push_back(formula(part).reg);
        return result;
    };
    const Term zero{out, 0};
    switch (function) {
    case GLSLstd450Length: return Regs{lengthOf(out, arguments[0]).reg};
    case GLSLstd450Distance: return Regs{lengthOf(out, each([&](std::size_t at) { return x(at) - y(at); })).reg};
    case GLSLstd450Cross:
        return each([&](std::size_t at) {
            const Term backward = x((at + 2) % 3) * y((at + 1) % 3);
            return x((at + 1) % 3) * y((at + 2) % 3) - backward;
        });
    case GLSLstd450Normalize: {
        out.shown = arguments[0];
        const Term scale = dotProduct(out, arguments[0], arguments[0]).with(Opcode::InverseLength);
        return each([&](std::size_t at) { return x(at) * scale; });
    }
    case GLSLstd450FaceForward: {
        const Term faces = dotProduct(out, arguments[2], arguments[1]) < zero;
        return each([&](std::size_t at) { return faces.choose(x(at), -x(at)); });
    }
    case GLSLstd450Reflect: {
        const Term twice = dotProduct(out, arguments[1], arguments[0]) * zero.number(2);
        return each([&](std::size_t at) { return x(at) - twice * y(at); });
    }
    case GLSLstd450Refract: {
        const Term one = zero.number(1);
        const Term cosine = dotProduct(out, arguments[1], arguments[0]);
        const Term ratio{out, arguments[2][0]};
        const Term sineSquared = one - cosine * cosine;
        const Term k = one - ratio * ratio * sineSquared;
        const Term root = k.with(Opcode::Max, zero.reg).with(Opcode::Sqrt);
        const Term along = ratio * cosine + root;
        const Term isReflected = k < zero;
        return each([&](std::size_t at) {
            const Term bend = along * y(at);
            return isReflected.choose(zero, ratio * x(at) - bend);
        });
    }
    case GLSLstd450Determinant: return Regs{determinant(out, arguments[0]).reg};
    case GLSLstd450MatrixInverse: return inverse(out, arguments[0]);
    default: return std::nullopt;
    }
}

/// How some numbers lie side by side in 32 bits, the first lowest.
struct Packing {
    enum Kind { Unsigned, Signed, Half };
    std::uint32_t packs;
    std::uint32_t unpacks;
    Kind kind;
    std::uint32_t bits;

    [[nodiscard]] std::uint32_t allOnes() const { return (1U << bits) - 1; }
    /// The whole number that stands for 1.
    [[nodiscard]] double one() const { return kind == Signed ? allOnes() >> 1U : allOnes(); }
};

constexpr auto packings = std::to_array<Packing>({
    {GLSLstd450PackUnorm4x8, GLSLstd450UnpackUnorm4x8, Packing::Unsigned, 8},
    {GLSLstd450PackSnorm4x8, GLSLstd450UnpackSnorm4x8, Packing::Signed, 8},
    {GLSLstd450PackUnorm2x16, GLSLstd450UnpackUnorm2x16, Packing::Unsigned, 16},
    {GLSLstd450PackSnorm2x16, GLSLstd450UnpackSnorm2x16, Packing::Signed, 16},
    {GLSLstd450PackHalf2x16, GLSLstd450UnpackHalf2x16, Packing::Half, 16},
});

Term packedField(Term x, const Packing& packing) {
    if (packing.kind == Packing::Half)
        return x.with(Opcode::ToHalf);
    const Term held = x.with(Opcode::Clamp, x.number(packing.kind == Packing::Signed ? -1 : 0).reg, x.number(1).reg);
    return (held * x.number(packing.one()))
        .with(Opcode::Round)
        .with(Opcode::ToInt)
        .with(Opcode::And, x.out.constant(packing.allOnes()));
}

Regs pack(Builder& out, const Packing& packing, const Regs& numbers) {
    Reg word = 0;
    for (std::uint32_t at = 0; at < numbers.size(); ++at) {
        const Term field = packedField({out, numbers[at]}, packing);
        word = field.with(Opcode::ShiftLeft, out.constant(at * packing.bits)).with(Opcode::Or, word).reg;
    }
    return {word};
}

Regs unpack(Term word, const Packing& packing) {
    const std::uint32_t spare = 32 - packing.bits;
    Regs numbers;
    for (std::uint32_t below = 0; below < 32; below += packing.bits) {
        // Up to the top and down again, which spreads the sign.
        const Term field = word.with(Opcode::ShiftLeft, word.out.constant(spare - below))
                               .with(packing.kind == Packing::Signed ? Opcode::ShiftRight : Opcode::UintShiftRight,
                                     word.out.constant(spare));
        if (packing.kind == Packing::Half)
            numbers.push_back(field.with(Opcode::FromHalf).reg);
        else
            numbers.push_back(
                (field.with(Opcode::FromInt) / word.number(packing.one())).with(Opcode::Max, word.number(-1).reg).reg);
    }
    return numbers;
}

Regs fractionsAndWholes(Builder& out, const Regs& x) {
    Regs result(2 * x.size());
    for (std::size_t part = 0; part < x.size(); ++part) {
        const Reg whole = result[x.size() + part] = out.compute(Opcode::Trunc, x[part]);
        result[part] = out.compute(Opcode::Sub, x[part], whole);
    }
    return result;
}

} // namespace

std::optional<Regs> standardFunction(Builder& out, std::uint32_t function, const std::vector<Regs>& arguments) {
    if (arguments.empty() || arguments[0].empty())
        return std::nullopt;
    if (function == GLSLstd450Modf || function == GLSLstd450ModfStruct)
        return fractionsAndWholes(out, arguments[0]);
    for (const Packing& packing : packings) {
        if (function == packing.packs)
            return pack(out, packing, arguments[0]);
        if (function == packing.unpacks)
            return unpack({out, arguments[0][0]}, packing);
    }
    std::optional<Regs> result = geometry(out, function, arguments);
    if (!result)
        result = eachComponent(out, function, arguments);
    out.shown.clear();
    return result;
}

} // namespace vpfx::execute
