#pragma once

#include "core/glsl/node_index.hpp"
#include "core/shader/reflection.hpp"
#include "core/shader/token_per_line_copy.hpp"

#include <map>

namespace vpfx {

/// Which node of a shader's tree each instruction and each variable of its SPIR-V comes from.
struct SiteMap {
    struct Variable {
        NodeIndex node = noNode;
        std::string name;

        void fields(auto& io) { io(node, name); }
    };
    /// One operand of one instruction.
    struct Operand {
        std::uint32_t instruction = 0;
        std::uint32_t position = 0;

        auto operator<=>(const Operand&) const = default; // NOLINT(modernize-use-nullptr)
    };

    /// For each instruction from the first function on, but for those that mark lines. It is empty if the shader's
    /// TokenPerLineCopy turned out to be another program.
    std::vector<NodeIndex> instructions;
    std::map<Operand, NodeIndex> indices;        ///< Of the access chains, where they depend on a variable.
    std::map<std::uint32_t, Variable> variables; ///< The author's, by id.
    std::size_t unpaired = 0;                    ///< Operations that have only a node near their own.

    void fields(auto& io) { io(instructions, indices, variables); }
};

/// `code` is the shader's SPIR-V, and `copyCode` that of its copy.
SiteMap mapSites(const glsl::Unit& unit, const Spirv& code, const TokenPerLineCopy& copy, const Spirv& copyCode);

} // namespace vpfx
