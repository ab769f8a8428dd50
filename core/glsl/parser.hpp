#pragma once

#include "core/glsl/preprocessor.hpp"
#include <unordered_map>

namespace vpfx::glsl {

/// Takes away `const`. Only the parser may do that, while it is still making the unit.
template <class T>
T& unfinished(const T& part) {
    return const_cast<T&>(part);
}

/// Builds the tree, and gives each name its symbol and each expression its type on the way. After a syntax error it
/// goes on at the next statement. It takes a word for a keyword only where one can stand, so it reads old GLSL too.
class Parser {
public:
    Parser(Unit& unit, const Profile& profile, const Limits& limits)
        : unit_(unit), profile_(profile), limits_(limits) {}

    /// Throws PastLimit.
    void parse();

private:
    using Nodes = std::vector<const Node*>;
    struct Lost {};

    // parser.cpp
    [[nodiscard]] const Token& peek(std::size_t ahead = 0) const {
        return unit_.tokens[std::min(at_ + ahead, unit_.tokens.size() - 1)];
    }
    bool accept(std::string_view text);
    void expect(std::string_view text);
    void expectSemicolon();
    [[noreturn]] void fail();
    void recover();
    [[nodiscard]] std::size_t pastBrackets(std::size_t ahead) const;
    Node& make(Node::Kind kind, std::uint32_t token, std::uint32_t first, Nodes children = {});
    Symbol& addSymbol(Symbol::Kind kind, std::uint32_t token, const Type& type);
    void bringIntoScope(Symbol& symbol);
    void closeScope(std::size_t size);
    [[nodiscard]] const Symbol* inScope(std::string_view name) const;
    const Symbol* resolve(std::string_view name);
    void mention(const Node& node);

    // parse_declarations.cpp
    [[nodiscard]] bool atQualifier() const;
    [[nodiscard]] std::optional<Type> typeAt(std::size_t ahead) const;
    [[nodiscard]] bool atDeclaration() const;
    [[nodiscard]] bool atFunctionDefinition() const;
    Symbol::Storage qualifiers();
    Type typeSpecifier();
    void arraySuffix(Type& type);
    std::uint32_t newName();
    void members(Symbol& record);
    const Node* declaration();
    const Node* block(Symbol::Storage storage, std::uint32_t first);
    const Node* variable(Type type, Symbol::Storage storage);
    const Node* function(const Type& result, std::uint32_t first);
    const Node* initialiser();

    // parse_statements.cpp
    const Node* statement();
    const Node* guardedStatement();
    const Node* braces();
    const Node* loop();
    const Node* condition();

    // parse_expressions.cpp
    const Node* expression();
    const Node* assignment();
    const Node* binary(int least);
    const Node* unary();
    const Node* primary();
    const Node* call(std::uint32_t name);
    Nodes arguments();
    const Node* typed(Node& node);

    Unit& unit_;
    const Profile& profile_;
    const Limits& limits_;
    std::uint32_t at_ = 0;
    std::size_t depth_ = 0;
    const Symbol* function_ = nullptr;
    std::optional<std::uint32_t> outermostBrace_;
    std::vector<Symbol*> open_; ///< What is in scope, in the order of declaration.
    std::unordered_map<std::string_view, std::vector<const Symbol*>> names_;
    std::unordered_map<std::string_view, const Symbol*> builtins_;
};

} // namespace vpfx::glsl
