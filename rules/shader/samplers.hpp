#pragma once

#include "rules/support/shaders.hpp"

namespace vpfx::rules {

/// Whether either stage of the pass has a resource that is `wanted`.
template <class Predicate>
bool anyResource(const Facts& facts, const Pass& pass, Predicate wanted) {
    return anyOf(pass.shaders, [&](const ShaderReference& shader) {
        const Reflection* reflection = facts.reflection(pass, shader.stage);
        return reflection && anyOf(reflection->resources, wanted);
    });
}

inline const Input* inputBehind(const Pass& pass, std::string_view sampler) {
    if (!sampler.ends_with(samplerSuffix))
        return nullptr;
    sampler.remove_suffix(samplerSuffix.size());
    return findIf(pass.inputs, [&](const Input& input) { return input.sampler && input.sampler->text == sampler; });
}

} // namespace vpfx::rules
