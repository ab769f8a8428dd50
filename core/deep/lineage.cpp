#include "core/deep/lineage.hpp"

#include <cmath>

namespace vpfx::execute {

namespace {

constexpr Lineage ofPixel(Ancestor::Pixel);

class LineageTracer {
public:
    LineageTracer(const Compiled& compiled, std::size_t pass) : planned_(compiled.plan->passes[pass]) {
        const Profile& profile = profileNamed(compiled.plan->profile);
        builtins_[builtinOffset("FrameIndex", profile)] = Lineage(Ancestor::FrameIndex);
        for (const auto& [name, light] : {std::pair("SunPosition", Ancestor::Sun),
                                          {"MoonPosition", Ancestor::Moon},
                                          {"ShadowLightPosition", Ancestor::ShadowLight}})
            for (std::size_t axis = 0; axis < 3; ++axis)
                builtins_[builtinOffset(name, profile) + axis * sizeof(float)] = Lineage(light);
    }

    void follow(const Program& program, Stage stage) {
        registers_.assign(program.registers, {});
        for (const Port& port : program.ports)
            registers_[port.reg] = ofPort(port);
        for (const Op& op : program.ops) {
            traced.push_back({&op, stage, registers_[op.a], registers_[op.b], registers_[op.c]});
            apply(op, program);
        }
        for (const Port& port : program.ports)
            if (port.kind == Port::Output)
                varyings_[port.slot] = registers_[port.reg].handedOn();
    }

    std::vector<TracedOp> traced;

private:
    Lineage ofPort(const Port& port) {
        switch (port.kind) {
        case Port::Constant:
            return std::abs(std::bit_cast<float>(port.bits)) >= 1000 ? Lineage(Ancestor::LargeConstant) : Lineage();
        case Port::Uniform:
            return planned_.bindings[port.binding].kind == PlannedBinding::Builtins ? builtins_[port.offset]
                                                                                    : Lineage();
        case Port::FragCoord: return port.slot < 2 ? Lineage(Ancestor::FragCoord) | ofPixel : Lineage();
        case Port::Smooth:
        case Port::Linear: return varyings_[port.slot] | ofPixel;
        case Port::Flat: return varyings_[port.slot];
        case Port::FrontFacing:
        case Port::VertexIndex:
        case Port::Position:
        case Port::Output: break;
        }
        return {};
    }

    [[nodiscard]] Lineage ofResult(const Op& op, const Program& program) const {
        if (op.kind == Do::Copy)
            return registers_[op.a];
        if (op.kind == Do::Store) // some lanes may keep what the variable had
            return registers_[op.to] | registers_[op.a].handedOn();
        const Lineage varying = registers_[op.a].has(Ancestor::Pixel) ? ofPixel : Lineage();
        if (op.kind == Do::Sin || op.kind == Do::Cos)
            return Lineage(Ancestor::Sine) | varying;
        Lineage all = varying | registers_[op.b] | registers_[op.c];
        if (op.kind != Do::Select && op.kind != Do::Pick && op.kind != Do::Table) // whose first operand only chooses
            all = all | registers_[op.a];
        for (const Reg choice : program[op.reads])
            all = all | registers_[choice];
        return all.handedOn();
    }

    void apply(const Op& op, const Program& program) {
        if (op.to != 0)
            registers_[op.to] = ofResult(op, program);
        for (const Reg reg : program[op.writes])
            if (reg != 0)
                registers_[reg] = op.kind == Do::Scatter ? registers_[reg] | registers_[op.b].handedOn() : ofPixel;
    }

    const PlannedPass& planned_;
    std::map<std::size_t, Lineage> builtins_;   ///< By offset.
    std::map<std::uint32_t, Lineage> varyings_; ///< By slot.
    std::vector<Lineage> registers_;
};

} // namespace

std::vector<TracedOp> traceLineage(const Compiled& compiled, std::size_t pass) {
    LineageTracer tracer(compiled, pass);
    tracer.follow(compiled.vertexOf(pass), Stage::Vertex);
    tracer.follow(compiled.fragmentOf(pass), Stage::Fragment);
    return std::move(tracer.traced);
}

} // namespace vpfx::execute
