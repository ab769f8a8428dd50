#pragma once

#include "core/glsl/parts.hpp"
#include "core/glsl/unit.hpp"

#include <unordered_map>

namespace vpfx::glsl {

/// A point in the running of a shader.
struct FlowPoint {
    std::uint32_t block = 0;
    std::uint32_t time = 0; ///< Rises within a block, and no two blocks share any.
};

/// Something that gives a variable, or some of it, a value.
struct Definition {
    enum Kind {
        Unset,    ///< A declaration with no initialiser, or the start of an `out` parameter.
        Argument, ///< The start of any other parameter.
        Value,    ///< An initialiser, or `=`.
        Update,   ///< `+=` and its like, `++` or `--`.
        Output,   ///< Of a call, through an `out` or `inout` parameter.
    };

    Kind kind;
    const Symbol* variable;
    const Node* node; ///< The Variable, Assign, Step or Call.
    const Node* name; ///< The variable's Name in it; null in a declaration.
    Touched touched;
    std::uint32_t time = 0;
};

/// A shader as blocks that run from top to bottom, and the ways between them. A way that a constant condition rules
/// out is not there.
struct ControlFlow {
    explicit ControlFlow(const Unit& unit);

    struct Block {
        Span times;
        std::vector<std::uint32_t> from{};        ///< The blocks that can come just before it in its function.
        std::vector<std::uint32_t> globalsFrom{}; ///< Likewise, but into and out of the functions that are called.
    };

    std::vector<Block> blocks;
    std::vector<FlowPoint> reads; ///< By a Name's index: just before anything is done to its variable.
    std::unordered_map<const Symbol*, FlowPoint> ends;                      ///< Of each function.
    std::unordered_map<const Symbol*, std::vector<Definition>> definitions; ///< Of each variable, by time.
};

/// Whether `main` can come to it, and no constant condition rules it out.
bool canRun(const Node& node);
bool shortCircuits(const Node& node);
const Node* enclosingLoop(const Node& node);
/// The loop or the switch that a `break` ends.
const Node* endedBy(const Node& jump);

} // namespace vpfx::glsl
