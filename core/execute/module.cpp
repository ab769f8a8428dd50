#include "core/execute/module.hpp"

#include <fmt/format.h>
#include <numeric>

namespace vpfx::execute {

namespace {

std::string textOf(std::span<const std::uint32_t> words) {
    const std::string_view bytes(reinterpret_cast<const char*>(words.data()), words.size_bytes());
    return std::string(
        bytes.substr(0, bytes.find_first_of(std::string_view("\0(", 2)))); // a function's name has its signature
}

} // namespace

Module::Module(const Spirv& words) : ids_(words.at(3)) {
    std::uint32_t line = 0;
    for (std::size_t at = 5, size = 0; at < words.size(); at += size) {
        size = words[at] >> 16U;
        const Instruction instruction{static_cast<spv::Op>(words[at] & 0xFFFFU), line,
                                      std::span(words).subspan(at + 1, size - 1)};
        if (instruction.code == spv::OpLine)
            line = instruction[1];
        else if (instruction.code != spv::OpNoLine)
            read(instruction);
    }
    noteUses();
}

void Module::read(const Instruction& in) {
    if (in.code == spv::OpFunction || !code.empty()) {
        if (in.code == spv::OpFunction || in.code == spv::OpLabel)
            ids_.at(in[in.code == spv::OpLabel ? 0 : 1]).begin = code.size() + 1;
        return code.push_back(in);
    }
    switch (in.code) {
    case spv::OpEntryPoint: entry = in[1]; break;
    case spv::OpName: ids_.at(in[0]).name = textOf(in.words.subspan(1)); break;
    case spv::OpMemberName: ids_.at(in[0]).memberNames[in[1]] = textOf(in.words.subspan(2)); break;
    case spv::OpDecorate:
        ids_.at(in[0]).decorations[{whole, static_cast<spv::Decoration>(in[1])}] = in.words.back();
        break;
    case spv::OpMemberDecorate:
        ids_.at(in[0]).decorations[{in[1], static_cast<spv::Decoration>(in[2])}] = in.words.back();
        break;
    default:
        if (in.code >= spv::OpTypeVoid && in.code <= spv::OpTypeFunction) {
            defineType(in);
        } else if ((in.code >= spv::OpConstantTrue && in.code <= spv::OpSpecConstantOp) || in.code == spv::OpVariable ||
                   in.code == spv::OpUndef) {
            ids_.at(in[1]).made = in;
            globals.push_back(in);
        }
    }
}

void Module::defineType(const Instruction& in) {
    Definition& type = ids_.at(in[0]);
    type.made = in;
    if ((in.code == spv::OpTypeInt || in.code == spv::OpTypeFloat) && in[1] != 32)
        oddType = fmt::format("{}-bit numbers", in[1]);
    constexpr std::size_t beyondAnyLimit = std::size_t{1} << 31U;
    type.scalars = in.code == spv::OpTypeVoid ? 0
                   : parts(in[0]) == 0        ? 1
                                              : std::min(partOffset(in[0], parts(in[0])), beyondAnyLimit);
}

void Module::noteUses() {
    std::vector<std::uint32_t> roots(ids_.size());
    std::iota(roots.begin(), roots.end(), 0U);
    for (const Instruction& in : code) {
        if (in.code == spv::OpAccessChain)
            roots.at(in[1]) = roots.at(in[2]);
        if (in.code != spv::OpLoad && in.code != spv::OpStore)
            continue;
        Definition& variable = ids_[roots.at(in[in.code == spv::OpLoad ? 2 : 0])];
        if (!variable.isRead && (in.code == spv::OpLoad || variable.firstRead == 0))
            variable.firstRead = in.line;
        variable.isRead = variable.isRead || in.code == spv::OpLoad;
    }
}

std::optional<std::uint32_t> Module::decoration(std::uint32_t id, spv::Decoration kind, std::uint32_t member) const {
    const auto& decorations = (*this)[id].decorations;
    const auto found = decorations.find({member, kind});
    return found == decorations.end() ? std::nullopt : std::optional(found->second);
}

std::uint32_t Module::parts(std::uint32_t type) const {
    const Instruction& made = (*this)[type].made;
    switch (made.code) {
    case spv::OpTypeVector:
    case spv::OpTypeMatrix: return made[2];
    case spv::OpTypeArray: return (*this)[made[2]].made.words.back();
    case spv::OpTypeStruct: return static_cast<std::uint32_t>(made.words.size() - 1);
    default: return 0;
    }
}

std::uint32_t Module::partType(std::uint32_t type, std::uint32_t part) const {
    return (*this)[type].made[is(type, spv::OpTypeStruct) ? 1 + part : 1];
}

std::size_t Module::partOffset(std::uint32_t type, std::uint32_t part) const {
    if (!is(type, spv::OpTypeStruct))
        return part * (*this)[partType(type, 0)].scalars;
    std::size_t offset = 0;
    for (std::uint32_t before = 0; before < part; ++before)
        offset += (*this)[partType(type, before)].scalars;
    return offset;
}

Scalar Module::scalarOf(std::uint32_t type) const {
    while (parts(type) > 0)
        type = partType(type, 0);
    return is(type, spv::OpTypeBool)    ? Scalar::Bool
           : !is(type, spv::OpTypeInt)  ? Scalar::Float
           : (*this)[type].made[2] != 0 ? Scalar::Int
                                        : Scalar::Uint;
}

} // namespace vpfx::execute
