#include "core/execute/translator.hpp"
#include "core/text/strings.hpp"

#include <bit>
#include <fmt/format.h>
#include <numbers>
#include <spirv_cross/GLSL.std.450.h>

namespace vpfx::execute {

namespace {

/// GLSL's name for each of the extended instructions, by its number.
std::string_view functionName(std::uint32_t function) {
    static const std::vector<std::string_view> names = split(
        "- round roundEven trunc abs abs sign sign floor ceil fract radians degrees sin cos tan asin acos atan sinh "
        "cosh "
        "tanh asinh acosh atanh atan pow exp log exp2 log2 sqrt inversesqrt determinant inverse modf modf min min min "
        "max "
        "max max clamp clamp clamp mix mix step smoothstep fma frexp frexp ldexp packSnorm4x8 packUnorm4x8 "
        "packSnorm2x16 "
        "packUnorm2x16 packHalf2x16 packDouble2x32 unpackSnorm2x16 unpackUnorm2x16 unpackHalf2x16 unpackSnorm4x8 "
        "unpackUnorm4x8 unpackDouble2x32 length distance cross normalize faceforward reflect refract findLSB findMSB "
        "findMSB interpolateAtCentroid interpolateAtSample interpolateAtOffset",
        ' ');
    return function < names.size() ? names[function] : "a function of an extension";
}

/// A register that arithmetic can be written on.
struct Term {
    Builder& out;
    Reg reg;

