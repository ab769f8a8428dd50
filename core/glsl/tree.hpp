#pragma once

#include "core/glsl/lexer.hpp"
#include "core/glsl/type.hpp"
#include "core/profile/builtin.hpp"
#include <array>

namespace vpfx::glsl {

/// The components of a scalar or a vector. A scalar fills all four.
using Constant = std::array<double, 4>;

struct Node {
    enum Kind : std::uint8_t {
        Literal,
        Name,
        Call, ///< Without a symbol, of one of GLSL's own functions or of an unknown one.
        Construct,
        Field, ///< A member, or without a symbol a swizzle.
        Length,
        Index,
        Unary,
        Step,   ///< `++` or `--`.
        Binary, ///< The comma too.
        Assign,
        Choice, ///< `?:`.
        List,   ///< A brace initialiser.
        // The statements. An expression can stand as one too.
        Empty,
        Block,
        Declaration, ///< Of Variables, or of the block that is its symbol. Its token follows its qualifiers.
        Variable,    ///< Its child, if any, is the initialiser.
        Function,    ///< Its child, if any, is the body.
        If,
        Switch,
        Case,
        Loop, ///< The start, the condition, the step and the body; an absent one is Empty.
        Jump, ///< `return`, `break`, `continue` or `discard`.
    };

    Kind kind = Empty;
    bool illTyped = false;
    bool folded = false;     ///< A constant expression in GLSL's sense, which the compiler works out itself.
    std::uint32_t index = 0; ///< Among its unit's nodes.
    std::uint32_t token = 0; ///< Its name, operator or keyword.
    std::uint32_t first = 0;
    std::uint32_t last = 0;
    std::uint32_t depth = 1; ///< Of the tree below it.
    std::string_view text{}; ///< Of `token`.
    Type type{};
    const Symbol* symbol = nullptr;
    const Node* parent = nullptr;
    const Constant* value = nullptr; ///< Where the text fixes it. A variable that nothing changes counts.
    std::vector<const Node*> children{};

    [[nodiscard]] const Node& operator[](std::size_t child) const { return *children[child]; }
    [[nodiscard]] bool is(Kind wanted, std::string_view spelled) const { return kind == wanted && text == spelled; }
    [[nodiscard]] bool isExpression() const;
    /// Whether it calls this function of GLSL's own.
    [[nodiscard]] bool calls(std::string_view name) const { return is(Call, name) && !symbol; }
    [[nodiscard]] bool isComparison() const {
        return kind == Binary &&
               (text == "==" || text == "!=" || text == "<" || text == "<=" || text == ">" || text == ">=");
    }
    [[nodiscard]] bool holds(const Node& other) const { return first <= other.first && other.last <= last; }
};

struct Symbol {
    enum Kind : std::uint8_t { Variable, Parameter, Function, Struct, Block, Member };
    enum Storage : std::uint8_t { Plain, Const, In, Out, InOut, Uniform };
    static constexpr std::uint32_t nowhere = ~std::uint32_t{0};

    Kind kind = Variable;
    std::string_view name;
    Type type{}; ///< A function's result.
    Storage storage = Plain;
    bool global = false;
    bool written = false;             ///< Other than by its initialiser.
    bool reached = false;             ///< For a function: whether `main` can come to it.
    std::uint32_t token = nowhere;    ///< Of its name; `nowhere` for what GLSL or the prelude declares.
    std::uint32_t scopeEnd = nowhere; ///< The last token that can see it.
    const Node* node = nullptr;       ///< Its Variable or Function.
    const Symbol* owner = nullptr;    ///< The function of a local or a parameter; the struct or block of a member.
    const Builtin* builtin = nullptr;
    std::vector<const Symbol*> members{}; ///< Or parameters.
    std::vector<const Node*> uses{};      ///< In reading order.

    [[nodiscard]] bool isDeclared() const { return token != nowhere; }
    [[nodiscard]] const Node* body() const {
        return kind == Function && node && !node->children.empty() ? node->children[0] : nullptr;
    }
    [[nodiscard]] const Node* initialiser() const {
        return kind == Variable && node && !node->children.empty() ? node->children[0] : nullptr;
    }
};

enum class Access { Read, Write, Update };

/// What is done to the variable that a Name stands for.
Access accessOf(const Node& name);

/// The Name under any fields and indices; null if there is none.
const Node* variableOf(const Node& expression);

/// Which of its parent's children a node is.
std::size_t positionOf(const Node& child);

/// The value of a node whose components are all one constant.
std::optional<double> uniformValue(const Node& node);

/// The function whose body holds a node.
const Symbol* functionOf(const Node& node);

/// Which component of its vector a swizzle's letter picks; npos for a letter that picks none.
std::size_t componentOf(char letter);

/// Whether `test` holds for the node or any below it.
template <class Test>
bool anyNode(const Node& node, const Test& test) {
    if (test(node))
        return true;
    for (const Node* child : node.children)
        if (anyNode(*child, test))
            return true;
    return false;
}

/// The node itself, or the smallest one that holds it, which passes the test. Null if none does.
template <class Test>
const Node* nearestAbove(const Node* node, const Test& test) {
    while (node && !test(*node))
        node = node->parent;
    return node;
}

/// Calls `visit` for the node and each below it.
template <class Visit>
void eachNodeIn(const Node& node, const Visit& visit) {
    visit(node);
    for (const Node* child : node.children)
        eachNodeIn(*child, visit);
}

} // namespace vpfx::glsl
