#include "core/shader/operation_names.hpp"

#include "core/text/strings.hpp"

#include <spirv_cross/GLSL.std.450.h>

namespace vpfx {

namespace {

using Operations = std::vector<std::string_view>;

constexpr std::string_view callOperation = "call";
constexpr std::string_view loopOperation = "loop";
constexpr std::string_view toWholeOperation = "int";
constexpr std::string_view imageOperation = "texture";

/// GLSL's name for each of the extended instructions, by its number.
constexpr auto standardNames = std::to_array<std::string_view>({
    // clang-format off
    "", "round", "roundEven", "trunc", "abs", "abs", "sign", "sign", "floor", "ceil", "fract", "radians", "degrees",
    "sin", "cos", "tan", "asin", "acos", "atan", "sinh", "cosh", "tanh", "asinh", "acosh", "atanh", "atan", "pow",
    "exp", "log", "exp2", "log2", "sqrt", "inversesqrt", "determinant", "inverse", "modf", "modf", "min", "min", "min",
    "max", "max", "max", "clamp", "clamp", "clamp", "mix", "mix", "step", "smoothstep", "fma", "frexp", "frexp",
    "ldexp", "packSnorm4x8", "packUnorm4x8", "packSnorm2x16", "packUnorm2x16", "packHalf2x16", "packDouble2x32",
    "unpackSnorm2x16", "unpackUnorm2x16", "unpackHalf2x16", "unpackSnorm4x8", "unpackUnorm4x8", "unpackDouble2x32",
    "length", "distance", "cross", "normalize", "faceforward", "reflect", "refract", "findLSB", "findMSB", "findMSB",
    "interpolateAtCentroid", "interpolateAtSample", "interpolateAtOffset", "min", "max", "clamp",
    // clang-format on
});
static_assert(standardNames.size() == GLSLstd450Count);

/// A matrix is added, subtracted and divided a column at a time. Its quotient by a number is a product.
Operations operationsOfSign(std::string_view sign, const glsl::Node& node) {
    if (!has(std::array{"+", "-", "*", "/", "%", "<<", ">>"}, sign))
        return {};
    if (node.type.columns == 1 || sign == "*")
        return {sign};
    if (sign == "/" && node[1].type.isScalar())
        return {"/", "*"};
    Operations eachColumn(node.type.columns, sign);
    return eachColumn;
}

Operations operationsOfCall(const glsl::Node& call) {
    if (call.symbol)
        return {callOperation};
    if (call.text.starts_with("texture") || call.text.starts_with("texel"))
        return {imageOperation};
    if (call.text == "matrixCompMult")
        return Operations(call.type.columns, "*"); // NOLINT(modernize-return-braced-init-list)
    if (call.text == "dot" && !call.children.empty() && call[0].type.isScalar())
        return {"*"};
    return {call.text};
}

} // namespace

std::string_view operationOf(const Instruction& instruction) {
    if (instruction.code >= spv::OpImageSampleImplicitLod && instruction.code <= spv::OpImageQuerySamples)
        return instruction.code == spv::OpImage ? "" : imageOperation;
    switch (instruction.code) {
    case spv::OpExtInst:
        return instruction.operand(1) < standardNames.size() ? standardNames[instruction.operand(1)] : "";
    case spv::OpFunctionCall: return callOperation;
    case spv::OpLoopMerge: return loopOperation;
    case spv::OpConvertFToS:
    case spv::OpConvertFToU: return toWholeOperation;
    case spv::OpFAdd:
    case spv::OpIAdd: return "+";
    case spv::OpFSub:
    case spv::OpISub: return "-";
    case spv::OpFMul:
    case spv::OpIMul:
    case spv::OpVectorTimesScalar:
    case spv::OpMatrixTimesScalar:
    case spv::OpVectorTimesMatrix:
    case spv::OpMatrixTimesVector:
    case spv::OpMatrixTimesMatrix: return "*";
    case spv::OpFDiv:
    case spv::OpSDiv:
    case spv::OpUDiv: return "/";
    case spv::OpSMod:
    case spv::OpUMod: return "%";
    case spv::OpShiftLeftLogical: return "<<";
    case spv::OpShiftRightLogical:
    case spv::OpShiftRightArithmetic: return ">>";
    case spv::OpFMod: return "mod";
    case spv::OpDot: return "dot";
    case spv::OpOuterProduct: return "outerProduct";
    case spv::OpDPdx: return "dFdx";
    case spv::OpDPdy: return "dFdy";
    case spv::OpFwidth: return "fwidth";
    case spv::OpDPdxFine: return "dFdxFine";
    case spv::OpDPdyFine: return "dFdyFine";
    case spv::OpFwidthFine: return "fwidthFine";
    case spv::OpDPdxCoarse: return "dFdxCoarse";
    case spv::OpDPdyCoarse: return "dFdyCoarse";
    case spv::OpFwidthCoarse: return "fwidthCoarse";
    case spv::OpBitCount: return "bitCount";
    case spv::OpBitReverse: return "bitfieldReverse";
    case spv::OpBitFieldInsert: return "bitfieldInsert";
    case spv::OpBitFieldSExtract:
    case spv::OpBitFieldUExtract: return "bitfieldExtract";
    default: return "";
    }
}

Operations operationsOf(const glsl::Node& node) {
    switch (node.kind) {
    case glsl::Node::Loop: return {loopOperation};
    case glsl::Node::Index: return node[1].folded ? Operations() : Operations{indexOperation};
    case glsl::Node::Call: return operationsOfCall(node);
    case glsl::Node::Binary: return operationsOfSign(node.text, node);
    case glsl::Node::Assign:
    case glsl::Node::Step: return operationsOfSign(node.text.substr(0, node.text.size() - 1), node);
    case glsl::Node::Construct: {
        Operations conversions;
        for (const glsl::Node* part : node.children)
            if (node.type.isWhole() && part->type.base >= glsl::Type::Float && !part->folded)
                conversions.insert(conversions.end(), part->type.columns, toWholeOperation);
        return conversions;
    }
    default: return {};
    }
}

} // namespace vpfx
