#pragma once

#include "core/shader/shader.hpp"

namespace vpfx {

/// Finds the lines that the compiler counts, which are those of the prepared text.
class CompiledLines {
public:
    explicit CompiledLines(const Shader& shader);

    [[nodiscard]] std::uint32_t lineOf(const glsl::Token& token) const;
    /// Whether any of the node lies on the line.
    [[nodiscard]] bool holds(const glsl::Node& node, std::uint32_t line) const;
    /// The author's line, without its indent.
    [[nodiscard]] Origin originOf(std::uint32_t line) const;

private:
    const Shader& shader_;
    std::vector<std::size_t> starts_;
};

} // namespace vpfx
