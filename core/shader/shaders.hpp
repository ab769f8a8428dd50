#pragma once

#include "core/shader/change_impact.hpp"
#include "core/shader/shader.hpp"
#include "core/shader/shader_format.hpp"
#include "core/shader/unit_cache.hpp"
#include <deque>

namespace vpfx {

class Shaders;

/// The same files' shaders as they were before some settings changed. What those do not reach is taken from there.
struct SettingsChange {
    const Shaders& before;
    std::vector<std::string> changedSettings;
};

struct ShaderOptions {
    Substitutions substitutions{};
    std::vector<std::string> openShaders{}; ///< Files to compile even if no pass uses them.
    const SettingsChange* change = nullptr;
};

/// A pack's shaders. Making this reads the used ones and sends them to the compiler, if there is one.
class Shaders {
public:
    /// Throws Cancelled.
    Shaders(const Pack& pack, const Limits& limits, ShaderOptions options, UnitCache& units, CompileService* compiler,
            const Cancel& cancel);

    /// Waits for the compiler. With `failFast`, the shaders after the first that fails count as never compiled. Throws
    /// Cancelled.
    void finish(bool failFast, const Cancel& cancel);

    /// Null if the reference leads to no readable file.
    [[nodiscard]] const Shader* of(const ShaderReference& reference) const;

    /// Whether any is another program than before the settings changed.
    [[nodiscard]] bool anyIsChanged() const;

    std::deque<Shader>
        used; ///< In the order in which the passes name them, and then those that are only open in an editor.
    std::deque<Shader> unused; ///< Every other source of the pack. Their text is not kept.
    std::optional<LimitHit> sizeLimit;
    std::optional<LimitHit> compileLimit;

private:
    Shader& add(std::deque<Shader>& list, const Entry& entry, Stage stage);
    Shader* use(const Entry* entry, Stage stage);
    [[nodiscard]] bool canCompileUnused(const Shader& spare) const;
    Shader& addOpenShader(const Shader& spare);
    /// Gives false if the shader is not reached, and has been made what it was before.
    bool retune(Shader& shader, const Shaders& before, ChangeImpact& impact) const;
    void submit(Shader& shader, CompileService* compiler) const;
    void readAll(UnitCache& units, const Cancel& cancel);

    const Pack& pack_;
    const Limits& limits_;
    std::unique_ptr<ShaderPreparer> preparer_;
    std::map<const Entry*, const Shader*> byFile_;
};

} // namespace vpfx
