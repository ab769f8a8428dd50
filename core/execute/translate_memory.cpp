#include "core/execute/translator.hpp"
#include "core/text/strings.hpp"

#include <fmt/format.h>

namespace vpfx::execute {

namespace {

/// Nothing for those that are 0 with one triangle and one sample.
std::optional<ExternalReg::Kind> portOfBuiltin(std::uint32_t builtin) {
    switch (builtin) {
    case spv::BuiltInPosition: return ExternalReg::Position;
    case spv::BuiltInFragCoord: return ExternalReg::FragCoord;
    case spv::BuiltInFrontFacing: return ExternalReg::FrontFacing;
    case spv::BuiltInVertexId:
    case spv::BuiltInVertexIndex: return ExternalReg::VertexIndex;
    default: return std::nullopt;
    }
}

std::string pathToMember(const std::string& whole, const std::string& member) {
    return whole.empty() ? member : whole + '.' + member;
}

} // namespace

const SiteMap::Variable* Translator::authorsVariable(Id id) const {
    const auto found = stage_.sites.variables.find(id);
    return found == stage_.sites.variables.end() ? nullptr : &found->second;
}

void Translator::startEmpty(const Regs& regs, const SiteMap::Variable* declared) {
    const NodeIndex present = node_;
    blame(declared ? declared->node : present);
    for (const Reg reg : regs)
        out_.declare(reg, declared ? Opcode::Unset : Opcode::Clear);
    blame(present);
}

void Translator::declare(const Instruction& in, Regs regs) {
    const Id type = module_.pointeeOf(in.type());
    const std::uint32_t storage = in.operand(0);
    const SiteMap::Variable* declared = authorsVariable(in.result());
    Variable& variable = variables_.emplace_back();
    variable.regs = regs.empty() ? out_.fresh(module_[type].scalars) : std::move(regs);
    variable.isFixed = storage != spv::StorageClassFunction && storage != spv::StorageClassPrivate &&
                       storage != spv::StorageClassOutput;
    Pointer& pointer = pointers_[in.result()] = {&variable, type};
    if (declared)
        pointer.path = declared->name;
    if (!variable.isFixed)
        startEmpty(variable.regs, declared);
    if (in.operands().size() > 1) {
        blame(declared ? declared->node : node_);
        store(pointer, valueOf(in.operand(1)));
    }
}

void Translator::layOutBlock(Id type, ExternalReg start, Strides strides, Regs& regs) {
    if (module_.parts(type) == 0)
        regs.push_back(out_.connect(start));
    for (std::uint32_t part = 0; part < module_.parts(type); ++part) {
        ExternalReg ofPart = start;
        if (module_.is(type, spv::OpTypeStruct)) {
            ofPart.offset += module_.decoration(type, spv::DecorationOffset, part).value_or(0);
            strides = {module_.decoration(type, spv::DecorationMatrixStride, part).value_or(Strides().column)};
            if (module_.decoration(type, spv::DecorationRowMajor, part))
                std::swap(strides.column, strides.row);
        } else {
            const std::uint32_t usual = module_.is(type, spv::OpTypeMatrix) ? strides.column : strides.row;
            ofPart.offset += part * module_.decoration(type, spv::DecorationArrayStride).value_or(usual);
        }
        layOutBlock(module_.partType(type, part), ofPart, strides, regs);
    }
}

void Translator::layOutVarying(Id type, ExternalReg::Kind kind, std::uint32_t& location, Regs& regs) {
    if (module_.parts(type) == 0 || module_.is(type, spv::OpTypeVector)) {
        for (std::uint32_t part = 0; part < module_[type].scalars; ++part)
            regs.push_back(out_.connect({.kind = kind, .slot = location * 4 + part}));
        ++location;
        return;
    }
    for (std::uint32_t part = 0; part < module_.parts(type); ++part) {
        const Id partType = module_.partType(type, part);
        const std::optional<std::uint32_t> builtin = module_.decoration(type, spv::DecorationBuiltIn, part);
        const bool isFlat = kind != ExternalReg::Output && module_.decoration(type, spv::DecorationFlat, part);
        if (!builtin) {
            layOutVarying(partType, isFlat ? ExternalReg::Flat : kind, location, regs);
        } else if (*builtin == spv::BuiltInPosition) {
            std::uint32_t noLocation = 0;
            layOutVarying(partType, ExternalReg::Position, noLocation, regs);
        } else {
            std::ranges::copy(out_.fresh(module_[partType].scalars), std::back_inserter(regs)); // nothing reads it
        }
    }
}

/// Empty for an output that nothing reads, which is then an ordinary variable.
Regs Translator::interfaceOf(Id id, Id type, bool isInput) {
    std::optional<ExternalReg::Kind> kind = ExternalReg::Smooth;
    if (const std::optional<std::uint32_t> builtin = module_.decoration(id, spv::DecorationBuiltIn))
        kind = portOfBuiltin(*builtin);
    else if (!isInput)
        kind = ExternalReg::Output;
    else if (module_.decoration(id, spv::DecorationFlat))
        kind = ExternalReg::Flat;
    else if (module_.decoration(id, spv::DecorationNoPerspective))
        kind = ExternalReg::Linear;
    Regs regs;
    std::uint32_t location = module_.decoration(id, spv::DecorationLocation).value_or(0);
    if (kind)
        layOutVarying(type, *kind, location, regs);
    else if (isInput)
        regs.resize(module_[type].scalars);
    return regs;
}

void Translator::globalVariable(const Instruction& in) {
    const Id id = in.result();
    const Id type = module_.pointeeOf(in.type());
    const std::uint32_t storage = in.operand(0);
    const std::uint32_t binding = module_.decoration(id, spv::DecorationBinding).value_or(0);
    Regs regs;
    if (storage == spv::StorageClassUniformConstant)
        regs = {out_.constant(binding)};
    else if (storage == spv::StorageClassUniform)
        layOutBlock(type, {.kind = ExternalReg::Uniform, .binding = binding}, {}, regs);
    else if (storage == spv::StorageClassInput || storage == spv::StorageClassOutput)
        regs = interfaceOf(id, type, storage == spv::StorageClassInput);
    declare(in, std::move(regs));
    if (storage == spv::StorageClassOutput && module_.decoration(id, spv::DecorationLocation) == 0) {
        const SiteMap::Variable* declared = authorsVariable(id);
        out_.program.outputSite = sites_.numberOf({stage_.shader, declared ? declared->node : noNode});
    }
}

void Translator::global(const Instruction& in) {
    const Id id = in.result();
    types_[id] = in.type();
    switch (in.code) {
    case spv::OpVariable: return globalVariable(in);
    case spv::OpConstantTrue:
    case spv::OpSpecConstantTrue: values_[id] = {out_.constant(1)}; return;
    case spv::OpConstant:
    case spv::OpSpecConstant:
        values_[id] = {out_.constant(in.operand(0))};
        holdsNan_[id] = std::isnan(numberFrom(in.operand(0), module_.scalarOf(in.type())));
        return;
    case spv::OpConstantComposite:
    case spv::OpSpecConstantComposite:
        for (const Id part : in.operands()) {
            if (values_[id].size() + values_[part].size() > out_.mostSize())
                throw Builder::TooLarge{};
            std::ranges::copy(values_[part], std::back_inserter(values_[id]));
            holdsNan_[id] = holdsNan_[id] || holdsNan_[part];
        }
        return;
    case spv::OpSpecConstantOp: refuse();
    default: values_[id].resize(out_.fresh(module_[in.type()].scalars).size()); return; // false, or all zeros
    }
}

Reg Translator::bounded(Reg index, std::size_t count) {
    return out_.compute(Opcode::Bound, index, out_.constant(static_cast<std::uint32_t>(count)));
}

void Translator::stepToPart(Pointer& pointer, std::uint32_t part) const {
    for (std::size_t& offset : pointer.offsets)
        offset += module_.partOffset(pointer.type, part);
    if (pointer.path && takesNotes()) {
        if (module_.is(pointer.type, spv::OpTypeStruct))
            pointer.path = pathToMember(*pointer.path, module_[pointer.type].memberNames.at(part));
        else if (module_.is(pointer.type, spv::OpTypeVector))
            pointer.path = pathToMember(*pointer.path, {"xyzw"[part]});
        else
            *pointer.path += fmt::format("[{}]", part);
    }
    pointer.type = module_.partType(pointer.type, part);
}

/// Several indices become one, which counts through all that they can pick.
void Translator::stepByIndex(Pointer& pointer, Reg index) {
    const std::uint32_t count = module_.parts(pointer.type);
    const Reg within = bounded(index, count);
    if (pointer.index == 0)
        pointer.index = within;
    else
        pointer.index =
            out_.compute(Opcode::IntAdd, out_.compute(Opcode::IntMul, pointer.index, out_.constant(count)), within);
    std::vector<std::size_t> offsets;
    for (const std::size_t offset : pointer.offsets)
        for (std::uint32_t element = 0; element < count; ++element)
            offsets.push_back(offset + module_.partOffset(pointer.type, element));
    pointer.offsets = std::move(offsets);
    if (pointer.path)
        *pointer.path += "[...]";
    pointer.type = module_.partType(pointer.type, 0);
}

void Translator::accessChain(const Instruction& in) {
    Pointer pointer = pointers_[in.operand(0)];
    for (std::uint32_t position = 1; position < in.operands().size(); ++position) {
        const Reg index = values_[in.operand(position)][0];
        if (const std::optional<std::uint32_t> part = out_.constantIn(index);
            part && *part < module_.parts(pointer.type)) {
            stepToPart(pointer, *part);
            continue;
        }
        if (const auto site = stage_.sites.indices.find({present_, position}); site != stage_.sites.indices.end())
            blame(site->second);
        stepByIndex(pointer, index);
    }
    pointers_[in.result()] = std::move(pointer);
}

Regs Translator::load(const Pointer& pointer) {
    const Variable& variable = *pointer.variable;
    Regs value;
    for (std::size_t part = 0; part < module_[pointer.type].scalars; ++part) {
        if (pointer.index == 0) {
            const Reg reg = variable.regs.at(pointer.offsets[0] + part);
            value.push_back(variable.isFixed ? reg : out_.load(reg));
            continue;
        }
        Regs choices;
        for (const std::size_t offset : pointer.offsets)
            choices.push_back(out_.peek(variable.regs.at(offset + part)));
        value.push_back(out_.pick(pointer.index, choices));
    }
    return value;
}

void Translator::store(const Pointer& pointer, const Regs& value) {
    pointer.variable->wasStored = true;
    for (std::size_t part = 0; part < value.size(); ++part) {
        Regs choices;
        for (const std::size_t offset : pointer.offsets)
            choices.push_back(pointer.variable->regs.at(offset + part));
        if (pointer.index == 0)
            out_.store(choices[0], value[part]);
        else
            out_.scatter(pointer.index, choices, value[part]);
    }
    if (pointer.path && takesNotes())
        note(*pointer.path, pointer.type, value);
}

/// A struct is noted a member at a time.
void Translator::note(const std::string& name, Id type, const Regs& value) {
    if (!module_.is(type, spv::OpTypeStruct))
        return out_.note({name, module_.scalarOf(type)}, value);
    const auto startOf = [&](std::uint32_t part) {
        return value.begin() + static_cast<std::ptrdiff_t>(module_.partOffset(type, part));
    };
    for (std::uint32_t part = 0; part < module_.parts(type); ++part)
        note(pathToMember(name, module_[type].memberNames.at(part)), module_.partType(type, part),
             {startOf(part), startOf(part + 1)});
}

} // namespace vpfx::execute
