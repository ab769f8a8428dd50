#include "core/execute/frame_values.hpp"

#include "core/text/strings.hpp"

#include <functional>

namespace vpfx::execute {

namespace {

/// `test` is given a frame's block, by its place among the plan's, and an offset in it.
bool readsAnyValue(const Compiled& compiled, std::size_t pass,
                   const std::function<bool(std::size_t block, std::size_t offset)>& test) {
    const std::vector<PlannedBinding>& bindings = compiled.plan->passes[pass].bindings;
    const auto passes = [&](const ExternalReg& external) {
        return external.kind == ExternalReg::Uniform &&
               bindings[external.binding].kind == PlannedBinding::FrameValues &&
               test(bindings[external.binding].frameBlock, external.offset);
    };
    return anyOf(compiled.vertexOf(pass).externals, passes) || anyOf(compiled.fragmentOf(pass).externals, passes);
}

} // namespace

bool readsField(const Compiled& compiled, std::size_t pass, std::string_view field) {
    const std::vector<FrameBlock>& blocks = compiled.plan->frameBlocks;
    return readsAnyValue(compiled, pass, [&](std::size_t block, std::size_t offset) {
        return anyOf(blocks[block].members, [&](const FrameBlock::Member& member) {
            return member.offset == offset && member.field == field;
        });
    });
}

bool readsChange(const Compiled& compiled, std::size_t pass, const Uniforms& one, const Uniforms& other) {
    return readsAnyValue(compiled, pass, [&](std::size_t block, std::size_t offset) {
        return one.wordAt(block, offset) != other.wordAt(block, offset);
    });
}

} // namespace vpfx::execute
