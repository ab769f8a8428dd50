#pragma once

#include "core/shader/shader.hpp"

namespace vpfx {

/// False if the shader's text at most declares these names.
bool mayUseAny(const Shader& shader, std::span<const std::string> names);

/// Says which shaders must be compiled again once some settings have other values. Many shaders include the file of
/// settings, and few of them use any one.
class ChangeImpact {
public:
    explicit ChangeImpact(std::vector<std::string> changedSettings) : changed_(std::move(changedSettings)) {}

    /// A quick look at the text alone. If this is false, the shader is as good as it was.
    [[nodiscard]] bool mayReach(const Shader& before, const Shader& after) const;
    /// The exact answer, for shaders that have been parsed. Where only directives differ, it says yes for the first
    /// shader that includes each changed file, so that the compiler checks that file once.
    bool reaches(const Shader& before, const Shader& after);

private:
    [[nodiscard]] bool hasUnseenDirectives(const Shader& before, const Shader& after) const;

    std::vector<std::string> changed_;
    std::set<const Source*> seenByCompiler_;
};

} // namespace vpfx
