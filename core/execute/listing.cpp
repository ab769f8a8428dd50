#include "core/execute/listing.hpp"

#include "core/text/strings.hpp"

#include <fmt/format.h>

namespace vpfx::execute {

namespace {

std::string nameOfPort(const ExternalReg& external) {
    const char component = "xyzw"[external.slot % 4];
    const std::uint32_t location = external.slot / 4;
    switch (external.kind) {
    case ExternalReg::Constant: {
        const auto number = std::bit_cast<float>(external.bits);
        if (std::isnan(number))
            return std::bit_cast<std::int32_t>(external.bits) > -0x10000 && external.bits >> 31U != 0
                       ? std::to_string(std::bit_cast<std::int32_t>(external.bits))
                       : "NaN";
        return std::isnormal(number) || std::isinf(number) ? fmt::format("{}f", number) : std::to_string(external.bits);
    }
    case ExternalReg::Uniform: return fmt::format("uniform{}+{}", external.binding, external.offset);
    case ExternalReg::Smooth: return fmt::format("in{}.{}", location, component);
    case ExternalReg::Linear: return fmt::format("linear{}.{}", location, component);
    case ExternalReg::Flat: return fmt::format("flat{}.{}", location, component);
    case ExternalReg::FragCoord: return fmt::format("fragCoord.{}", component);
    case ExternalReg::FrontFacing: return "frontFacing";
    case ExternalReg::VertexIndex: return "vertexIndex";
    case ExternalReg::Position: return fmt::format("position.{}", component);
    case ExternalReg::Output: return fmt::format("out{}.{}", location, component);
    }
    return "";
}

/// The fields of an operation that are not registers.
std::string detailsOf(const Program& program, const Op& op) {
    const auto is = [&](std::initializer_list<Opcode> kinds) { return has(kinds, op.kind); };
    std::string text;
    if (is({Opcode::Width, Opcode::Height, Opcode::Sample, Opcode::Gather, Opcode::Fetch}))
        text += fmt::format(" image {}", op.image);
    if (op.kind == Opcode::Gather)
        text += fmt::format(" channel {}", op.channel);
    if (op.kind == Opcode::Table)
        text += fmt::format(" of {} constants", op.table.size);
    if (op.leaves() || op.kind == Opcode::Join)
        text += fmt::format(" mask {}", op.mask);
    if (op.loop != Op::noLoop)
        text += fmt::format(" loop {}", op.loop);
    if (op.leaves() || is({Opcode::Join, Opcode::Repeat}))
        text += fmt::format(" jump {}", op.jump);
    if (op.kind == Opcode::Count)
        text += fmt::format(" {}, {}", counted(op.steps, "step"), counted(op.textureReads, "read"));
    if (op.kind == Opcode::Note)
        text += ' ' + program.notes[op.note].name;
    return text;
}

} // namespace

std::string listingOf(const Program& program, const std::function<std::string(SiteNumber)>& describe) {
    std::map<Reg, std::string> externals{{0, "0"}};
    for (const ExternalReg& external : program.externals)
        externals[external.reg] = nameOfPort(external);
    const auto named = [&](std::span<const Reg> regs) {
        std::string text;
        for (const Reg reg : regs)
            text += ' ' + (externals.contains(reg) ? externals.at(reg) : fmt::format("r{}", reg));
        return text;
    };
    std::string text;
    for (std::size_t at = 0; at < program.ops.size(); ++at) {
        const Op& op = program.ops[at];
        const Operation& known = operation(op.kind);
        const std::string written = op.to != 0 ? named({&op.to, 1}) : named(program[op.writes]);
        const std::array operands{op.a, op.b, op.c};
        text += fmt::format("{:3}:{} {}{}{}{}{}\n", at, written.empty() ? "" : written + " =", known.name,
                            named(std::span(operands).first(known.operands)), named(program[op.reads]),
                            detailsOf(program, op), known.fault ? "  ; " + describe(op.site) : "");
    }
    return text;
}

} // namespace vpfx::execute
