#pragma once

#include "core/shader/shaders.hpp"
#include "core/tuning/tuning.hpp"

namespace vpfx {

/// The member that a pass's value fills: by their order if they are as many, and else by its name. Null if no shader of
/// the pass has one.
struct FilledMember {
    const Shader* shader = nullptr;
    const glsl::Symbol* symbol = nullptr;
    const ValueBlock::Value* value = nullptr;
};
FilledMember memberFilledBy(const Shaders& shaders, const Pass& pass, const ValueBlock& block, std::size_t value);

/// A setting for each number that a pass gives a block. It is called after the member that it fills: `Gain`, `Tint.x`,
/// or `pass2.Gain` where that name alone would mean several things. Passes that give one member the same value share
/// the setting. Its listed values are the ends of a slider.
std::vector<ShaderSetting> graphValuesOf(const Graph& graph, const Shaders& shaders, const Tuning& marked);

/// Gives the graph the numbers that were chosen. True if any is another than it was.
bool setChosenValues(Graph& graph, const Tuning& tuning);

} // namespace vpfx
