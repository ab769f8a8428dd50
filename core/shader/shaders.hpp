#pragma once

#include "core/shader/shader.hpp"
#include "core/shader/unit_cache.hpp"
#include <deque>

namespace vpfx {

/// A pack's shaders. Making this reads the used ones and sends them to the compiler, if there is one.
class Shaders {
public:
    /// Throws Cancelled.
    Shaders(const Pack& pack, const Limits& limits, UnitCache& units, CompileService* compiler, const Cancel& cancel);

    /// Waits for the compiler. With `failFast`, the shaders after the first that fails count as never compiled. Throws
    /// Cancelled.
    void finish(bool failFast, const Cancel& cancel);

    /// Null if the reference leads to no readable file.
    [[nodiscard]] const Shader* of(const ShaderReference& reference) const;

    std::deque<Shader> used;   ///< In the order in which the passes name them.
    std::deque<Shader> unused; ///< Every other source under `shaders/`. Their text is not kept.
    std::optional<LimitHit> sizeLimit;
    std::optional<LimitHit> compileLimit;

private:
    Shader& add(std::deque<Shader>& list, const Entry& entry, Stage stage);
    void use(const ShaderReference& reference, CompileService* compiler);
    void readAll(UnitCache& units, const Cancel& cancel);

    const Pack& pack_;
    const Limits& limits_;
    IncludeExpander includes_;
    std::map<const Entry*, const Shader*> byFile_;
};

} // namespace vpfx
