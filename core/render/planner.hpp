#pragma once

#include "core/render/plan.hpp"
#include "core/shader/link.hpp"

namespace vpfx {

/// Compiles the TokenPerLineCopy of each shader, for its sites. Throws Cancelled.
RenderPlan planRender(const LinkedPack& pack, const Limits& limits, CompileService& compiler, const Cancel& cancel);

/// A shader's number in a Site, if this is the first pass that uses it.
std::uint32_t shaderNumber(const Pass& pass, Stage stage);
/// The shader that a Site's number stands for.
const Shader& shaderAt(std::span<const Link> links, std::uint32_t number);

} // namespace vpfx
