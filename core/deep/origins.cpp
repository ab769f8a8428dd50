#include "core/deep/origins.hpp"

#include <cmath>

namespace vpfx::execute {

namespace {

constexpr Origins ofPixel(ValueOrigin::Pixel);

class OriginTracer {
public:
    OriginTracer(const Compiled& compiled, std::size_t pass)
        : images_(compiled.plan->images), planned_(compiled.plan->passes[pass]) {
        struct Ancestor {
            ValueOrigin origin;
            std::size_t components;
        };
        const std::map<std::string_view, Ancestor> ancestors{{"FrameIndex", {ValueOrigin::FrameIndex, 1}},
                                                             {"ViewSize", {ValueOrigin::ImageSize, 2}},
                                                             {"SunPosition", {ValueOrigin::Sun, 3}},
                                                             {"MoonPosition", {ValueOrigin::Moon, 3}},
                                                             {"ShadowLightPosition", {ValueOrigin::ShadowLight, 3}}};
        const std::vector<FrameBlock>& blocks = compiled.plan->frameBlocks;
        for (std::size_t block = 0; block < blocks.size(); ++block) {
            for (const FrameBlock::Member& member : blocks[block].members) {
                const auto ancestor = ancestors.find(member.field);
                if (ancestor == ancestors.end())
                    continue;
                for (std::size_t at = 0; at < ancestor->second.components; ++at)
                    builtins_[{block, member.offset + at * sizeof(float)}] = Origins(ancestor->second.origin);
            }
        }
    }

    void follow(const Program& program, Stage stage) {
        registers_.assign(program.registers, {});
        for (const ExternalReg& external : program.externals)
            registers_[external.reg] = ofExternal(external);
        for (const Op& op : program.ops) {
            traced.push_back({&op, stage, registers_[op.a], registers_[op.b], registers_[op.c]});
            apply(op, program);
            if (traced.back().magnifiesSine())
                registers_[op.to] = registers_[op.to] | Origins(ValueOrigin::SineHash);
        }
        for (const ExternalReg& external : program.externals)
            if (external.kind == ExternalReg::Output)
                varyings_[external.slot] = registers_[external.reg].handedOn();
    }

    std::vector<TracedOp> traced;

private:
    Origins ofExternal(const ExternalReg& external) {
        switch (external.kind) {
        case ExternalReg::Constant:
            return std::abs(std::bit_cast<float>(external.bits)) >= 1000 ? Origins(ValueOrigin::LargeConstant)
                                                                         : Origins();
        case ExternalReg::Uniform: {
            const PlannedBinding& block = planned_.bindings[external.binding];
            if (block.kind == PlannedBinding::Sizes)
                return Origins(ValueOrigin::ImageSize);
            return block.kind == PlannedBinding::FrameValues ? builtins_[{block.frameBlock, external.offset}]
                                                             : Origins();
        }
        case ExternalReg::FragCoord: return external.slot < 2 ? Origins(ValueOrigin::FragCoord) | ofPixel : Origins();
        case ExternalReg::Smooth:
        case ExternalReg::Linear: return varyings_[external.slot] | ofPixel | Origins(ValueOrigin::Varying);
        case ExternalReg::Flat: return varyings_[external.slot];
        case ExternalReg::FrontFacing:
        case ExternalReg::VertexIndex:
        case ExternalReg::Position:
        case ExternalReg::Output: break;
        }
        return {};
    }

    [[nodiscard]] Origins ofResult(const Op& op, const Program& program) const {
        if (op.kind == Opcode::Copy)
            return registers_[op.a];
        if (op.kind == Opcode::Store) // some lanes may keep what the variable had
            return registers_[op.to] | registers_[op.a].handedOn();
        if (op.kind == Opcode::Width || op.kind == Opcode::Height)
            return Origins(ValueOrigin::ImageSize);
        const Origins varying = registers_[op.a].has(ValueOrigin::Pixel) ? ofPixel : Origins();
        if (op.kind == Opcode::Sin || op.kind == Opcode::Cos)
            return Origins(ValueOrigin::Sine) | varying;
        Origins all = varying | registers_[op.b] | registers_[op.c];
        if (op.kind != Opcode::Select && op.kind != Opcode::Pick &&
            op.kind != Opcode::Table) // whose first operand only chooses
            all = all | registers_[op.a];
        for (const Reg choice : program[op.reads])
            all = all | registers_[choice];
        return all.handedOn();
    }

    [[nodiscard]] Origins ofRead(const Op& read) const {
        const PlannedBinding& binding = planned_.bindings[read.image];
        return ofPixel | (images_[binding.image].isColourOfScreen() ? Origins(ValueOrigin::Colour) : Origins()) |
               (binding.showsEarlierFrames ? Origins(ValueOrigin::EarlierFrame) : Origins());
    }

    void apply(const Op& op, const Program& program) {
        if (op.to != 0)
            registers_[op.to] = ofResult(op, program);
        for (const Reg reg : program[op.writes])
            if (reg != 0)
                registers_[reg] = op.readsImage() ? ofRead(op) : registers_[reg] | registers_[op.b].handedOn();
    }

    const std::vector<PlannedImage>& images_;
    const PlannedPass& planned_;
    std::map<std::pair<std::size_t, std::size_t>, Origins> builtins_; ///< By block and offset.
    std::map<std::uint32_t, Origins> varyings_;                       ///< By slot.
    std::vector<Origins> registers_;
};

} // namespace

std::vector<TracedOp> traceOrigins(const Compiled& compiled, std::size_t pass) {
    OriginTracer tracer(compiled, pass);
    tracer.follow(compiled.vertexOf(pass), Stage::Vertex);
    tracer.follow(compiled.fragmentOf(pass), Stage::Fragment);
    return std::move(tracer.traced);
}

} // namespace vpfx::execute
