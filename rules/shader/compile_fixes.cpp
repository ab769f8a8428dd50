#include "rules/shader/compile_fixes.hpp"

#include "core/edit/input_sources.hpp"
#include "core/edit/pack_editor.hpp"
#include "core/edit/small_edits.hpp"

namespace vpfx::rules {

namespace {

/// The function or the declaration in which the compiler found an error.
const glsl::Node* topNodeAt(const Shader& shader, const CompileError& error) {
    const auto* found = findIf(shader.unit->top, [&](const glsl::Node* node) {
        return node->first <= error.statement.begin && error.statement.begin <= node->last;
    });
    return found ? *found : nullptr;
}

/// Under the last sampler above the error in its file, or else above the function and its comment.
std::optional<Edit> samplerDeclaration(const Shader& shader, const CompileError& error) {
    const glsl::Unit& unit = *shader.unit;
    const glsl::Node* function = topNodeAt(shader, error);
    const Place start = function ? shader.originOf(unit.tokens[function->first]).place : Place{};
    if (!start.span)
        return std::nullopt;
    const Source& file = *start.file;
    const std::string line = fmt::format("uniform sampler2D {};{}", error.entry.token, file.lineEnd());
    for (auto symbol = unit.symbols.rbegin(); symbol != unit.symbols.rend(); ++symbol) {
        if (!symbol->global || symbol->type.base != glsl::Type::Sampler || symbol->token > function->first)
            continue;
        const Place place = shader.originOf(*symbol).place;
        const std::size_t below = place.file == &file && place.span ? file.wholeLineAt(place.span->begin).end : npos;
        const auto isConditional = [&](const glsl::Branch& branch) {
            return branch.body.begin <= unit.tokens[symbol->token].at &&
                   unit.tokens[symbol->token].at < branch.body.end &&
                   branch.body.end <= unit.tokens[function->first].at;
        };
        if (below <= start.span->begin && !anyOf(unit.branches, isConditional))
            return Edit{pointAt(file, below), line};
    }
    std::size_t at = file.lineAt(start.span->begin).begin;
    while (at > 0 && trim(file.lineAt(at - 1).of(file.text())).starts_with("//"))
        at = file.lineAt(at - 1).begin;
    return Edit{pointAt(file, at), line + std::string(file.lineEnd())};
}

/// Whether what begins at this token only gives a value, which as a statement would be thrown away.
bool isBareValue(const glsl::Unit& unit, std::uint32_t token) {
    const glsl::Node* statement = findIf(unit.nodes, [&](const glsl::Node& node) {
        return node.first == token && node.parent && node.parent->kind == glsl::Node::Block;
    });
    return statement && statement->isExpression() && statement->kind != glsl::Node::Assign &&
           statement->kind != glsl::Node::Step && statement->type.base != glsl::Type::Void;
}

} // namespace

void offerMeantName(Finding& finding, const Shader& shader, const CompileError& error, const std::string& meant) {
    const glsl::Unit& unit = *shader.unit;
    if (meant.empty() || !error.token || !error.token->is(error.entry.token))
        return;
    std::map<PlaceStart, Edit> edits;
    const auto replace = [&](const glsl::Token& token) {
        if (const std::optional<Place> place = token.pasted ? std::nullopt : shader.placeOf(token.spelling()))
            edits.emplace(*place, Edit{*place, meant});
    };
    replace(*error.token);
    if (const glsl::Node* function = topNodeAt(shader, error))
        eachNodeIn(*function, [&](const glsl::Node& node) {
            if ((node.kind == glsl::Node::Name || node.kind == glsl::Node::Call) && !node.symbol &&
                node.text == error.entry.token)
                replace(unit.tokens[node.token]);
        });
    std::vector<Edit> list;
    list.reserve(edits.size());
    for (auto& [spot, edit] : edits)
        list.push_back(std::move(edit));
    finding.orFix("write " + quote(meant), std::move(list));
}

void offerSampler(Finding& finding, const Facts& facts, const Shader& shader, const CompileError& error) {
    const std::string& sampler = error.entry.token;
    const std::string input = inputNameOf(sampler);
    const std::optional<Edit> declaration = input.empty() ? std::nullopt : samplerDeclaration(shader, error);
    if (!declaration || shader.unit->global(sampler))
        return;
    std::vector<Edit> edits{*declaration};
    std::string title = "declare " + quote(sampler);
    for (const Link& link : facts.links()) {
        const Pass& pass = *link.pass;
        if (pass.shader(shader.stage).file != &shader.file || link.inputFor(sampler))
            continue;
        const InputSource source = likelySources(facts.pack, pass, input).front();
        for (Edit& edit : facts.pack.format().editor().addInput(facts.pack, pass, input, source))
            if (!anyOf(edits, [&](const Edit& made) { return made.where == edit.where; }))
                edits.push_back(std::move(edit));
        title = fmt::format("declare {}, with an input that reads {}", quote(sampler), quote(source.name));
    }
    finding.orFix(title, std::move(edits));
}

void offerGlobals(Finding& finding, const Shader& shader, const Profile& game) {
    const Source& file = *shader.file.source;
    const std::vector<glsl::Directive> opening = glsl::findDirectives(file.text(), {"version", "extension"});
    const std::size_t below = opening.empty() ? 0 : file.wholeLineAt(opening.back().whole.begin).end;
    if (below > 0 && below < file.text().size())
        finding.cause("no Globals", &shader)
            .orFix("take in `Globals`",
                   {{pointAt(file, below), std::string(game.advised.globalsImport).append(file.lineEnd())}});
}

void offerSemicolon(Finding& finding, const Shader& shader, const glsl::SyntaxError& error) {
    const std::optional<Place> last = shader.placeOf(shader.unit->tokens[error.token].outer.span());
    if (last && last->span)
        finding.fix("add the `;`", {{pointAt(*last->file, last->span->end), ";"}},
                    isBareValue(*shader.unit, error.noticed) ? Safety::Unsafe : Safety::Safe, Hides::OtherFaults);
}

} // namespace vpfx::rules
