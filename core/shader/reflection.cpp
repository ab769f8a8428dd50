#include "core/shader/reflection.hpp"
#include "core/shader/spirv.hpp"
#include "core/text/strings.hpp"

#include <fmt/format.h>
#include <spirv_cross.hpp>

#include <array>
#include <map>
#include <set>
#include <span>
#include <spirv_cross/GLSL.std.450.h>
#include <utility>

namespace vpfx {

namespace {

using spirv_cross::Compiler;
using spirv_cross::SPIRType;
using Ids = std::span<const std::uint32_t>;

/// What the code may store to. glslang has already dropped the functions that are never called.
struct Stores {
    std::set<std::uint32_t> variables;
    bool position = false;
    bool discards = false;
};

Stores findStores(const Spirv& spirv, const Compiler& compiler) {
    struct Pointer {
        std::uint32_t variable;
        bool position;
    };
    std::map<std::uint32_t, Pointer> outputs;
    Stores stores;
    const auto store = [&](Ids pointers) {
        for (const std::uint32_t id : pointers)
            if (const auto found = outputs.find(id); found != outputs.end()) {
                stores.variables.insert(found->second.variable);
                stores.position |= found->second.position;
            }
    };
    const auto isPosition = [&](std::uint32_t variable, std::uint32_t index) {
        const SPIRType& type = compiler.get_type_from_variable(variable);
        spv::BuiltIn builtin = spv::BuiltInMax;
        if (type.basetype == SPIRType::Struct && type.array.empty()) {
            const std::uint32_t member = compiler.get_constant(index).scalar();
            if (compiler.has_member_decoration(type.self, member, spv::DecorationBuiltIn))
                builtin = static_cast<spv::BuiltIn>(
                    compiler.get_member_decoration(type.self, member, spv::DecorationBuiltIn));
        }
        return builtin == spv::BuiltInPosition;
    };
    for (const Instruction& in : instructionsOf(spirv)) {
        if (in.code == spv::OpVariable && in.operand(0) == spv::StorageClassOutput) {
            const std::uint32_t id = in.result();
            outputs[id] = {id, compiler.has_decoration(id, spv::DecorationBuiltIn) &&
                                   compiler.get_decoration(id, spv::DecorationBuiltIn) == spv::BuiltInPosition};
        } else if (in.code == spv::OpAccessChain && outputs.contains(in.operand(0))) {
            const Pointer base = outputs[in.operand(0)];
            const bool picksPosition = base.variable == in.operand(0) && isPosition(base.variable, in.operand(1));
            outputs[in.result()] = {base.variable, base.position || picksPosition};
        } else if (in.code == spv::OpStore || in.code == spv::OpCopyMemory) {
            store(in.words.first(1));
        } else if (in.code == spv::OpFunctionCall) {
            store(in.operands().subspan(1));
        } else if (in.code == spv::OpExtInst && (in.operand(1) == GLSLstd450Modf || in.operand(1) == GLSLstd450Frexp)) {
            store(in.words.last(1));
        }
        stores.discards |= in.code == spv::OpKill || in.code == spv::OpTerminateInvocation ||
                           in.code == spv::OpDemoteToHelperInvocationEXT;
    }
    return stores;
}

/// Whether `main` can come to its end, by the ways that no constant condition rules out.
bool mainCanReturn(const Spirv& spirv) {
    constexpr std::uint32_t end = 0;                                // which is no block's id
    std::map<std::uint32_t, std::vector<std::uint32_t>> successors; // of each block; of a function, its first block
    std::map<std::uint32_t, bool> truths;
    std::uint32_t main = 0;
    std::uint32_t block = 0;
    bool opensFunction = false;
    for (const Instruction& in : instructionsOf(spirv)) {
        switch (in.code) {
        case spv::OpEntryPoint: main = in[1]; break;
        case spv::OpConstantTrue:
        case spv::OpConstantFalse: truths[in.result()] = in.code == spv::OpConstantTrue; break;
        case spv::OpFunction:
            block = in.result();
            opensFunction = true;
            break;
        case spv::OpLabel:
            if (std::exchange(opensFunction, false))
                successors[block] = {in[0]};
            block = in[0];
            break;
        case spv::OpBranch: successors[block] = {in[0]}; break;
        case spv::OpBranchConditional:
            if (const auto truth = truths.find(in[0]); truth != truths.end())
                successors[block] = {in[truth->second ? 1 : 2]};
            else
                successors[block] = {in[1], in[2]};
            break;
        case spv::OpSwitch: // it is not followed
        case spv::OpReturn: successors[block] = {end}; break;
        default: break;
        }
    }
    std::set<std::uint32_t> reached{main};
    for (std::vector<std::uint32_t> pending{main}; !pending.empty();) {
        const std::uint32_t from = pending.back();
        pending.pop_back();
        std::ranges::copy_if(successors[from], std::back_inserter(pending),
                             [&](std::uint32_t next) { return reached.insert(next).second; });
    }
    return reached.contains(end);
}

std::string_view scalarNameOf(SPIRType::BaseType base) {
    switch (base) {
    case SPIRType::Int: return "int";
    case SPIRType::UInt: return "uint";
    case SPIRType::Double: return "double";
    default: return "float";
    }
}

/// As `i` in `ivec2`.
std::string_view prefixOf(SPIRType::BaseType base) {
    return scalarNameOf(base) == "float" ? "" : scalarNameOf(base).substr(0, 1);
}

std::string typeName(const Compiler& compiler, const SPIRType& type) {
    std::string name;
    if (type.basetype == SPIRType::Struct) {
        for (const auto member : type.member_types)
            name += typeName(compiler, compiler.get_type(member)) + "; ";
        name = "{ " + name + "}";
    } else if (type.basetype == SPIRType::SampledImage) {
        constexpr std::array<std::string_view, 6> shapes{"1D", "2D", "3D", "Cube", "2DRect", "Buffer"};
        name = fmt::format("{}sampler{}{}{}{}", prefixOf(compiler.get_type(type.image.type).basetype),
                           shapes.at(type.image.dim), type.image.ms ? "MS" : "", type.image.arrayed ? "Array" : "",
                           type.image.depth ? "Shadow" : "");
    } else if (type.columns > 1) {
        name = fmt::format("{}mat{}", prefixOf(type.basetype), type.columns);
        name += type.columns == type.vecsize ? "" : fmt::format("x{}", type.vecsize);
    } else if (type.vecsize > 1) {
        name = fmt::format("{}vec{}", prefixOf(type.basetype), type.vecsize);
    } else {
        name = scalarNameOf(type.basetype);
    }
    for (const std::uint32_t length : type.array)
        name += fmt::format("[{}]", length);
    return name;
}

std::uint32_t slotsOf(const Compiler& compiler, const SPIRType& type) {
    std::uint32_t slots = type.basetype == SPIRType::Struct ? 0 : type.columns;
    for (const auto member : type.member_types)
        slots += slotsOf(compiler, compiler.get_type(member));
    for (const std::uint32_t length : type.array)
        slots *= length;
    return slots;
}

Varying describeVarying(const Compiler& compiler, const spirv_cross::Resource& variable) {
    const SPIRType& type = compiler.get_type(variable.type_id);
    SPIRType column = compiler.get_type(variable.base_type_id);
    column.columns = 1;
    Varying varying{.name = variable.name,
                    .type = typeName(compiler, type),
                    .id = variable.id,
                    .slots = slotsOf(compiler, type),
                    .components = type.vecsize,
                    .isFloat = type.basetype == SPIRType::Float,
                    .location = compiler.get_decoration(variable.id, spv::DecorationLocation),
                    .firstComponent = compiler.get_decoration(variable.id, spv::DecorationComponent),
                    .columnType = typeName(compiler, column),
                    .isFlat = compiler.has_decoration(variable.id, spv::DecorationFlat),
                    .isStruct = type.basetype == SPIRType::Struct,
                    .isWide = type.width == 64};
    for (const std::uint32_t length : type.array)
        varying.elements *= length;
    return varying;
}

/// `member` has the name and the offset of a value of this type.
void listParts(const Compiler& compiler, spirv_cross::TypeID typeId, BlockMember member,
               std::vector<BlockMember>& members) {
    const SPIRType& type = compiler.get_type(typeId);
    const std::size_t start = member.offset;
    member.isPart = member.isPart || !type.array.empty() || type.basetype == SPIRType::Struct;
    if (!type.array.empty()) {
        for (std::size_t at = 0; at < type.array.back() && members.size() < mostListedMembers; ++at) {
            member.offset = start + at * compiler.get_decoration(typeId, spv::DecorationArrayStride);
            listParts(compiler, type.parent_type, member, members);
        }
    } else if (type.basetype == SPIRType::Struct) {
        for (std::uint32_t at = 0; at < type.member_types.size() && members.size() < mostListedMembers; ++at) {
            member.offset = start + compiler.type_struct_member_offset(type, at);
            listParts(compiler, type.member_types[at], member, members);
        }
    } else {
        member.type = typeName(compiler, type);
        member.rows = type.vecsize;
        member.columns = type.columns;
        member.isFloat = type.basetype == SPIRType::Float;
        members.push_back(std::move(member));
    }
}

std::vector<BlockMember> membersOf(const Compiler& compiler, const spirv_cross::Resource& block,
                                   const std::vector<MemberRead>& reads) {
    const SPIRType& type = compiler.get_type(block.base_type_id);
    std::vector<BlockMember> members;
    for (std::uint32_t at = 0; at < type.member_types.size() && members.size() < mostListedMembers; ++at) {
        const std::string& name = compiler.get_member_name(block.base_type_id, at);
        listParts(compiler, type.member_types[at],
                  {.name = name,
                   .type = "",
                   .offset = compiler.type_struct_member_offset(type, at),
                   .isRead = anyOf(reads, [&](const MemberRead& read) { return read.name == name; })},
                  members);
    }
    return members;
}

bool givesSlot(const Instruction& in) {
    if (in.code != spv::OpDecorate && in.code != spv::OpMemberDecorate)
        return false;
    const std::uint32_t kind = in[in.code == spv::OpDecorate ? 1 : 2];
    return kind == spv::DecorationLocation || kind == spv::DecorationBinding || kind == spv::DecorationDescriptorSet;
}

} // namespace

const Varying* findVarying(const std::vector<Varying>& varyings, std::string_view name) {
    return findIf(varyings, [&](const Varying& varying) { return varying.name == name; });
}

Reflection reflect(const Spirv& spirv) {
    const Compiler compiler(spirv);
    const spirv_cross::ShaderResources declared = compiler.get_shader_resources();
    const auto active = compiler.get_active_interface_variables();
    const Stores stores = findStores(spirv, compiler);
    Reflection result;
    result.writesPosition = stores.position;
    result.canDiscard = stores.discards;
    result.alwaysDiscards = stores.discards && !mainCanReturn(spirv);
    for (const spv::Capability capability : compiler.get_declared_capabilities())
        result.capabilities.push_back(capability);

    const auto addVaryings = [&](const auto& variables, std::vector<Varying>& list) {
        for (const spirv_cross::Resource& variable : variables) {
            Varying& varying = list.emplace_back(describeVarying(compiler, variable));
            varying.used = active.count(variable.id) > 0;
            varying.written = stores.variables.contains(variable.id);
        }
    };
    addVaryings(declared.stage_inputs, result.inputs);
    addVaryings(declared.stage_outputs, result.outputs);

    const auto addResources = [&](const auto& variables, Resource::Kind kind, std::string_view words) {
        for (const spirv_cross::Resource& variable : variables) {
            const SPIRType& type = compiler.get_type(variable.type_id);
            Resource resource{kind, variable.name, std::string(words), variable.id, active.count(variable.id) > 0, 0,
                              {}};
            if (kind == Resource::Sampler) {
                resource.type = typeName(compiler, type);
            } else if (kind == Resource::UniformBlock && !type.array.empty()) {
                resource.kind = Resource::Other;
                resource.type = "an array of uniform blocks";
            } else if (kind == Resource::UniformBlock) {
                resource.size = compiler.get_declared_struct_size(type);
                for (const spirv_cross::BufferRange& range : compiler.get_active_buffer_ranges(variable.id))
                    resource.reads.push_back(
                        {compiler.get_member_name(variable.base_type_id, range.index), range.offset, range.range});
                resource.members = membersOf(compiler, variable, resource.reads);
            } else if (resource.name.empty()) {
                resource.name = compiler.get_name(variable.base_type_id);
            }
            result.resources.push_back(std::move(resource));
        }
    };
    addResources(declared.sampled_images, Resource::Sampler, "");
    addResources(declared.uniform_buffers, Resource::UniformBlock, "");
    addResources(declared.storage_buffers, Resource::Other, "a storage buffer");
    addResources(declared.storage_images, Resource::Other, "a storage image");
    addResources(declared.push_constant_buffers, Resource::Other, "a push constant block");
    addResources(declared.separate_images, Resource::Other, "a texture without a sampler");
    addResources(declared.separate_samplers, Resource::Other, "a sampler without a texture");
    addResources(declared.subpass_inputs, Resource::Other, "a subpass input");
    return result;
}

const std::vector<Feature>& allFeatures() {
    static const std::vector<Feature> features{
        {Feature::Float64, "double precision", {spv::CapabilityFloat64}, {"double", "dvec", "dmat", "float64", "f64"}},
        {Feature::Int64, "64-bit whole numbers", {spv::CapabilityInt64}, {"int64", "i64", "u64"}},
        {Feature::Int16, "16-bit whole numbers", {spv::CapabilityInt16}, {"int16", "i16", "u16"}},
        {Feature::Float16, "16-bit floats", {spv::CapabilityFloat16}, {"float16", "f16"}},
        {Feature::Int8, "8-bit whole numbers", {spv::CapabilityInt8}, {"int8", "i8", "u8"}},
        {Feature::Demote, "`demote`", {spv::CapabilityDemoteToHelperInvocationEXT}, {"demote", "helperInvocation"}},
        {Feature::ClipDistance, "clip distances", {spv::CapabilityClipDistance}, {"gl_ClipDistance"}},
        {Feature::CullDistance, "cull distances", {spv::CapabilityCullDistance}, {"gl_CullDistance"}},
        {Feature::PrimitiveId,
         "geometry shaders, for `gl_PrimitiveID` or `gl_Layer`",
         {spv::CapabilityGeometry},
         {"gl_PrimitiveID", "gl_Layer"}},
        {Feature::SampleRate,
         "shading by sample",
         {spv::CapabilitySampleRateShading, spv::CapabilityInterpolationFunction},
         {"gl_Sample", "interpolateAt"}},
        {Feature::GatherOffsets,
         "gathering at changing offsets",
         {spv::CapabilityImageGatherExtended},
         {"textureGatherOffset"}}};
    return features;
}

std::vector<const Feature*> featuresOf(const Reflection& reflection) {
    std::vector<const Feature*> needed;
    for (const Feature& feature : allFeatures())
        if (anyOf(feature.capabilities, [&](std::uint32_t one) { return has(reflection.capabilities, one); }))
            needed.push_back(&feature);
    return needed;
}

Spirv renumber(const Spirv& spirv, const std::vector<Slot>& locations, const std::vector<Slot>& bindings) {
    Spirv result(spirv.begin(), spirv.begin() + spirvHeaderWords);
    const auto decorate = [&](std::uint32_t id, spv::Decoration decoration, std::uint32_t value) {
        appendInstruction(result, spv::OpDecorate, std::array{id, static_cast<std::uint32_t>(decoration), value});
    };
    bool decorated = false;
    for (const Instruction& in : instructionsOf(spirv)) {
        if (!decorated && endsDecorations(in)) {
            decorated = true;
            for (const Slot& slot : locations)
                decorate(slot.id, spv::DecorationLocation, slot.number);
            for (const Slot& slot : bindings) {
                decorate(slot.id, spv::DecorationDescriptorSet, 0);
                decorate(slot.id, spv::DecorationBinding, slot.number);
            }
        }
        if (!givesSlot(in))
            appendInstruction(result, in.code, in.words);
    }
    return result;
}

} // namespace vpfx
