#include "core/execute/listing.hpp"

#include "core/text/strings.hpp"

#include <fmt/format.h>

namespace vpfx::execute {

namespace {

std::string nameOfPort(const Port& port) {
    const char component = "xyzw"[port.slot % 4];
    const std::uint32_t location = port.slot / 4;
    switch (port.kind) {
    case Port::Constant: {
        const auto number = std::bit_cast<float>(port.bits);
        if (std::isnan(number))
            return std::bit_cast<std::int32_t>(port.bits) > -0x10000 && port.bits >> 31U != 0
                       ? std::to_string(std::bit_cast<std::int32_t>(port.bits))
                       : "NaN";
        return std::isnormal(number) || std::isinf(number) ? fmt::format("{}f", number) : std::to_string(port.bits);
    }
    case Port::Uniform: return fmt::format("uniform{}+{}", port.binding, port.offset);
    case Port::Smooth: return fmt::format("in{}.{}", location, component);
    case Port::Linear: return fmt::format("linear{}.{}", location, component);
    case Port::Flat: return fmt::format("flat{}.{}", location, component);
    case Port::FragCoord: return fmt::format("fragCoord.{}", component);
    case Port::FrontFacing: return "frontFacing";
    case Port::VertexIndex: return "vertexIndex";
    case Port::Position: return fmt::format("position.{}", component);
    case Port::Output: return fmt::format("out{}.{}", location, component);
    }
    return "";
}

/// The fields of an operation that are not registers.
std::string detailsOf(const Program& program, const Op& op) {
    const auto is = [&](std::initializer_list<Do> kinds) { return has(kinds, op.kind); };
    std::string text;
    if (is({Do::Width, Do::Height, Do::Sample, Do::Gather, Do::Fetch}))
        text += fmt::format(" image {}", op.image);
    if (op.kind == Do::Gather)
        text += fmt::format(" channel {}", op.channel);
    if (op.kind == Do::Table)
        text += fmt::format(" of {} constants", op.table.size);
    if (op.leaves() || op.kind == Do::Join)
        text += fmt::format(" mask {}", op.mask);
    if (op.loop != Op::noLoop)
        text += fmt::format(" loop {}", op.loop);
    if (op.leaves() || is({Do::Join, Do::Repeat}))
        text += fmt::format(" jump {}", op.jump);
    if (op.kind == Do::Count)
        text += fmt::format(" {}, {}", counted(op.steps, "step"), counted(op.textureReads, "read"));
    if (op.kind == Do::Note)
        text += ' ' + program.notes[op.note].name;
    return text;
}

} // namespace

std::string listingOf(const Program& program, const std::function<std::string(SiteNumber)>& describe) {
    std::map<Reg, std::string> ports{{0, "0"}};
    for (const Port& port : program.ports)
        ports[port.reg] = nameOfPort(port);
    const auto named = [&](std::span<const Reg> regs) {
        std::string text;
        for (const Reg reg : regs)
            text += ' ' + (ports.contains(reg) ? ports.at(reg) : fmt::format("r{}", reg));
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
