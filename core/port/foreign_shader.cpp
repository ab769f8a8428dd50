#include "core/port/foreign_shader.hpp"

#include "core/port/bundle.hpp"
#include "core/port/words.hpp"
#include "core/text/failure.hpp"
#include "core/text/strings.hpp"

namespace vpfx::port {

namespace {

/// With each fixed value in the place of its name, at the same offsets.
std::string withFixedValues(std::string text, std::span<const glsl::Token> words, const Values& values) {
    for (const glsl::Token& word : words) {
        const auto value = values.find(word.text);
        if (value != values.end() && value->second.kind == Value::FixedForPass)
            text.replace(word.at, word.text.size(),
                         fmt::format("{:<{}}", value->second.number.value_or(0), word.text.size()));
    }
    return text;
}

/// Whether the text fixes a condition by itself. A named constant may be a setting, and so does not count.
bool isFixedCondition(const glsl::Node& condition, const glsl::Unit& unit) {
    return condition.value && !glsl::anyNode(condition, [&](const glsl::Node& part) {
               return part.kind == glsl::Node::Name || unit.tokens[part.token].macro;
           });
}

} // namespace

ForeignShader::ForeignShader(std::string bundled, const Values& values, const VpfxProfile& profile,
                             const Limits& limits)
    : everyBranch_(std::move(bundled), limits), text(everyBranch_.unit->text), words(glsl::tokenize(text)),
      declarations(everyBranch_.all), unit_(glsl::read(withFixedValues(text, words, values), {}, profile, limits)),
      isOff_(text.size() + 1) {
    if (unit_->limit)
        refuseAt(unit_->limit->limit, unit_->limit->what, limits);
    for (const glsl::Branch& branch : unit_->branches)
        if (!branch.isOn && (!branch.outer || unit_->branches[*branch.outer].isOn))
            std::fill_n(isOff_.begin() + static_cast<std::ptrdiff_t>(branch.body.begin), branch.body.size(), true);
    for (const glsl::Token& word : words)
        if (word.kind == glsl::Token::Word)
            ++spelled_[word.text];
    for (const Declaration& declaration : declarations) {
        for (const Declaration::Variable& variable : declaration.variables) {
            if (declaration.hasInstanceName)
                continue;
            interfaceOffsets_.insert(variable.name.at);
            interfaceNames_.insert(variable.name.text);
        }
    }
    if (interfaceOffsets_.size() > mostDeclared)
        throw Failure("a shader declares more than {} uniforms and varyings, which is more than is ported. Take out "
                      "those that it does not use",
                      mostDeclared);
    findRoles();
    findLiveUses();
    findPossibleUses();
    for (std::size_t at = 0; at < words.size(); ++at) {
        const Role role = words[at].kind == glsl::Token::Word ? roleOf(at) : Role();
        if (role.isForeign && !interfaceNames_.contains(words[at].text))
            undeclared_.insert(words[at].text);
        if (role.isForeign && role.isOwn)
            withTwoRoles_.insert(words[at].text);
    }
}

bool ForeignShader::isInterface(const glsl::Symbol& symbol) const {
    return symbol.isDeclared() && interfaceOffsets_.contains(unit_->tokens[symbol.token].at);
}

std::set<std::string_view> ForeignShader::ownNames() const {
    std::set<std::string_view> names = ownNames_;
    names.insert(members_.begin(), members_.end());
    return names;
}

glsl::Type ForeignShader::typeOf(const Declaration::Variable& variable) const {
    const auto live = interfaceTypes_.find(variable.name.text);
    return live != interfaceTypes_.end() ? live->second : variable.type;
}

bool ForeignShader::isSwitchedOff(std::size_t offset) const {
    return isOff_[offset];
}

bool ForeignShader::startsAt(std::string_view entry) const {
    const bool takesNothing = anyOf(unit().top, [&](const glsl::Node* node) {
        return node->kind == glsl::Node::Function && node->text == entry && node->symbol &&
               node->symbol->members.empty();
    });
    return ownsGlobally(entry) && !ownsGlobally("main") && !takesNothing;
}

void ForeignShader::findRoles() {
    const glsl::Unit& unit = *unit_;

    const auto give = [&](std::uint32_t token, const glsl::Symbol* symbol) {
        if (Role& role = roles_[unit.tokens[token].at]; !unit.tokens[token].pasted)
            (isAuthors(symbol) ? role.isOwn : role.isForeign) = true;
    };
    for (const glsl::Mention& mention : unit.mentions)
        give(mention.token, mention.symbol);
    for (const glsl::Node& node : unit.nodes)
        if (node.kind == glsl::Node::Name || node.kind == glsl::Node::Call)
            give(node.token, node.symbol);
    for (const glsl::Symbol& symbol : unit.symbols) {
        if (isInterface(symbol))
            interfaceTypes_.emplace(symbol.name, symbol.type);
        if (!isAuthors(&symbol))
            continue;
        (symbol.kind == glsl::Symbol::Member ? members_ : ownNames_).insert(symbol.name);
        if (symbol.global)
            globals_.insert(symbol.name);
    }
    // After a macro that is not expanded, a keyword can pass for a name. Its type is then unknown.
    for (const glsl::Symbol& symbol : everyBranch_.unit->symbols) {
        const std::size_t offset = symbol.isDeclared() ? everyBranch_.unit->tokens[symbol.token].at : text.size();
        if (isOff_[offset] && !interfaceOffsets_.contains(offset) && symbol.kind != glsl::Symbol::Block &&
            symbol.type.base != glsl::Type::Unknown)
            (symbol.kind == glsl::Symbol::Member ? members_ : ownNames_).insert(symbol.name);
    }
    for (const glsl::MacroUse& use : unit.macroUses)
        roles_[use.spelling.begin] = {.isOwn = true};
    for (const glsl::Macro& macro : unit.macros) {
        globals_.insert(macro.name.text);
        ownNames_.insert(macro.name.text);
        roles_[macro.name.at] = {.isOwn = true};
        for (auto word = std::ranges::lower_bound(words, macro.name.at + 1, {}, &glsl::Token::at);
             word != words.end() && word->at < macro.whole.end; ++word)
            if (has(macro.parameters, word->text))
                roles_[word->at] = {};
    }
}

Role ForeignShader::roleOf(std::size_t word) const {
    const std::string_view name = words[word].text;
    const std::string_view before = textAt(words, word - 1);
    if (before == "." || before == "#")
        return {.isOwn = before == "." && members_.contains(name)};
    if (const auto known = roles_.find(words[word].at); known != roles_.end())
        return known->second;
    // What was never read, in an unused macro or behind an `#if`, goes by its name alone.
    const bool isCall = textAt(words, word + 1) == "(";
    const bool isOwn =
        globals_.contains(name) || (ownNames_.contains(name) && !interfaceNames_.contains(name) && !isCall);
    return {isOwn, !isOwn};
}

void ForeignShader::findLiveUses(const glsl::Node& node, std::vector<const glsl::Symbol*>& called) {
    const bool isOwn = isAuthors(node.symbol);
    if (node.kind == glsl::Node::Call && isOwn)
        called.push_back(node.symbol);
    if ((node.kind == glsl::Node::Name || node.kind == glsl::Node::Call) && !isOwn)
        uses_[node.text] = Liveness::Live;
    std::size_t ruledOut = node.children.size();
    if (node.kind == glsl::Node::If && isFixedCondition(node[0], *unit_))
        ruledOut = (*node[0].value)[0] != 0 ? 2 : 1;
    for (std::size_t child = 0; child < node.children.size(); ++child) {
        if (child != ruledOut)
            findLiveUses(node[child], called);
        else if (const std::optional<Span> span = unit_->spanOf(node[child]))
            neverRun_.push_back(*span);
    }
}

void ForeignShader::findLiveUses() {
    std::vector<const glsl::Symbol*> called;
    for (const glsl::Node* top : unit_->top) {
        const bool isEntry = top->kind == glsl::Node::Function && (top->text == "main" || top->text == "mainImage");
        if (isEntry || top->kind != glsl::Node::Function)
            findLiveUses(*top, called);
    }
    std::set<const glsl::Symbol*> seen;
    while (!called.empty()) {
        const glsl::Symbol* function = called.back();
        called.pop_back();
        if (function->body() && seen.insert(function).second)
            findLiveUses(*function->body(), called);
    }
}

/// Follows names from `main` through functions and macros, whatever `#if` says. What lies in neither counts as reached.
void ForeignShader::findPossibleUses() {
    constexpr std::string_view top = "main";
    constexpr std::string_view nobody;
    std::vector<std::string_view> owners(words.size(), top);
    const auto assign = [&](Span span, std::string_view owner) {
        for (auto word = std::ranges::lower_bound(words, span.begin, {}, &glsl::Token::at);
             word != words.end() && word->at < span.end; ++word)
            owners[static_cast<std::size_t>(word - words.begin())] = owner;
    };
    for (const glsl::Node* node : unit_->top)
        if (node->kind == glsl::Node::Function && node->text != "mainImage")
            assign({unit_->tokens[node->first].outer.begin, unit_->tokens[node->last].outer.end}, node->text);
    for (const glsl::Directive& directive : unit_->directives)
        if (directive.name == "define" && !directive.arguments.empty() && !directive.arguments[0].is("mainImage"))
            assign(directive.whole, directive.arguments[0].text);
    for (const Declaration& declaration : declarations)
        assign(declaration.whole, nobody);
    for (const Span span : neverRun_)
        assign(span, nobody);

    std::map<std::string_view, std::vector<std::size_t>> wordsOf;
    for (std::size_t at = 0; at < words.size(); ++at)
        if (words[at].kind == glsl::Token::Word)
            wordsOf[owners[at]].push_back(at);
    std::set<std::string_view> reached{top};
    for (std::vector<std::string_view> pending{top}; !pending.empty();) {
        const std::vector<std::size_t>& inside = wordsOf[pending.back()];
        pending.pop_back();
        for (const std::size_t at : inside) {
            if (roleOf(at).isForeign)
                uses_.emplace(words[at].text, Liveness::Possible);
            if (reached.insert(words[at].text).second)
                pending.push_back(words[at].text);
        }
    }
}

Liveness ForeignShader::useOf(std::string_view name) const {
    const auto found = uses_.find(name);
    return found == uses_.end() ? Liveness::None : found->second;
}

std::map<std::string, Liveness, std::less<>> ForeignShader::usesOf(const Values& values) const {
    std::map<std::string, Liveness, std::less<>> found;
    std::vector<std::pair<std::string_view, Liveness>> pending(uses_.begin(), uses_.end());
    while (!pending.empty()) {
        const auto [name, use] = pending.back();
        pending.pop_back();
        const auto value = values.find(name);
        if (value == values.end() || use <= found[value->first])
            continue;
        found[value->first] = use;
        for (const Expression::Part& part : value->second.code.parts)
            if (part.kind == Expression::OtherValue)
                pending.emplace_back(part.text, use);
    }
    return found;
}

} // namespace vpfx::port
