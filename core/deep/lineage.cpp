#include "core/deep/lineage.hpp"

#include <cmath>

namespace vpfx::execute {

namespace {

constexpr Lineage ofPixel(Ancestor::Pixel);

class LineageTracer {
public:
    LineageTracer(const Compiled& compiled, std::size_t pass) : planned_(compiled.plan->passes[pass]) {
        const std::map<std::string_view, Ancestor> ancestors{{"FrameIndex", Ancestor::FrameIndex},
                                                             {"SunPosition", Ancestor::Sun},
                                                             {"MoonPosition", Ancestor::Moon},
                                                             {"ShadowLightPosition", Ancestor::ShadowLight}};
        const std::vector<FrameBlock>& blocks = profileNamed(compiled.plan->profile).frameBlocks;
        for (std::size_t block = 0; block < blocks.size(); ++block) {
            for (const FrameBlock::Member& member : blocks[block].members) {
                const auto ancestor = ancestors.find(member.field);
                if (ancestor == ancestors.end())
                    continue;
                const std::size_t components = ancestor->second == Ancestor::FrameIndex ? 1 : 3;
                for (std::size_t at = 0; at < components; ++at)
                    builtins_[{block, member.offset + at * sizeof(float)}] = Lineage(ancestor->second);
            }
        }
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
        case Port::Uniform: {
            const PlannedBinding& block = planned_.bindings[port.binding];
            return block.kind == PlannedBinding::FrameValues ? builtins_[{block.frameBlock, port.offset}] : Lineage();
        }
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
    std::map<std::pair<std::size_t, std::size_t>, Lineage> builtins_; ///< By block and offset.
    std::map<std::uint32_t, Lineage> varyings_;                       ///< By slot.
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