    [[nodiscard]] Term with(Op::Kind kind, Reg b = 0, Reg c = 0) const { return {out, out.compute(kind, reg, b, c)}; }
    [[nodiscard]] Term number(double value) const { return {out, out.number(static_cast<float>(value))}; }
    [[nodiscard]] Term exp() const { return (*this * number(std::numbers::log2e)).with(Op::Exp2); }
    [[nodiscard]] Term log() const { return with(Op::Log2) * number(std::numbers::ln2); }
    Term operator+(Term b) const { return with(Op::Add, b.reg); }
    Term operator-(Term b) const { return with(Op::Sub, b.reg); }
    Term operator*(Term b) const { return with(Op::Mul, b.reg); }
    Term operator/(Term b) const { return with(Op::Div, b.reg); }
    Term operator<(Term b) const { return with(Op::Less, b.reg); }
    [[nodiscard]] Term choose(Term yes, Term no) const { return with(Op::Select, yes.reg, no.reg); }
};

std::optional<Op::Kind> operationFor(std::uint32_t function) {
    switch (function) {
    case GLSLstd450Round:
    case GLSLstd450RoundEven: return Op::Round;
    case GLSLstd450Trunc: return Op::Trunc;
    case GLSLstd450FAbs: return Op::Abs;
    case GLSLstd450Floor: return Op::Floor;
    case GLSLstd450Ceil: return Op::Ceil;
    case GLSLstd450Sin: return Op::Sin;
    case GLSLstd450Cos: return Op::Cos;
    case GLSLstd450Atan2: return Op::Atan2;
    case GLSLstd450Pow: return Op::Pow;
    case GLSLstd450Exp2: return Op::Exp2;
    case GLSLstd450Log2: return Op::Log2;
    case GLSLstd450Sqrt: return Op::Sqrt;
    case GLSLstd450InverseSqrt: return Op::InverseSqrt;
    case GLSLstd450FMin: return Op::Min;
    case GLSLstd450FMax: return Op::Max;
    case GLSLstd450FClamp: return Op::Clamp;
    case GLSLstd450SmoothStep: return Op::Smooth;
    case GLSLstd450SMin: return Op::IntMin;
    case GLSLstd450UMin: return Op::UintMin;
    case GLSLstd450SMax: return Op::IntMax;
    case GLSLstd450UMax: return Op::UintMax;
    case GLSLstd450SClamp: return Op::IntClamp;
    case GLSLstd450UClamp: return Op::UintClamp;
    default: return std::nullopt;
    }
}

} // namespace

Reg Translator::scalarFunction(std::uint32_t function, Reg first, Reg second, Reg third) {
    const Term x{out_, first};
    const Term y{out_, second};
    const Term z{out_, third};
    const Term zero{out_, 0};
    const Term one = x.number(1);
    const Term half = x.number(0.5);
    out_.operands = {first};
    if (const std::optional<Op::Kind> kind = operationFor(function)) // drivers turn a square into a product
        return out_.compute(*kind, first, second, third, *kind == Op::Pow && second == out_.number(2) ? 1 : 0);
    const auto sign = [&] { return (zero < x).choose(one, (x < zero).choose(x.number(-1), zero)); };
    const auto otherSide = [&] { return ((one - x) * (one + x)).with(Op::Sqrt); };
    switch (function) {
    case GLSLstd450SAbs: return x.with(Op::IntMax, zero.with(Op::IntSub, first).reg).reg;
    case GLSLstd450FSign: return sign().reg;
    case GLSLstd450SSign: return x.with(Op::IntClamp, out_.constant(~0U), out_.constant(1)).reg;
    case GLSLstd450Fract: return (x - x.with(Op::Floor)).reg;
    case GLSLstd450Radians: return (x * x.number(std::numbers::pi / 180)).reg;
    case GLSLstd450Degrees: return (x * x.number(180 / std::numbers::pi)).reg;
    case GLSLstd450Tan: return (x.with(Op::Sin) / x.with(Op::Cos)).reg;
    case GLSLstd450Asin: return x.with(Op::Atan2, otherSide().reg).reg;
    case GLSLstd450Acos: return otherSide().with(Op::Atan2, first).reg;
    case GLSLstd450Atan: return x.with(Op::Atan2, one.reg).reg;
    case GLSLstd450Sinh: return ((x.exp() - x.with(Op::Negate).exp()) * half).reg;
    case GLSLstd450Cosh: return ((x.exp() + x.with(Op::Negate).exp()) * half).reg;
    case GLSLstd450Tanh: return (one - x.number(2) / ((x + x).exp() + one)).reg;
    case GLSLstd450Asinh: return (sign() * (x.with(Op::Abs) + (x * x + one).with(Op::Sqrt)).log()).reg;
    case GLSLstd450Acosh: return (x + (x * x - one).with(Op::Sqrt)).log().reg;
    case GLSLstd450Atanh: return (((one + x) / (one - x)).log() * half).reg;
    case GLSLstd450Exp: return x.exp().reg;
    case GLSLstd450Log: return x.log().reg;
    case GLSLstd450FMix: return (x * (one - z) + y * z).reg;
    case GLSLstd450Step: return (y < x).choose(zero, one).reg;
    case GLSLstd450Fma: return (x * y + z).reg;
    case GLSLstd450Ldexp: return (x * y.with(Op::FromInt).with(Op::Exp2)).reg;
    default: refuse(fmt::format("`{}`", functionName(function)));
    }
}

Reg Translator::determinant(const Regs& matrix, std::size_t column, std::size_t row) {
    const std::size_t side = matrix.size() == 16 ? 4 : matrix.size() == 9 ? 3 : matrix.size() == 4 ? 2 : 1;
    if (column < side) {
        Regs minor;
        for (std::size_t at = 0; at < matrix.size(); ++at)
            if (at / side != column && at % side != row)
                minor.push_back(matrix[at]);
        return determinant(minor, npos, npos);
    }
    Reg sum = side == 1 ? matrix[0] : 0;
    for (std::size_t at = 0; side > 1 && at < side; ++at)
        sum = out_.compute(at % 2 == 0 ? Op::Add : Op::Sub, sum,
                           out_.compute(Op::Mul, matrix[at], determinant(matrix, 0, at)));
    return sum;
}

std::optional<Regs> Translator::geometry(std::uint32_t function, const Regs& x, const Regs& y, const Regs& z) {
    const auto term = [&](Reg reg) { return Term{out_, reg}; };
    const auto each = [&](const auto& part) {
        Regs result;
        for (std::size_t at = 0; at < x.size(); ++at)
            result.push_back(part(at).reg);
        return result;
    };
    const Term zero = term(0);
    out_.operands = x;
    switch (function) {
    case GLSLstd450Length: return Regs{x.size() == 1 ? out_.compute(Op::Abs, x[0]) : out_.compute(Op::Sqrt, dot(x, x))};
    case GLSLstd450Distance:
        return geometry(GLSLstd450Length, each([&](std::size_t at) { return term(x[at]) - term(y[at]); }), {}, {});
    case GLSLstd450Cross:
        return each([&](std::size_t at) {
            return term(x[(at + 1) % 3]) * term(y[(at + 2) % 3]) - term(x[(at + 2) % 3]) * term(y[(at + 1) % 3]);
        });
    case GLSLstd450Normalize:
        return each(
            [&, scale = term(dot(x, x)).with(Op::InverseLength)](std::size_t at) { return term(x[at]) * scale; });
    case GLSLstd450FaceForward:
        return each([&, faces = term(dot(z, y)) < zero](std::size_t at) {
            return faces.choose(term(x[at]), term(x[at]).with(Op::Negate));
        });
    case GLSLstd450Reflect:
        return each([&, twice = term(dot(y, x)) * zero.number(2)](std::size_t at) {
            return term(x[at]) - twice * term(y[at]);
        });
    case GLSLstd450Refract: {
        const Term cosine = term(dot(y, x));
        const Term ratio = term(z[0]);
        const Term k = zero.number(1) - ratio * ratio * (zero.number(1) - cosine * cosine);
        const Term along = ratio * cosine + k.with(Op::Max).with(Op::Sqrt);
        return each([&](std::size_t at) { return (k < zero).choose(zero, ratio * term(x[at]) - along * term(y[at])); });
    }
    case GLSLstd450Determinant: return Regs{determinant(x, npos, npos)};
    case GLSLstd450MatrixInverse: {
        const std::size_t side = x.size() == 16 ? 4 : x.size() == 9 ? 3 : 2;
        const Term whole = term(determinant(x, npos, npos));
        out_.operands = {whole.reg};
        return each([&](std::size_t at) {
            const Term part = term(determinant(x, at % side, at / side)) / whole;
            return (at % side + at / side) % 2 == 0 ? part : part.with(Op::Negate);
        });
    }
    default: return std::nullopt;
    }
}

Regs Translator::standardFunction(const Instruction& in) {
    const std::uint32_t function = in[3];
    std::array<Regs, 3> arguments{Regs{0}, Regs{0}, Regs{0}};
    for (std::size_t at = 4; at < std::min<std::size_t>(in.words.size(), 7); ++at)
        arguments.at(at - 4) = values_[in[at]];
    const auto& [x, y, z] = arguments;
    blame(functionName(function));
    Regs result = geometry(function, x, y, z).value_or(Regs());
    if (function == GLSLstd450Modf || function == GLSLstd450ModfStruct) {
        Regs whole;
        for (const Reg part : x)
            result.push_back(out_.compute(Op::Sub, part, whole.emplace_back(out_.compute(Op::Trunc, part))));
        if (function == GLSLstd450Modf)
            store(pointers_[in[5]], whole);
        else
            result.insert(result.end(), whole.begin(), whole.end());
    }
    const auto partOf = [&](const Regs& regs) { return regs.empty() ? 0 : regs[result.size() % regs.size()]; };
    while (result.size() < module_[in[0]].scalars)
        result.push_back(scalarFunction(function, partOf(x), partOf(y), partOf(z)));
    out_.operands.clear();
    return result;
}

} // namespace vpfx::execute
