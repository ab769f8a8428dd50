#include "core/execute/standard_functions.hpp"
#include "core/execute/term.hpp"
#include "core/execute/translator.hpp"
#include "core/text/strings.hpp"

#include <spirv_cross/GLSL.std.450.h>
#include <utility>

namespace vpfx::execute {

namespace {

/// An instruction that is one operation on each component. An operand that it does not have is zero.
struct Simple {
    enum Twist { Plain, Swapped, Negated, SwappedAndNegated };
    spv::Op code;
    Opcode kind;
    Twist twist = Plain;
};

// clang-format off
constexpr auto simpleInstructions = std::to_array<Simple>({
    {spv::OpFAdd, Opcode::Add}, {spv::OpFSub, Opcode::Sub}, {spv::OpFMul, Opcode::Mul}, {spv::OpFDiv, Opcode::Div},
    {spv::OpVectorTimesScalar, Opcode::Mul}, {spv::OpMatrixTimesScalar, Opcode::Mul}, {spv::OpFNegate, Opcode::Negate},
    {spv::OpIAdd, Opcode::IntAdd}, {spv::OpISub, Opcode::IntSub}, {spv::OpIMul, Opcode::IntMul},
    {spv::OpSNegate, Opcode::IntSub, Simple::Swapped},
    {spv::OpSDiv, Opcode::IntDiv}, {spv::OpUDiv, Opcode::UintDiv}, {spv::OpSMod, Opcode::IntMod}, {spv::OpUMod, Opcode::UintMod},
    {spv::OpShiftLeftLogical, Opcode::ShiftLeft}, {spv::OpShiftRightArithmetic, Opcode::ShiftRight},
    {spv::OpShiftRightLogical, Opcode::UintShiftRight},
    {spv::OpBitwiseAnd, Opcode::And}, {spv::OpBitwiseOr, Opcode::Or}, {spv::OpBitwiseXor, Opcode::Xor},
    {spv::OpConvertFToS, Opcode::ToInt}, {spv::OpConvertFToU, Opcode::ToUint},
    {spv::OpConvertSToF, Opcode::FromInt}, {spv::OpConvertUToF, Opcode::FromUint}, {spv::OpBitcast, Opcode::Bits},
    {spv::OpIsNan, Opcode::IsNan}, {spv::OpIsInf, Opcode::IsInf}, {spv::OpSelect, Opcode::Select},
    {spv::OpLogicalOr, Opcode::Either}, {spv::OpLogicalAnd, Opcode::Both}, {spv::OpLogicalNot, Opcode::IntEqual},
    {spv::OpLogicalEqual, Opcode::IntEqual}, {spv::OpLogicalNotEqual, Opcode::Xor},
    {spv::OpIEqual, Opcode::IntEqual}, {spv::OpINotEqual, Opcode::IntEqual, Simple::Negated},
    {spv::OpSLessThan, Opcode::IntLess}, {spv::OpSGreaterThan, Opcode::IntLess, Simple::Swapped},
    {spv::OpSGreaterThanEqual, Opcode::IntLess, Simple::Negated},
    {spv::OpSLessThanEqual, Opcode::IntLess, Simple::SwappedAndNegated},
    {spv::OpULessThan, Opcode::UintLess}, {spv::OpUGreaterThan, Opcode::UintLess, Simple::Swapped},
    {spv::OpUGreaterThanEqual, Opcode::UintLess, Simple::Negated},
    {spv::OpULessThanEqual, Opcode::UintLess, Simple::SwappedAndNegated},
    {spv::OpFOrdEqual, Opcode::Equal}, {spv::OpFUnordNotEqual, Opcode::Equal, Simple::Negated},
    {spv::OpFOrdNotEqual, Opcode::Equal, Simple::Negated},
    {spv::OpFOrdLessThan, Opcode::Less}, {spv::OpFOrdGreaterThan, Opcode::Less, Simple::Swapped},
    {spv::OpFOrdLessThanEqual, Opcode::LessEqual}, {spv::OpFOrdGreaterThanEqual, Opcode::LessEqual, Simple::Swapped},
    {spv::OpDPdx, Opcode::SlopeAcross}, {spv::OpDPdxFine, Opcode::SlopeAcross}, {spv::OpDPdxCoarse, Opcode::SlopeAcross},
    {spv::OpDPdy, Opcode::SlopeUp}, {spv::OpDPdyFine, Opcode::SlopeUp}, {spv::OpDPdyCoarse, Opcode::SlopeUp},
});
// clang-format on

/// One component of an instruction that works on each by itself.
std::optional<Term> componentOf(spv::Op code, Term a, Term b, Term c) {
    if (const Simple* simple = findIf(simpleInstructions, [&](const Simple& one) { return one.code == code; })) {
        const bool swaps = simple->twist == Simple::Swapped || simple->twist == Simple::SwappedAndNegated;
        const bool negates = simple->twist == Simple::Negated || simple->twist == Simple::SwappedAndNegated;
        const Term value = swaps ? b.with(simple->kind, a.reg) : a.with(simple->kind, b.reg, c.reg);
        return negates ? value.with(Opcode::IntEqual, 0) : value;
    }
    switch (code) {
    case spv::OpNot: return a.with(Opcode::Xor, a.out.constant(~0U));
    case spv::OpFMod: {
        a.out.shown = {a.reg, b.reg};
        const Term rest = a - b * (a / b).with(Opcode::Floor);
        a.out.shown.clear();
        return rest;
    }
    case spv::OpFwidth:
    case spv::OpFwidthFine:
    case spv::OpFwidthCoarse: {
        const Term across = a.with(Opcode::SlopeAcross).with(Opcode::Abs);
        return across + a.with(Opcode::SlopeUp).with(Opcode::Abs);
    }
    default: return std::nullopt;
    }
}

/// `a` has `rows` rows, and as many columns as `b` has rows.
Regs matrixProduct(Builder& out, const Regs& a, const Regs& b, std::size_t rows) {
    const std::size_t inner = a.size() / rows;
    Regs result;
    for (std::size_t column = 0; column < b.size() / inner; ++column) {
        for (std::size_t row = 0; row < rows; ++row) {
            Regs rowOfA;
            for (std::size_t at = 0; at < inner; ++at)
                rowOfA.push_back(a[at * rows + row]);
            result.push_back(dotProduct(out, rowOfA, std::span(b).subspan(column * inner, inner)).reg);
        }
    }
    return result;
}

Regs transposed(const Regs& matrix, std::size_t rows) {
    Regs result;
    for (std::size_t row = 0; row < rows; ++row)
        for (std::size_t at = row; at < matrix.size(); at += rows)
            result.push_back(matrix[at]);
    return result;
}

Regs sliceOf(const Regs& regs, std::size_t begin, std::size_t size) {
    const auto part = std::span(regs).subspan(begin, size);
    return {part.begin(), part.end()};
}

} // namespace

Regs Translator::valueOf(Id id) {
    Regs value = values_[id];
    if (holdsNan_[id])
        for (Reg& part : value)
            if (std::isnan(numberFrom(out_.constantIn(part).value_or(0), Scalar::Float)))
                part = out_.compute(Opcode::BadConstant, part);
    return value;
}

Regs Translator::loadAll(Regs variables) {
    for (Reg& reg : variables)
        reg = out_.load(reg);
    return variables;
}

void Translator::instruction(const Instruction& in) {
    bool hasResult = false;
    bool hasType = false;
    spv::HasResultAndType(in.code, &hasResult, &hasType);
    if (hasResult && hasType)
        types_[in.result()] = in.type();
    switch (in.code) {
    case spv::OpSelectionMerge:
    case spv::OpLoopMerge: return;
    case spv::OpVariable: return declare(in);
    case spv::OpAccessChain: return accessChain(in);
    case spv::OpStore: return store(pointers_[in[0]], valueOf(in[1]));
    case spv::OpLoad: values_[in.result()] = load(pointers_[in.operand(0)]); return;
    case spv::OpFunctionCall: values_[in.result()] = call(in.operand(0), in.operands().subspan(1)); return;
    case spv::OpPhi: values_[in.result()] = loadAll(std::exchange(phis_[in.result()], {})); return;
    case spv::OpUndef: { // which is what glslang returns at the end of a function
        const Regs regs = out_.fresh(module_[in.type()].scalars);
        for (const Reg reg : regs)
            out_.declare(reg, Opcode::NoResult);
        values_[in.result()] = loadAll(regs);
        return;
    }
    default:
        if (!hasResult || !hasType || in.operands().empty())
            refuse();
        values_[in.result()] = compute(in);
    }
}

Regs Translator::compute(const Instruction& in) {
    if (std::optional<Regs> moved = rearranged(in))
        return std::move(*moved);
    out_.count(1);
    for (const auto translate : {&Translator::perComponent, &Translator::algebra, &Translator::imageRead})
        if (std::optional<Regs> result = (this->*translate)(in))
            return std::move(*result);
    if (in.code != spv::OpExtInst)
        refuse();
    const std::uint32_t function = in.operand(1);
    std::vector<Regs> arguments;
    for (const Id argument : in.operands().subspan(2))
        arguments.push_back(valueOf(argument));
    const std::optional<Regs> result = standardFunction(out_, function, arguments);
    if (!result)
        refuse();
    const std::size_t size = module_[in.type()].scalars;
    if (function == GLSLstd450Modf)
        store(pointers_[in.words.back()], sliceOf(*result, size, size));
    return sliceOf(*result, 0, size);
}

std::size_t Translator::offsetOfPart(Id composite, std::span<const std::uint32_t> path) const {
    Id type = types_[composite];
    std::size_t offset = 0;
    for (const std::uint32_t part : path) {
        offset += module_.partOffset(type, part);
        type = module_.partType(type, part);
    }
    return offset;
}

/// These cost a GPU nothing.
std::optional<Regs> Translator::rearranged(const Instruction& in) {
    const auto value = [&](std::size_t operand) { return valueOf(in.operand(operand)); };
    Regs result;
    switch (in.code) {
    case spv::OpCopyObject:
    case spv::OpCopyLogical:
    case spv::OpImage: return value(0);
    case spv::OpCompositeConstruct:
        for (const Id part : in.operands())
            std::ranges::copy(valueOf(part), std::back_inserter(result));
        return result;
    case spv::OpCompositeExtract:
        return sliceOf(value(0), offsetOfPart(in.operand(0), in.operands().subspan(1)), module_[in.type()].scalars);
    case spv::OpCompositeInsert:
        result = value(1);
        std::ranges::copy(value(0), &result.at(offsetOfPart(in.operand(1), in.operands().subspan(2))));
        return result;
    case spv::OpVectorShuffle: {
        Regs both = value(0);
        std::ranges::copy(value(1), std::back_inserter(both));
        for (const std::uint32_t part : in.operands().subspan(2))
            result.push_back(both.at(part));
        return result;
    }
    case spv::OpVectorExtractDynamic:
        result = value(0);
        return Regs{out_.pick(bounded(value(1)[0], result.size()), result)};
    case spv::OpVectorInsertDynamic: {
        result = value(0);
        const Reg inserted = value(1)[0];
        const Term index{out_, bounded(value(2)[0], result.size())};
        for (std::uint32_t part = 0; part < result.size(); ++part)
            result[part] =
                index.with(Opcode::IntEqual, out_.constant(part)).with(Opcode::Select, inserted, result[part]).reg;
        return result;
    }
    case spv::OpTranspose: return transposed(value(0), module_.parts(in.type()));
    default: return std::nullopt;
    }
}

std::optional<Regs> Translator::perComponent(const Instruction& in) {
    const bool isOurs =
        has(std::array{spv::OpNot, spv::OpFMod, spv::OpFwidth, spv::OpFwidthFine, spv::OpFwidthCoarse}, in.code) ||
        anyOf(simpleInstructions, [&](const Simple& one) { return one.code == in.code; });
    if (!isOurs)
        return std::nullopt;
    std::array<Regs, 3> operands{Regs{0}, Regs{0}, Regs{0}};
    for (std::size_t at = 0; at < in.operands().size(); ++at)
        operands.at(at) = valueOf(in.operand(at));
    Regs result;
    for (std::size_t part = 0; part < module_[in.type()].scalars; ++part) {
        // A scalar goes with every component.
        const auto term = [&](std::size_t at) { return Term{out_, operands[at][part % operands[at].size()]}; };
        result.push_back(componentOf(in.code, term(0), term(1), term(2)).value().reg);
    }
    return result;
}

std::optional<Regs> Translator::algebra(const Instruction& in) {
    const auto product = [&](std::size_t rows) {
        const Regs a = valueOf(in.operand(0));
        return matrixProduct(out_, a, valueOf(in.operand(1)), rows);
    };
    const std::size_t size = module_[in.type()].scalars;
    switch (in.code) {
    case spv::OpAny:
    case spv::OpAll: {
        const Regs truths = valueOf(in.operand(0));
        Reg truth = truths[0];
        for (const Reg part : std::span(truths).subspan(1))
            truth = out_.compute(in.code == spv::OpAny ? Opcode::Either : Opcode::Both, truth, part);
        return Regs{truth};
    }
    case spv::OpDot:
    case spv::OpVectorTimesMatrix: return product(1);
    case spv::OpMatrixTimesVector: return product(size);
    case spv::OpMatrixTimesMatrix:
    case spv::OpOuterProduct: return product(size / module_.parts(in.type()));
    default: return std::nullopt;
    }
}

} // namespace vpfx::execute
