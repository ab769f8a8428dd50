#pragma once

#include "core/archive/limits.hpp"
#include "core/glsl/branches.hpp"
#include "core/glsl/tree.hpp"
#include "core/profile/profile.hpp"
#include <deque>
#include <memory>
#include <mutex>
#include <string>

namespace vpfx::glsl {

struct ControlFlow;

struct Macro {
    Token name;
    Span whole;
    bool takesArguments = false;

    bool replacesBuiltin = false;
    std::vector<std::string_view> parameters{};
    std::vector<Token> body{};
};

/// A macro's name where it is used, tested or undefined.
struct MacroUse {
    Span spelling;
    const Macro* macro;
};

struct SyntaxError {
    enum Kind { Unexpected, MissingSemicolon, UnclosedBrace };

    Kind kind;
    std::uint32_t token;   ///< The one that cannot stand here, the one that lacks its `;`, or the `{`.
    std::uint32_t noticed; ///< The token at which a compiler finds out.
};

/// A token that declares or names a symbol.
struct Mention {
    std::uint32_t token;
    const Symbol* symbol;
};

/// The kind is kept beside the node, so that a search for one kind need not fetch the other nodes from memory.
struct LiveNode {
    Node::Kind kind;
    const Node* node;
};

/// One shader's text as GLSL. Reading never fails: it gives what it understood, and the errors. Whether the shader
/// compiles is not for this to say.
struct Unit {
    Unit() = default;
    Unit(const Unit&) = delete;
    Unit& operator=(const Unit&) = delete;

    std::string text;
    std::optional<LimitHit> limit; ///< Past one, there is no tree.
    bool hasPrelude = false;
    std::size_t work = 0; ///< The tokens that were read or made by macros.

    std::vector<Directive> directives;
    std::vector<Branch> branches;
    std::deque<Macro> macros;
    std::vector<MacroUse> macroUses;
    std::deque<std::string> pastedWords;
    std::vector<Token> tokens; ///< After preprocessing. The last is End.

    std::deque<Node> nodes; ///< Each comes after its children.
    std::vector<const Node*> top;
    std::vector<LiveNode> live; ///< All but the nodes of functions that never run. Each comes before its children.
    std::deque<Symbol> symbols;
    std::deque<Constant> constants;
    std::vector<Mention> mentions;
    std::vector<SyntaxError> errors;

    /// The global variable, function or block of this name that the text declares.
    [[nodiscard]] const Symbol* global(std::string_view name) const;
    /// What code at this offset can name, the innermost last.
    [[nodiscard]] std::vector<const Symbol*> visibleAt(std::size_t offset) const;
    /// The first token that ends after the offset.
    [[nodiscard]] std::uint32_t tokenFrom(std::size_t offset) const;
    /// The tokens of the statements that these tokens are part of.
    [[nodiscard]] Span statementsOf(Span range) const;
    /// The text that is this node and nothing more; nothing where a macro's body cuts through it.
    [[nodiscard]] std::optional<Span> spanOf(const Node& node) const;
    /// The node's text, for a message.
    [[nodiscard]] std::string spell(const Node& node) const;
    /// As GLSL would declare it.
    [[nodiscard]] std::string declarationOf(const Symbol& symbol) const;
    /// Worked out once, by the first thread that asks.
    const ControlFlow& controlFlow() const;

private:
    mutable std::once_flag flowWanted_;
    mutable std::shared_ptr<const ControlFlow> flow_;
};

/// `prelude` is the stretch of the text that the game put in; its names come from the profile, and it is not read.
std::shared_ptr<const Unit> read(std::string text, Span prelude, const Profile& profile, const Limits& limits,
                                 const ForcedBranches& forced = {});

/// The code of every branch, one after the other, with no macro expanded. That is seldom a valid shader, but it has a
/// node for each declaration that is written out, whatever `#if` surrounds it.
std::shared_ptr<const Unit> readEveryBranch(std::string text, const Profile& profile, const Limits& limits);

} // namespace vpfx::glsl
