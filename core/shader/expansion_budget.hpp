#pragma once

#include "core/archive/limits.hpp"

#include <optional>

namespace vpfx {

/// Counts the text that includes add up to, in one shader and in all of a pack's. Each method gives the limit, if that
/// is now passed.
class ExpansionBudget {
public:
    /// What an include costs in memory even when its file is empty.
    static constexpr std::size_t bytesOfAnInclude = 256;

    explicit ExpansionBudget(const Limits& limits) : limits_(limits) {}

    void beginShader() { shaderBytes_ = 0; }

    std::optional<LimitHit> spend(std::size_t bytes) {
        shaderBytes_ += bytes;
        packBytes_ += bytes;
        if (shaderBytes_ > limits_.shaderMegabytes * megabyte)
            return LimitHit{&Limits::shaderMegabytes, "this shader is too large once its includes are expanded"};
        return spendOnTokens(0);
    }

    /// For text that must be split into tokens, which costs many times what expanding it did.
    std::optional<LimitHit> spendOnTokens(std::size_t bytes) {
        constexpr std::size_t moreTimes = 11;
        packBytes_ += moreTimes * bytes;
        if (packBytes_ <= limits_.allShadersMegabytes * megabyte)
            return std::nullopt;
        return LimitHit{&Limits::allShadersMegabytes,
                        "the shaders together are too large once their includes are expanded"};
    }

private:
    const Limits& limits_;
    std::size_t packBytes_ = 0;
    std::size_t shaderBytes_ = 0;
};

} // namespace vpfx
