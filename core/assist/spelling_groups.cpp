#include "core/assist/spelling_groups.hpp"

#include "core/assist/cursor.hpp"
#include "core/glsl/functions.hpp"
#include "core/text/escape.hpp"
#include "core/text/strings.hpp"
#include "core/tuning/graph_values.hpp"

#include <fmt/format.h>

namespace vpfx::assist {

namespace {

using glsl::Symbol;

constexpr std::string_view builtInDoubt = "this name is built in, so it cannot be renamed";

std::string fileAndLine(const Place& place) {
    return fmt::format("{}:{}", place.file->name(), place.file->lineNumber(place.span.value_or(Span{}).begin));
}

std::vector<std::string_view> parametersOf(const glsl::Directive& define) {
    const std::vector<glsl::Token>& words = define.arguments;
    std::vector<std::string_view> parameters;
    if (words.size() > 1 && words[1].is("(") && words[1].at == words[0].spelling().end)
        for (std::size_t at = 2; at < words.size() && !words[at].is(")"); ++at)
            parameters.push_back(words[at].text);
    return parameters;
}

/// Whether a node with no symbol is all the same known: a swizzle, or a call of one of GLSL's functions.
bool isGlslsOwn(const glsl::Node& node) {
    if (node.symbol)
        return false;
    if (node.kind == glsl::Node::Field)
        return node[0].type.isPlain();
    return node.kind == glsl::Node::Length || (node.kind == glsl::Node::Call && glsl::standardFunction(node.text));
}

bool isDeclaredMoreThanOnce(std::string_view word, const std::vector<std::shared_ptr<const glsl::Unit>>& readings) {
    std::set<std::uint32_t> offsets;
    for (const std::shared_ptr<const glsl::Unit>& unit : readings) {
        for (const Symbol& symbol : unit->symbols)
            if (symbol.name == word && symbol.isDeclared())
                offsets.insert(unit->tokens[symbol.token].at);
        for (const glsl::Macro& macro : unit->macros)
            if (macro.name.is(word))
                offsets.insert(macro.name.at);
    }
    return offsets.size() > 1;
}

} // namespace

bool isInFunctionOf(const Meaning& local, std::size_t offset) {
    const glsl::Node* function = local.symbol->owner ? local.symbol->owner->node : nullptr;
    return function && local.unit->tokens[function->token].outer.begin <= offset &&
           offset < local.unit->tokens[function->last].outer.end;
}

SpellingGroups::SpellingGroups(const PackText& text, const std::vector<const Shader*>& shaders, std::string word)
    : text_(text), word_(std::move(word)) {
    for (const Shader* shader : shaders)
        if (findWord(shader->unit->text, word_) != npos || contains(shader->unit->text, "##"))
            readShader(*shader);
    for (const Pass& pass : text.pack.graph.passes)
        joinPass(pass);
    joinSetting(shaders);
    for (const Stray& stray : strays_)
        place(stray);
}

std::size_t SpellingGroups::newGroup() {
    return groups_.emplace_back(Group{groups_.size()}).leader;
}

std::size_t SpellingGroups::rootOf(std::size_t group) const {
    while (groups_[group].leader != group)
        group = groups_[group].leader = groups_[groups_[group].leader].leader;
    return group;
}

void SpellingGroups::join(std::size_t a, std::size_t b) {
    groups_[rootOf(a)].leader = rootOf(b);
}

std::size_t SpellingGroups::groupAt(const NameUse& use) {
    const auto [known, isNew] = bySpot_.try_emplace(use.place, groups_.size());
    if (isNew)
        newGroup();
    std::optional<NameUse>& recorded = groups_[known->second].use;
    if (!recorded || use.declares)
        recorded = use;
    return known->second;
}

std::size_t SpellingGroups::globalGroup(const Shader& shader, const std::string& parameters) {
    const auto [known, isNew] = globals_.try_emplace({&shader, parameters}, groups_.size());
    return isNew ? newGroup() : known->second;
}

void SpellingGroups::addSpelling(std::size_t group, const Shader& shader, Span spelling, bool declares) {
    const std::optional<Place> place = shader.placeOf(spelling);
    if (!place) { // the game wrote it
        groups_[group].doubt = builtInDoubt;
        return;
    }
    const bool isNew = !bySpot_.contains(*place);
    const std::size_t spelled = groupAt({*place, declares});
    if (declares && (isNew || groups_[spelled].isSwitchedOff))
        groups_[spelled].isSwitchedOff = glsl::isSwitchedOff(*shader.unit, spelling.begin);
    join(spelled, group);
}

void SpellingGroups::readShader(const Shader& shader) {
    for (const glsl::Directive& directive : shader.unit->directives)
        readDirective(shader, directive);
    std::set<PlaceStart> otherwiseNamed;
    const std::size_t firstGroup = groups_.size();
    std::vector<std::shared_ptr<const glsl::Unit>> readings = readEveryBranch(text_, shader);
    bool isFullyRead = !hasUnreadSpelling(shader, readings, word_);
    if (isFullyRead && isDeclaredMoreThanOnce(word_, readings)) {
        const auto more = readEachBranchApart(text_, shader, word_);
        isFullyRead = more.has_value();
        if (more)
            readings.insert(readings.end(), more->begin(), more->end());
    }
    for (const std::shared_ptr<const glsl::Unit>& unit : readings) {
        units_.push_back(unit);
        readSymbols(shader, *unit);
        for (const glsl::MacroUse& use : unit->macroUses)
            if (use.macro->name.is(word_))
                addSpelling(globalGroup(shader), shader, use.spelling, false);
        doubtWhatIsPasted(shader, *unit);
        for (const glsl::Node& node : unit->nodes)
            if (node.text == word_ && isGlslsOwn(node))
                otherwiseNamed.insert(shader.prepared.text().originOf(unit->tokens[node.token].spelling()).place);
    }
    findStrays(shader, otherwiseNamed);
    for (std::size_t group = firstGroup; !isFullyRead && group < groups_.size(); ++group)
        groups_[group].doubt = "this name stands under too many branches of `#if` to be sure what each means. Change "
                               "it by hand, or raise `branch-readings` under [limits] in vpfx-lint.toml";
}

void SpellingGroups::readDirective(const Shader& shader, const glsl::Directive& directive) {
    constexpr auto testing = std::to_array<std::string_view>({"if", "elif", "ifdef", "ifndef", "undef"});
    const bool isDefine = directive.name == "define";
    const bool isParameter = isDefine && has(parametersOf(directive), word_);
    std::optional<std::size_t> parameter;
    for (const glsl::Token& word : directive.arguments) {
        const bool isDefined = isDefine && &word == directive.arguments.data();
        if (!word.is(word_))
            continue;
        if (isDefined || has(testing, directive.name)) {
            groups_[globalGroup(shader)].macroIn = &shader;
            addSpelling(globalGroup(shader), shader, word.spelling(), isDefined);
        } else if (isParameter) {
            const bool isFirst = !parameter;
            parameter = isFirst ? newGroup() : *parameter;
            groups_[*parameter].macroOfParameter = shader.prepared.text().originOf(directive.whole).place.span;
            addSpelling(*parameter, shader, word.spelling(), isFirst);
        }
    }
}

std::size_t SpellingGroups::groupOf(const Meaning& meaning) {
    const Symbol& symbol = *meaning.symbol;
    const std::size_t group = newGroup();
    groups_[group].meaning = meaning;
    if (!symbol.isDeclared() || symbol.name == "main")
        groups_[group].doubt = builtInDoubt;
    else if (symbol.kind == Symbol::Block && symbol.storage == Symbol::Uniform)
        groups_[group].doubt = "the game finds a uniform block by its name, so it cannot be renamed";
    if (!symbol.global || !symbol.isDeclared())
        return group;
    std::string parameters;
    if (symbol.kind == Symbol::Function) {
        parameters = "(";
        for (const Symbol* parameter : symbol.members)
            parameters += parameter->type.name() + ',';
    }
    join(group, globalGroup(*meaning.shader, parameters));
    return group;
}

void SpellingGroups::readSymbols(const Shader& shader, const glsl::Unit& unit) {
    std::map<const Symbol*, std::size_t> groups;
    std::map<std::uint32_t, const Symbol*> byOffset;
    for (const auto& [index, symbol] : unit.mentions) {
        if (symbol->name != word_)
            continue;
        if (!groups.contains(symbol))
            groups[symbol] = groupOf({&shader, &unit, symbol});
        const glsl::Token& token = unit.tokens[index];
        std::string& doubt = groups_[groups[symbol]].doubt;
        if (token.pasted) {
            doubt = fmt::format("a macro makes this name with `##` at {}, so it cannot be renamed. Change it by hand",
                                fileAndLine(shader.originOf(token).place));
            continue;
        }
        if (byOffset.try_emplace(token.at, symbol).first->second != symbol)
            doubt = fmt::format("the macro at {} uses this name for two different things, so it cannot be renamed. "
                                "Change it by hand",
                                fileAndLine(shader.prepared.text().originOf(token.spelling()).place));
        addSpelling(groups[symbol], shader, token.spelling(), index == symbol->token);
    }
}

/// `##` may make the name of a macro, or make another name of this one.
void SpellingGroups::doubtWhatIsPasted(const Shader& shader, const glsl::Unit& unit) {
    const std::string doubt = "a macro joins words with `##`, and this name is one of them or what they make, so it "
                              "cannot be renamed. Change it by hand";
    if (has(unit.pastedWords, word_))
        groups_[globalGroup(shader)].doubt = doubt;
    for (const glsl::Token& token : unit.tokens) {
        const std::size_t at =
            token.pasted && contains(token.text, word_) ? findWord(token.outer.span().of(unit.text), word_) : npos;
        const std::size_t begin = token.outer.begin + at;
        if (const std::optional<Place> argument =
                at == npos ? std::nullopt : shader.placeOf(Span{begin, begin + word_.size()}))
            groups_[groupAt({*argument})].doubt = doubt;
    }
}

void SpellingGroups::findStrays(const Shader& shader, const std::set<PlaceStart>& otherwiseNamed) {
    std::vector<std::string_view> wordless = text_.pack.profile.ownDirectives;
    wordless.insert(wordless.end(), {"version", "extension", "pragma", "error"});
    const std::vector<glsl::Token> tokens = glsl::tokenize(shader.unit->text);
    bool isInLayout = false;
    bool isInDirective = false;
    for (std::size_t at = 1; at < tokens.size(); ++at) {
        const glsl::Token& token = tokens[at];
        const glsl::Token& before = tokens[at - 1];
        isInLayout = before.is("layout") || (isInLayout && !token.is(")"));
        isInDirective = before.is("#") ? has(wordless, token.text) : isInDirective && !token.startsLine;
        const bool isKeyword = before.is("#") || isInDirective || (isInLayout && !before.is("="));
        const std::optional<Place> place =
            token.is(word_) && !isKeyword ? shader.placeOf(token.spelling()) : std::nullopt;
        if (place && !otherwiseNamed.contains(*place))
            strays_.push_back({&shader, *place, token.at, before.is(".")});
    }
}

bool SpellingGroups::declares(const Shader* shader, const std::function<bool(const Symbol&)>& test) const {
    return anyOf(groups_, [&](const Group& group) {
        return group.meaning && group.meaning->shader == shader && group.meaning->symbol->global &&
               test(*group.meaning->symbol);
    });
}

void SpellingGroups::joinPass(const Pass& pass) {
    const Shader* vertex = text_.shaders.of(pass.shader(Stage::Vertex));
    const Shader* fragment = text_.shaders.of(pass.shader(Stage::Fragment));
    if (declares(vertex, [](const Symbol& symbol) { return symbol.storage == Symbol::Out; }) &&
        declares(fragment, [](const Symbol& symbol) { return symbol.storage == Symbol::In; }))
        join(globalGroup(*vertex), globalGroup(*fragment));
    for (const ValueBlock& block : pass.valueBlocks())
        joinValues(pass, block);
    for (const Input& input : pass.inputs) {
        if (!input.name || input.samplerName() != word_)
            continue;
        const std::size_t group = groupAt({insideQuotes(input.name.place), true, true});
        for (const Shader* shader : {vertex, fragment})
            if (declares(shader, [](const Symbol& symbol) { return symbol.type.base == glsl::Type::Sampler; }))
                join(group, globalGroup(*shader));
    }
}

NameUse useOfValue(const ValueBlock::Value& value, std::string_view member) {
    const bool isNamed = value.name.text == member;
    return {.place = isNamed ? insideQuotes(value.name.place) : value.place,
            .declares = true,
            .isValue = true,
            .spellsIt = isNamed};
}

void SpellingGroups::joinValues(const Pass& pass, const ValueBlock& block) {
    const auto joinTo = [&](const NameUse& use, const Shader& shader, const Symbol& symbol) {
        const auto declared = shader.isGames() ? bySpot_.end() : bySpot_.find(shader.originOf(symbol).place);
        if (symbol.name == word_ && declared != bySpot_.end())
            join(groupAt(use), declared->second);
    };
    for (const ShaderReference& reference : pass.shaders)
        if (const Shader* shader = text_.shaders.of(reference); shader && shader->unit->global(block.name.text))
            joinTo({.place = insideQuotes(block.name.place), .declares = true, .isValue = true}, *shader,
                   *shader->unit->global(block.name.text));
    for (std::size_t at = 0; at < block.values.size(); ++at)
        if (const FilledMember member = memberFilledBy(text_.shaders, pass, block, at); member.symbol)
            joinTo(useOfValue(block.values[at], member.symbol->name), *member.shader, *member.symbol);
}

void SpellingGroups::joinSetting(const std::vector<const Shader*>& shaders) {
    const ShaderSetting* setting = text_.tuning.find(word_);
    if (!setting)
        return;
    for (const SettingMark& mark : setting->marks) {
        const std::size_t group = groupAt({mark.name, true});
        join(group, groupAt({setting->marks.front().name, true}));
        for (const Shader* shader : shaders) // the shader did not see one that is commented out
            if (mark.kind == ValueKind::Switch && shader->prepared.expansion.files.contains(mark.name.file)) {
                groups_[globalGroup(*shader)].macroIn = shader;
                join(group, globalGroup(*shader));
            }
    }
}

/// It goes to the one thing that it can be. If there are several, none of them can be renamed.
void SpellingGroups::place(const Stray& stray) {
    if (bySpot_.contains(stray.place))
        return;
    std::set<std::size_t> candidates;
    for (std::size_t at = 0; at < groups_.size(); ++at) {
        const Group& group = groups_[at];
        const Symbol* symbol = group.meaning && group.meaning->shader == stray.shader ? group.meaning->symbol : nullptr;
        const bool mayBeSymbol = symbol && (symbol->kind == Symbol::Member) == stray.isField &&
                                 (stray.isField || symbol->global || isInFunctionOf(*group.meaning, stray.offset));
        if (mayBeSymbol || group.macroIn == stray.shader)
            candidates.insert(rootOf(at));
    }
    const bool mayBeSwizzle =
        stray.isField && word_.size() <= 4 && allOf(word_, [](char c) { return glsl::componentOf(c) != npos; });
    if (candidates.size() == 1 && !mayBeSwizzle)
        return join(groupAt({stray.place}), *candidates.begin());
    for (const std::size_t candidate : candidates)
        groups_[candidate].doubt = fmt::format("it is not sure whether the {} at {} is this one, because that code is "
                                               "unfinished or never used. Mend or remove it, and try again",
                                               quote(word_), fileAndLine(stray.place));
}

Spellings SpellingGroups::at(const Place& place) const {
    Spellings named;
    const auto found = bySpot_.find(place);
    if (found == bySpot_.end())
        return named;
    std::multimap<int, NameUse> ranked;
    for (std::size_t at = 0; at < groups_.size(); ++at) {
        const Group& group = groups_[at];
        if (rootOf(at) != rootOf(found->second))
            continue;
        if (group.use)
            ranked.emplace(!group.use->declares ? 2 : static_cast<int>(group.isSwitchedOff), *group.use);
        if (group.meaning)
            named.meanings.push_back(*group.meaning);
        if (group.macroIn)
            named.macroIn.insert(group.macroIn);
        if (group.macroOfParameter)
            named.macroOfParameter = group.macroOfParameter;
        if (named.doubt.empty())
            named.doubt = group.doubt;
    }
    for (const auto& [rank, use] : ranked)
        named.uses.push_back(use);
    return named;
}

} // namespace vpfx::assist
