#include "core/execute/translator.hpp"
#include "core/text/strings.hpp"

#include <fmt/format.h>
#include <utility>

namespace vpfx::execute {

namespace {

/// An instruction that is one operation on each component.
struct Simple {
    enum Twist { Plain, Swapped = 1, Negated = 2, SwappedAndNegated = 3 };
    spv::Op code;
    Op::Kind kind;
    std::string_view name{};
    Twist twist = Plain;
};

// clang-format off
constexpr auto simpleInstructions = std::to_array<Simple>({
    {spv::OpFAdd, Op::Add, "+"}, {spv::OpFSub, Op::Sub, "-"}, {spv::OpFMul, Op::Mul, "*"}, {spv::OpFDiv, Op::Div, "/"},
    {spv::OpVectorTimesScalar, Op::Mul, "*"}, {spv::OpMatrixTimesScalar, Op::Mul, "*"}, {spv::OpFNegate, Op::Negate},
    {spv::OpIAdd, Op::IntAdd}, {spv::OpISub, Op::IntSub}, {spv::OpIMul, Op::IntMul},
    {spv::OpSNegate, Op::IntSub, "", Simple::Swapped},
    {spv::OpSDiv, Op::IntDiv, "/"}, {spv::OpUDiv, Op::UintDiv, "/"},
    {spv::OpSMod, Op::IntMod, "%"}, {spv::OpUMod, Op::UintMod, "%"},
    {spv::OpShiftLeftLogical, Op::ShiftLeft, "<<"}, {spv::OpShiftRightArithmetic, Op::ShiftRight, ">>"},
    {spv::OpShiftRightLogical, Op::UintShiftRight, ">>"},
    {spv::OpBitwiseAnd, Op::And}, {spv::OpBitwiseOr, Op::Or}, {spv::OpBitwiseXor, Op::Xor},
    {spv::OpConvertFToS, Op::ToInt, "int"}, {spv::OpConvertFToU, Op::ToUint, "uint"},
    {spv::OpConvertSToF, Op::FromInt}, {spv::OpConvertUToF, Op::FromUint}, {spv::OpBitcast, Op::Bits},
    {spv::OpIsNan, Op::IsNan}, {spv::OpIsInf, Op::IsInf}, {spv::OpSelect, Op::Select},
    {spv::OpLogicalOr, Op::Either}, {spv::OpLogicalAnd, Op::Both}, {spv::OpLogicalNot, Op::IntEqual},
    {spv::OpLogicalEqual, Op::IntEqual}, {spv::OpLogicalNotEqual, Op::Xor},
    {spv::OpIEqual, Op::IntEqual}, {spv::OpINotEqual, Op::IntEqual, "", Simple::Negated},
    {spv::OpSLessThan, Op::IntLess}, {spv::OpSGreaterThan, Op::IntLess, "", Simple::Swapped},
    {spv::OpSGreaterThanEqual, Op::IntLess, "", Simple::Negated},
    {spv::OpSLessThanEqual, Op::IntLess, "", Simple::SwappedAndNegated},
    {spv::OpULessThan, Op::UintLess}, {spv::OpUGreaterThan, Op::UintLess, "", Simple::Swapped},
    {spv::OpUGreaterThanEqual, Op::UintLess, "", Simple::Negated},
    {spv::OpULessThanEqual, Op::UintLess, "", Simple::SwappedAndNegated},
    {spv::OpFOrdEqual, Op::Equal}, {spv::OpFUnordNotEqual, Op::Equal, "", Simple::Negated},
    {spv::OpFOrdNotEqual, Op::Equal, "", Simple::Negated},
    {spv::OpFOrdLessThan, Op::Less}, {spv::OpFOrdGreaterThan, Op::Less, "", Simple::Swapped},
    {spv::OpFOrdLessThanEqual, Op::LessEqual}, {spv::OpFOrdGreaterThanEqual, Op::LessEqual, "", Simple::Swapped},
});
// clang-format on

Regs sliceOf(const Regs& regs, std::size_t begin, std::size_t size) {
    const auto part = std::span(regs).subspan(begin, size);
    return {part.begin(), part.end()};
}

} // namespace

void Translator::instruction(const Instruction& in) {
    if (in.code != spv::OpStore && in.code != spv::OpSelectionMerge && in.code != spv::OpLoopMerge &&
        in.words.size() > 1 && in[1] < types_.size())
        types_[in[1]] = in[0];
    switch (in.code) {
    case spv::OpSelectionMerge:
    case spv::OpLoopMerge: return;
    case spv::OpVariable: declare(in); return;
    case spv::OpAccessChain: return accessChain(in);
    case spv::OpStore: return store(pointers_[in[0]], values_[in[1]]);
    case spv::OpLoad: values_[in[1]] = load(pointers_[in[2]]); return;
    case spv::OpFunctionCall: values_[in[1]] = call(in[2], in.words.subspan(3)); return;
    case spv::OpPhi:
    case spv::OpUndef: {
        Regs regs = in.code == spv::OpPhi ? std::exchange(phis_[in[1]], {}) : out_.fresh(module_[in[0]].scalars);
        if (in.code == spv::OpUndef) // which is what glslang returns at the end of a function
            unset(regs, Fault::NoReturn, endOf(calls_.back().function)->line, module_[calls_.back().function].name);
        for (Reg& reg : regs)
            reg = out_.load(reg);
        values_[in[1]] = std::move(regs);
        return;
    }
    default: break;
    }
    if (in.words.size() < 3)
        refuse(fmt::format("SPIR-V instruction {}", static_cast<unsigned>(in.code)));
    std::optional<Regs> result = rearranged(in);
    if (!result) {
        out_.count(1);
        result = in.code == spv::OpExtInst ? standardFunction(in) : perComponent(in);
    }
    if (!result && !(result = algebra(in)) && !(result = imageRead(in)))
        refuse(fmt::format("SPIR-V instruction {}", static_cast<unsigned>(in.code)));
    values_[in[1]] = std::move(*result);
}

std::optional<Regs> Translator::rearranged(const Instruction& in) {
    const auto partAt = [&](std::uint32_t composite, std::span<const std::uint32_t> path) {
        std::uint32_t type = types_[composite];
        std::size_t offset = 0;
        for (const std::uint32_t part : path) {
            offset += module_.partOffset(type, part);
            type = module_.partType(type, part);
        }
        return offset;
    };
    Regs result;
    switch (in.code) {
    case spv::OpCopyObject:
    case spv::OpCopyLogical:
    case spv::OpImage: return values_[in[2]];
    case spv::OpCompositeConstruct:
        for (const std::uint32_t part : in.words.subspan(2))
            result.insert(result.end(), values_[part].begin(), values_[part].end());
        return result;
    case spv::OpCompositeExtract:
        return sliceOf(values_[in[2]], partAt(in[2], in.words.subspan(3)), module_[in[0]].scalars);
    case spv::OpCompositeInsert:
        result = values_[in[3]];
        std::ranges::copy(values_[in[2]], &result.at(partAt(in[3], in.words.subspan(4))));
        return result;
    case spv::OpVectorShuffle:
        for (const std::size_t first = values_[in[2]].size(); const std::uint32_t part : in.words.subspan(4))
            result.push_back(part < first ? values_[in[2]][part] : values_[in[3]].at(part - first));
        return result;
    case spv::OpVectorExtractDynamic:
        return Regs{
            out_.pick(bounded(values_[in[3]][0], static_cast<std::uint32_t>(values_[in[2]].size())), values_[in[2]])};
    case spv::OpVectorInsertDynamic:
        for (const Reg index = bounded(values_[in[4]][0], module_.parts(in[0])); const Reg old : values_[in[2]])
            result.push_back(out_.compute(
                Op::Select, out_.compute(Op::IntEqual, index, out_.constant(static_cast<std::uint32_t>(result.size()))),
                values_[in[3]][0], old));
        return result;
    case spv::OpTranspose:
        for (std::size_t at = 0, columns = module_.parts(in[0]), rows = module_[in[0]].scalars / columns;
             at < rows * columns; ++at)
            result.push_back(values_[in[2]][at % rows * columns + at / rows]);
        return result;
    default: return std::nullopt;
    }
}

std::optional<Regs> Translator::perComponent(const Instruction& in) {
    const Simple* simple = findIf(simpleInstructions, [&](const Simple& one) { return one.code == in.code; });
    const bool isDerivative = in.code >= spv::OpDPdx && in.code <= spv::OpFwidthCoarse;
    if (!simple && !isDerivative && in.code != spv::OpNot && in.code != spv::OpFMod)
        return std::nullopt;
    const std::size_t axis = (in.code - spv::OpDPdx) % 3;
    blame(simple ? simple->name : isDerivative ? std::array{"dFdx", "dFdy", "fwidth"}[axis] : "mod");
    Regs result;
    for (std::size_t part = 0; part < module_[in[0]].scalars; ++part) {
        std::array<Reg, 3> operands{};
        for (std::size_t at = 2; at < in.words.size(); ++at)
            operands.at(at - 2) = values_[in[at]][part % values_[in[at]].size()];
        auto [a, b, c] = operands;
        const auto slope = [&, x = a](std::size_t along) {
            return out_.compute(Op::Derivative, x, 0, 0, static_cast<std::uint32_t>(along + 1));
        };
        if (simple) {
            if ((simple->twist & Simple::Swapped) != 0)
                std::swap(a, b);
            const Reg value = out_.compute(simple->kind, a, b, c);
            result.push_back((simple->twist & Simple::Negated) != 0 ? negation(value) : value);
        } else if (isDerivative) {
            const Reg first = slope(axis % 2);
            const Reg across = axis < 2 ? 0 : out_.compute(Op::Abs, first);
            result.push_back(axis < 2 ? first : out_.compute(Op::Add, across, out_.compute(Op::Abs, slope(1))));
        } else if (in.code == spv::OpNot) {
            result.push_back(out_.compute(Op::Xor, a, out_.constant(~0U)));
        } else {
            result.push_back(out_.compute(
                Op::Sub, a, out_.compute(Op::Mul, b, out_.compute(Op::Floor, out_.compute(Op::Div, a, b)))));
        }
    }
    return result;
}

Reg Translator::dot(std::span<const Reg> a, std::span<const Reg> b) {
    Reg sum = out_.compute(Op::Mul, a[0], b[0]);
    for (std::size_t part = 1; part < a.size(); ++part)
        sum = out_.compute(Op::Add, sum, out_.compute(Op::Mul, a[part], b[part]));
    return sum;
}

Regs Translator::product(const Regs& a, const Regs& b, std::size_t rows) {
    const std::size_t inner = a.size() / rows;
    Regs result;
    for (std::size_t at = 0; at < b.size() / inner * rows; ++at) {
        Regs row;
        for (std::size_t column = 0; column < inner; ++column)
            row.push_back(a[column * rows + at % rows]);
        result.push_back(dot(row, std::span(b).subspan(at / rows * inner, inner)));
    }
    return result;
}

std::optional<Regs> Translator::algebra(const Instruction& in) {
    const Regs& a = values_[in[2]];
    if (in.code == spv::OpAny || in.code == spv::OpAll) {
        Reg truth = a[0];
        for (const Reg part : std::span(a).subspan(1))
            truth = out_.compute(in.code == spv::OpAny ? Op::Either : Op::Both, truth, part);
        return Regs{truth};
    }
    if (in.code < spv::OpVectorTimesMatrix || in.code > spv::OpDot)
        return std::nullopt;
    blame(in.code == spv::OpDot ? "dot" : "*");
    const bool isRow = in.code == spv::OpDot || in.code == spv::OpVectorTimesMatrix;
    return product(a, values_[in[3]],
                   isRow ? 1
                         : module_[in[0]].scalars / (in.code == spv::OpMatrixTimesVector ? 1 : module_.parts(in[0])));
}

std::optional<Regs> Translator::imageRead(const Instruction& in) {
    if (in.code < spv::OpImageSampleImplicitLod || in.code > spv::OpImageQueryLevels)
        return std::nullopt;
    const std::uint32_t image = out_.constantIn(values_[in[2]][0]).value_or(0);
    const Regs size{out_.compute(Op::Width, 0, 0, 0, image), out_.compute(Op::Height, 0, 0, 0, image)};
    if (in.code == spv::OpImageQuerySizeLod)
        return size;
    if (in.code == spv::OpImageQueryLevels)
        return Regs{out_.constant(1)};
    const bool projects = in.code == spv::OpImageSampleProjImplicitLod || in.code == spv::OpImageSampleProjExplicitLod;
    const bool fetches = in.code == spv::OpImageFetch;
    if (!projects && !fetches && in.code != spv::OpImageSampleImplicitLod && in.code != spv::OpImageSampleExplicitLod)
        refuse(in.code == spv::OpImageGather ? "`textureGather`" : "this way of reading a texture");

    // There are no mipmaps, so a bias, a level or a gradient changes nothing, but for a fetch.
    const std::uint32_t given = in.words.size() > 4 ? in[4] : 0;
    const bool moves = (given & (spv::ImageOperandsConstOffsetMask | spv::ImageOperandsOffsetMask)) != 0;
    Regs at = values_[in[3]];
    const Reg extra = fetches && (given & spv::ImageOperandsLodMask) != 0 ? values_[in[5]][0] : 0;
    blame(fetches ? "texelFetch" : projects ? "textureProj" : "texture");
    for (std::size_t axis = 0; axis < 2; ++axis) {
        if (projects)
            at[axis] = out_.compute(Op::Div, at[axis], at[2]);
        if (const Reg offset = moves ? values_[in.words.back()][axis] : 0; offset != 0)
            at[axis] = fetches ? out_.compute(Op::IntAdd, at[axis], offset)
                               : out_.compute(Op::Add, at[axis],
                                              out_.compute(Op::Div, out_.compute(Op::FromInt, offset),
                                                           out_.compute(Op::FromInt, size[axis])));
    }
    const Regs channels = out_.fresh(4);
    out_.add({fetches ? Op::Fetch : Op::Sample, 0, at[0], at[1], extra, image}, channels);
    out_.count(0, 1);
    return channels;
}

} // namespace vpfx::execute
