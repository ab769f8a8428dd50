#pragma once

#include "core/engine/facts.hpp"
#include "core/render/fault.hpp"
#include "core/shader/lines.hpp"

namespace vpfx {

/// Finds, in the author's text, what the built-in device speaks of.
class SiteFinder {
public:
    struct Found {
        const Shader& shader;
        Origin origin;
        const glsl::Node* node = nullptr;     ///< The operation, or a variable's first read.
        const glsl::Symbol* symbol = nullptr; ///< The variable that is unset, or the function that does not return.
    };

    explicit SiteFinder(const Facts& facts) : facts_(facts) {}

    Found find(const Site& site, Fault fault);
    Origin lineOf(const Site& site);

private:
    const CompiledLines& linesOf(const Shader& shader) { return lines_.try_emplace(&shader, shader).first->second; }

    const Facts& facts_;
    std::map<const Shader*, CompiledLines> lines_;
};

std::string_view codeOf(Fault fault);
/// What went wrong, as a finding and `trace` both say it. The operands may be unknown.
std::string describe(Fault fault, const std::string& name, const std::vector<double>& operands);
/// What `--pass` takes for a pass.
std::string passArgument(const Pack& pack, const Pass& pass);

} // namespace vpfx
