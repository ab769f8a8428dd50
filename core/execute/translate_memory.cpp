#include "core/execute/tag.hpp"
#include "core/execute/translator.hpp"

#include <fmt/format.h>

namespace vpfx::execute {

void Translator::unset(const Regs& regs, Fault fault, std::uint32_t line, const std::string& name) {
    out_.site = sites_.numberOf({stage_.shader, line, name});
    for (const Reg reg : regs)
        out_.declare(reg, name.empty() || !builtin_.empty() ? 0 : tag::of(tag::Grave, fault));
}

Translator::Variable& Translator::declare(const Instruction& in, Regs regs) {
    const std::uint32_t type = module_[in[0]].made[2];
    const Definition& declared = module_[in[1]];
    Variable& variable = variables_.emplace_back(
        Variable{regs.empty() ? out_.fresh(module_[type].scalars) : std::move(regs), declared.name});
    // glslang's own variables are `param`, `indexable` and those with no name.
    const bool isOwn = declared.name == "param" || declared.name == "indexable";
    pointers_[in[1]] = {&variable, type, {0}, 0, isOwn ? "" : declared.name};
    variable.isFixed =
        in[2] != spv::StorageClassFunction && in[2] != spv::StorageClassPrivate && in[2] != spv::StorageClassOutput;
    if (!variable.isFixed)
        unset(variable.regs, Fault::Unset, declared.firstRead,
              declared.name.empty() && in[2] == spv::StorageClassOutput ? "gl_Position" : declared.name);
    if (in.words.size() > 3)
        store(pointers_[in[1]], values_[in[3]]);
    return variable;
}

/// The strides are a matrix's: from column to column, and from row to row.
void Translator::layOutBlock(std::uint32_t type, std::uint32_t offset, std::uint32_t binding,
                             std::pair<std::uint32_t, std::uint32_t> strides, Regs& regs) {
    if (module_.parts(type) == 0)
        regs.push_back(out_.port(Port::Uniform, offset, binding));
    for (std::uint32_t part = 0; part < module_.parts(type); ++part) {
        std::uint32_t within =
            part * module_.decoration(type, spv::DecorationArrayStride)
                       .value_or(module_.is(type, spv::OpTypeMatrix) ? strides.first : strides.second);
        if (module_.is(type, spv::OpTypeStruct)) {
            within = module_.decoration(type, spv::DecorationOffset, part).value_or(0);
            strides = {module_.decoration(type, spv::DecorationMatrixStride, part).value_or(16), 4};
            if (module_.decoration(type, spv::DecorationRowMajor, part))
                std::swap(strides.first, strides.second);
        }
        layOutBlock(module_.partType(type, part), offset + within, binding, strides, regs);
    }
}

void Translator::layOutVarying(std::uint32_t type, Port::Kind kind, std::uint32_t& location, Regs& regs) {
    if (module_.parts(type) == 0 || module_.is(type, spv::OpTypeVector)) {
        for (std::uint32_t part = 0; part < module_[type].scalars; ++part)
            regs.push_back(out_.port(kind, location * 4 + part));
        ++location;
        return;
    }
    for (std::uint32_t part = 0; part < module_.parts(type); ++part) {
        std::uint32_t first = 0;
        if (const auto builtin = module_.decoration(type, spv::DecorationBuiltIn, part); !builtin)
            layOutVarying(module_.partType(type, part),
                          kind != Port::Output && module_.decoration(type, spv::DecorationFlat, part) ? Port::Flat
                                                                                                      : kind,
                          location, regs);
        else if (*builtin == spv::BuiltInPosition)
            layOutVarying(module_.partType(type, part), Port::Position, first, regs);
        else
            for (const Reg unused : out_.fresh(module_[module_.partType(type, part)].scalars))
                regs.push_back(unused);
    }
}

Regs Translator::interfaceOf(std::uint32_t id, std::uint32_t type, bool isInput) {
    Port::Kind kind = !isInput                                               ? Port::Output
                      : module_.decoration(id, spv::DecorationFlat)          ? Port::Flat
                      : module_.decoration(id, spv::DecorationNoPerspective) ? Port::Linear
                                                                             : Port::Smooth;
    if (const auto builtin = module_.decoration(id, spv::DecorationBuiltIn)) {
        switch (*builtin) {
        case spv::BuiltInPosition: kind = Port::Position; break;
        case spv::BuiltInFragCoord: kind = Port::FragCoord; break;
        case spv::BuiltInFrontFacing: kind = Port::FrontFacing; break;
        case spv::BuiltInVertexId:
        case spv::BuiltInVertexIndex: kind = Port::VertexIndex; break;
        default: return Regs(isInput ? module_[type].scalars : 0); // with one triangle and one sample, all these are 0
        }
    }
    Regs regs;
    std::uint32_t location = module_.decoration(id, spv::DecorationLocation).value_or(0);
    layOutVarying(type, kind, location, regs);
    return regs;
}

void Translator::global(const Instruction& in) {
    types_[in[1]] = in[0];
    Regs& value = values_[in[1]];
    switch (in.code) {
    case spv::OpConstantTrue:
    case spv::OpSpecConstantTrue: value = {out_.constant(1)}; return;
    case spv::OpConstant:
    case spv::OpSpecConstant: value = {out_.constant(in[2])}; return;
    case spv::OpConstantComposite:
    case spv::OpSpecConstantComposite:
        value = rearranged({spv::OpCompositeConstruct, 0, in.words}).value_or(Regs());
        return;
    case spv::OpSpecConstantOp: refuse("arithmetic on a specialisation constant");
    case spv::OpVariable: break;
    default: value.resize(out_.fresh(module_[in[0]].scalars).size()); return;
    }
    const std::uint32_t type = module_[in[0]].made[2];
    const std::uint32_t binding = module_.decoration(in[1], spv::DecorationBinding).value_or(0);
    Regs regs;
    if (in[2] == spv::StorageClassUniformConstant)
        regs = {out_.constant(binding)};
    else if (in[2] == spv::StorageClassUniform)
        layOutBlock(type, 0, binding, {16, 4}, regs);
    else if (in[2] == spv::StorageClassInput || in[2] == spv::StorageClassOutput)
        regs = interfaceOf(in[1], type, in[2] == spv::StorageClassInput);
    declare(in, std::move(regs));
    if (in[2] == spv::StorageClassOutput && module_.decoration(in[1], spv::DecorationLocation) == 0)
        out_.program.outputSite = out_.site;
}

Reg Translator::bounded(Reg index, std::uint32_t count) {
    blame("[");
    return out_.compute(Op::Bound, index, out_.constant(count));
}

void Translator::accessChain(const Instruction& in) {
    Pointer pointer = pointers_[in[2]];
    for (const std::uint32_t id : in.words.subspan(3)) {
        const std::uint32_t type = pointer.type;
        const std::uint32_t count = module_.parts(type);
        const std::optional<std::uint32_t> part = out_.constantIn(values_[id][0]);
        if (part && *part < count) {
            for (std::size_t& offset : pointer.offsets)
                offset += module_.partOffset(type, *part);
            if (notes_ == Notes::With && !pointer.path.empty())
                pointer.path += module_.is(type, spv::OpTypeStruct)   ? '.' + module_[type].memberNames.at(*part)
                                : module_.is(type, spv::OpTypeVector) ? std::string{'.', "xyzw"[*part]}
                                                                      : fmt::format("[{}]", *part);
            pointer.type = module_.partType(type, *part);
            continue;
        }
        const Reg index = bounded(values_[id][0], count);
        pointer.index =
            pointer.index == 0
                ? index
                : out_.compute(Op::IntAdd, out_.compute(Op::IntMul, pointer.index, out_.constant(count)), index);
        std::vector<std::size_t> offsets;
        for (const std::size_t offset : pointer.offsets)
            for (std::uint32_t element = 0; element < count; ++element)
                offsets.push_back(offset + module_.partOffset(type, element));
        pointer.offsets = std::move(offsets);
        pointer.path += pointer.path.empty() ? "" : "[...]";
        pointer.type = module_.partType(type, 0);
    }
    pointers_[in[1]] = std::move(pointer);
}

Regs Translator::load(const Pointer& pointer) {
    const Variable& variable = *pointer.variable;
    Regs value;
    for (std::size_t part = 0; part < module_[pointer.type].scalars; ++part) {
        Regs choices;
        for (const std::size_t offset : pointer.offsets)
            choices.push_back(out_.peek(variable.regs.at(offset + part)));
        value.push_back(pointer.index != 0 ? out_.pick(pointer.index, choices)
                        : variable.isFixed ? choices[0]
                                           : out_.load(variable.regs[pointer.offsets[0] + part]));
    }
    return value;
}

void Translator::store(const Pointer& pointer, const Regs& value) {
    pointer.variable->given = true;
    for (std::size_t part = 0; part < value.size(); ++part) {
        Regs choices;
        for (const std::size_t offset : pointer.offsets)
            choices.push_back(pointer.variable->regs.at(offset + part));
        pointer.index != 0 ? out_.scatter(pointer.index, choices, value[part]) : out_.store(choices[0], value[part]);
    }
    if (!pointer.path.empty())
        note(pointer.path, pointer.type, value);
}

/// Type 0 is `bool`.
void Translator::note(const std::string& name, std::uint32_t type, const Regs& value) {
    if (notes_ == Notes::Without || !builtin_.empty())
        return;
    if (module_.is(type, spv::OpTypeStruct)) {
        for (std::uint32_t part = 0; part < module_.parts(type); ++part)
            note(name + '.' + module_[type].memberNames.at(part), module_.partType(type, part),
                 {value.begin() + static_cast<std::ptrdiff_t>(module_.partOffset(type, part)),
                  value.begin() + static_cast<std::ptrdiff_t>(module_.partOffset(type, part + 1))});
        return;
    }
    blame("");
    out_.add({Op::Note, 0, 0, 0, 0, static_cast<std::uint32_t>(out_.program.notes.size())}, value);
    out_.program.notes.push_back({name, type == 0 ? Scalar::Bool : module_.scalarOf(type)});
}

} // namespace vpfx::execute
