#include "core/execute/module.hpp"

namespace vpfx::execute {

namespace {

bool definesType(spv::Op code) {
    return code >= spv::OpTypeVoid && code <= spv::OpTypeFunction;
}

bool definesGlobal(spv::Op code) {
    return (code >= spv::OpConstantTrue && code <= spv::OpSpecConstantOp) || code == spv::OpVariable ||
           code == spv::OpUndef;
}

bool endsBlock(spv::Op code) {
    return (code >= spv::OpBranch && code <= spv::OpUnreachable) || code == spv::OpTerminateInvocation;
}

} // namespace

Module::Module(const Spirv& words) : ids_(boundOfIds(words)) {
    for (const Instruction& in : instructionsOf(words))
        if (!in.marksLine())
            read(in);
}

void Module::read(const Instruction& in) {
    if (in.code == spv::OpFunction || !code.empty()) {
        code.push_back(in);
        if (in.code == spv::OpFunction)
            ids_.at(in.result()).begin = code.size();
        else if (in.code == spv::OpLabel)
            ids_.at(in[0]).begin = code.size();
    } else if (in.code == spv::OpEntryPoint) {
        entry = in[1];
    } else if (in.code == spv::OpName) {
        ids_.at(in[0]).name = in.textAt(1).substr(0, in.textAt(1).find('(')); // without a function's signature
    } else if (in.code == spv::OpMemberName) {
        ids_.at(in[0]).memberNames[in[1]] = in.textAt(2);
    } else if (in.code == spv::OpDecorate) {
        ids_.at(in[0]).decorations[{whole, static_cast<spv::Decoration>(in[1])}] = in.words.back();
    } else if (in.code == spv::OpMemberDecorate) {
        ids_.at(in[0]).decorations[{in[1], static_cast<spv::Decoration>(in[2])}] = in.words.back();
    } else if (definesType(in.code)) {
        defineType(in);
    } else if (definesGlobal(in.code)) {
        ids_.at(in.result()).made = in;
        globals.push_back(in);
    }
}

void Module::defineType(const Instruction& in) {
    constexpr std::size_t beyondAnyLimit = std::size_t{1} << 31U;
    const Id id = in[0];
    IdInfo& type = ids_.at(id);
    type.made = in;
    if (in.code == spv::OpTypeInt || in.code == spv::OpTypeFloat)
        hasOddNumbers = hasOddNumbers || in[1] != 32;
    if (in.code != spv::OpTypeVoid)
        type.scalars = parts(id) == 0 ? 1 : std::min(partOffset(id, parts(id)), beyondAnyLimit);
}

std::optional<std::uint32_t> Module::decoration(Id id, spv::Decoration kind, std::uint32_t member) const {
    const auto& decorations = (*this)[id].decorations;
    const auto found = decorations.find({member, kind});
    return found == decorations.end() ? std::nullopt : std::optional(found->second);
}

std::uint32_t Module::parts(Id type) const {
    const Instruction& made = (*this)[type].made;
    switch (made.code) {
    case spv::OpTypeVector:
    case spv::OpTypeMatrix: return made[2];
    case spv::OpTypeArray: return (*this)[made[2]].made.words.back();
    case spv::OpTypeStruct: return static_cast<std::uint32_t>(made.words.size() - 1);
    default: return 0;
    }
}

Id Module::partType(Id type, std::uint32_t part) const {
    return (*this)[type].made[is(type, spv::OpTypeStruct) ? 1 + part : 1];
}

std::size_t Module::partOffset(Id type, std::uint32_t part) const {
    if (!is(type, spv::OpTypeStruct))
        return part * (*this)[partType(type, 0)].scalars;
    std::size_t offset = 0;
    for (std::uint32_t before = 0; before < part; ++before)
        offset += (*this)[partType(type, before)].scalars;
    return offset;
}

Scalar Module::scalarOf(Id type) const {
    while (parts(type) > 0)
        type = partType(type, 0);
    if (!is(type, spv::OpTypeInt))
        return is(type, spv::OpTypeBool) ? Scalar::Bool : Scalar::Float;
    const bool isSigned = (*this)[type].made[2] != 0;
    return isSigned ? Scalar::Int : Scalar::Uint;
}

const Instruction* Module::endOf(Id label) const {
    const Instruction* in = &code[(*this)[label].begin];
    while (!endsBlock(in->code))
        ++in;
    return in;
}

} // namespace vpfx::execute
