#include "rules/shader/hidden_causes.hpp"

#include "core/glsl/functions.hpp"
#include "core/glsl/typing.hpp"

namespace vpfx::rules {

namespace {

/// The first node that passes the test, of those whose own token is in the error's statement.
template <class Test>
const glsl::Node* nodeInStatement(Sink& out, const Shader& shader, const CompileError& error, Test test) {
    out.spend(shader.unit->nodes.size());
    return findIf(shader.unit->nodes, [&](const glsl::Node& node) {
        return node.token >= error.statement.begin && node.token < error.statement.end && test(node);
    });
}

/// The first part of an initialiser that keeps it from being constant.
const glsl::Node& changingPartOf(const glsl::Node& value) {
    const auto* part = findIf(value.children, [](const glsl::Node* child) { return !child->folded; });
    return part && !(value.kind == glsl::Node::Call && value.symbol) ? changingPartOf(**part) : value;
}

Finding* reportChangingConstant(Sink& out, const Shader& shader, const CompileError& error) {
    if (!contains(error.entry.token + error.entry.text, "non-constant initializer") &&
        !error.says("must be constant") && !error.says("assigning non-constant"))
        return nullptr;
    const glsl::Node* variable = nodeInStatement(out, shader, error, [](const glsl::Node& node) {
        return node.kind == glsl::Node::Variable && node.symbol && node.symbol->storage == glsl::Symbol::Const &&
               !node.children.empty() && !node[0].folded;
    });
    if (!variable)
        return nullptr;
    const std::vector<glsl::Token>& tokens = shader.unit->tokens;
    Finding& finding = out.add(shader.originOf(tokens[variable->token]),
                               "{} is `const`, but is made of {}, which is not known until the shader runs",
                               quote(variable->symbol->name), quote(changingPartOf((*variable)[0]).text));
    finding.cause("changing constants", Place{finding.origin.place.file}).help("remove the word `const`");
    for (std::size_t at = error.statement.begin; at < variable->token; ++at) {
        const bool isSpelledHere = tokens[at].is("const") && !tokens[at].macro;
        if (const auto word =
                isSpelledHere ? shader.placeOf(Span{tokens[at].at, tokens[at].spelling().end + 1}) : std::nullopt;
            word && word->text() == "const ")
            finding.fix("remove `const`", {{*word, ""}}, Safety::Safe, Hides::OtherFaults);
    }
    return &finding;
}

/// The compiler takes the author's function for a second declaration of its own, and objects to the differences.
Finding* reportTakenName(Sink& out, const Shader& shader, const CompileError& error) {
    if (!error.says("overloaded functions must have") && !error.says("cannot redeclare") &&
        !error.says("already has a body"))
        return nullptr;
    const glsl::Node* function = nodeInStatement(out, shader, error, [](const glsl::Node& node) {
        return node.kind == glsl::Node::Function && glsl::standardFunction(node.text);
    });
    if (!function)
        return nullptr;
    return &out.add(shader.originOf(shader.unit->tokens[function->token]), "GLSL has a function {} of its own",
                    quote(function->text))
                .cause("own " + std::string(function->text), &shader)
                .help("delete yours if it does the same; if not, give it another name, here and where you call it");
}

/// GLSL turns an `int` into a `uint` by itself only from version 400 on.
Finding* reportIntForUint(Sink& out, const Shader& shader, const CompileError& error) {
    const bool isOfTypes =
        contains(error.entry.text, "uint") || error.says("no matching overloaded") || error.says("return type");
    const auto needsUint = [](const glsl::Node& node) {
        if (!node.isExpression() || !node.parent || node.type.base != glsl::Type::Int)
            return false;
        const std::string_view use = node.parent->text;
        const bool takesEither =
            node.parent->kind == glsl::Node::Construct || use.starts_with("<<") || use.starts_with(">>");
        return !takesEither && wantedType(node).base == glsl::Type::Uint;
    };
    const glsl::Node* value = isOfTypes ? nodeInStatement(out, shader, error, needsUint) : nullptr;
    if (!value)
        return nullptr;
    const std::string text = printable(shorten(shader.unit->spell(*value), 40));
    const glsl::Type wanted{glsl::Type::Uint, value->type.rows};
    return &out.add(shader.originOf(*value),
                    "`{}` is an `{}` where a `{}` is needed, and this version of GLSL does not convert it", text,
                    value->type.name(), wanted.name())
                .cause("int for uint", &shader)
                .help("write `{}`; put a `u` after each whole number that meets a `uint`, and `uint(...)` round each "
                      "other `int`",
                      allOf(text, isDigit) ? text + 'u' : fmt::format("{}({})", wanted.name(), text));
}

/// The compiler blames the types, though both are the same.
Finding* reportSamplerAsValue(Sink& out, const Shader& shader, const CompileError& error) {
    if (!contains(error.entry.token + error.entry.text, "sampler"))
        return nullptr;
    const auto isSampler = [](const glsl::Node& node) { return node.type.base == glsl::Type::Sampler; };
    const glsl::Node* node = nodeInStatement(out, shader, error, [&](const glsl::Node& one) {
        const bool isLocal = one.kind == glsl::Node::Variable && one.symbol && !one.children.empty() &&
                             one.symbol->type.base == glsl::Type::Sampler;
        return isLocal || (one.kind == glsl::Node::Choice && isSampler(one[1]) && isSampler(one[2]));
    });
    if (!node)
        return nullptr;
    const Origin origin = shader.originOf(shader.unit->tokens[node->token]);
    if (node->kind == glsl::Node::Variable)
        return &out.add(origin, "a sampler cannot be kept in a variable")
                    .help("name the sampler itself where you read it, or pass it to a function");
    return &out.add(origin, "GLSL cannot choose between two samplers")
                .help("choose between the reads: use `if` and `else` with a `texture` call in each, or write "
                      "`x ? texture({}, at) : texture({}, at)`",
                      printable(shorten(shader.unit->spell((*node)[1]), 40)),
                      printable(shorten(shader.unit->spell((*node)[2]), 40)));
}

} // namespace

Finding* reportHiddenCause(Sink& out, const Shader& shader, const CompileError& error) {
    for (const auto report : {reportChangingConstant, reportTakenName, reportIntForUint, reportSamplerAsValue})
        if (Finding* finding = report(out, shader, error))
            return finding;
    return nullptr;
}

} // namespace vpfx::rules
