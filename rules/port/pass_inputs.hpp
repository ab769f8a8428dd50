#pragma once

#include "rules/support/common.hpp"

namespace vpfx::rules {

/// Finds a ported shader's samplers their inputs, among those of its passes or new.
class PassInputs {
public:
    PassInputs(const Pack& pack, const Shader& shader);

    /// The sampler's name. `capability` is empty for a picture that the game does not have: that takes a spare input,
    /// or else the scene's colour under the name `wanted`.
    std::string samplerFor(std::string_view capability, std::string_view wanted);
    /// Whether the passes supply this sampler already, which is then spoken for.
    bool keep(std::string_view sampler);
    [[nodiscard]] bool isNew(std::string_view sampler) const { return added_.contains(sampler); }
    /// To the graph and the manifest.
    [[nodiscard]] std::vector<Edit> edits() const;

    std::vector<const Pass*> passes;

private:
    const Pack& pack_;
    std::set<std::string, std::less<>> used_;
    std::map<std::string, std::string, std::less<>> byCapability_;
    std::map<std::string, std::string, std::less<>> added_; ///< Samplers, with their capabilities.
};

} // namespace vpfx::rules
