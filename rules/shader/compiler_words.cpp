#include "rules/shader/compiler_words.hpp"

#include "core/edit/input_sources.hpp"
#include "core/formats/minecraft/games.hpp"
#include "core/formats/vpfx/host_names.hpp"
#include "core/glsl/functions.hpp"
#include "core/profile/prelude.hpp"
#include "rules/port/foreign_names.hpp"
#include "rules/shader/compile_fixes.hpp"
#include "rules/shader/hidden_causes.hpp"
#include "rules/support/shaders.hpp"

namespace vpfx::rules {

namespace {

/// glslang's "' temp highp 3-component vector of float'" becomes "`vec3`".
std::string inPlainWords(std::string text) {
    for (const auto& [element, prefix] : {std::pair("float", ""), {"int", "i"}, {"uint", "u"}, {"bool", "b"}})
        for (int size = 2; size <= 4; ++size)
            text = replaceAll(text, fmt::format("{}-component vector of {}", size, element),
                              fmt::format("{}vec{}", prefix, size));
    for (int size = 2; size <= 4; ++size)
        text = replaceAll(text, fmt::format("{0}X{0} matrix of float", size), fmt::format("mat{}", size));
    for (std::size_t at = text.find("'layout("); at != npos && text.find(')', at) != npos;
         at = text.find("'layout(", at))
        text.erase(at + 1, text.find(')', at) - at);
    for (const std::string_view qualifier :
         {"' temp", "' const", "' global", "' smooth", "' uniform", "' in", "' out", "' highp", "' mediump"})
        for (const std::string_view before : {"from ", "to ", "type "})
            text = replaceAll(text, fmt::format("{}{} ", before, qualifier), fmt::format("{}' ", before));
    for (const std::string_view before : {"from ", "to ", "type "})
        text = replaceAll(text, fmt::format("{}' ", before), fmt::format("{}'", before));
    return replaceAll(replaceAll(text, "can't", "cannot"), "'", "`");
}

/// Only a function can stand for a name that is called, and only a value for one that is not.
std::string nearestDeclared(const Facts& facts, const Shader& shader, const CompileError& error) {
    const std::string& name = error.entry.token;
    const bool isCalled = !error.isUndeclared();
    NearMiss search(name);
    const auto offer = [&](std::string_view candidate, bool suits) {
        search.offer(suits && candidate != name ? candidate : "");
    };
    const std::vector<const glsl::Symbol*> visible = shader.unit->visibleAt(error.span.begin);
    std::for_each(visible.rbegin(), visible.rend(), [&](const glsl::Symbol* symbol) {
        offer(symbol->name,
              symbol->kind == glsl::Symbol::Struct || (symbol->kind == glsl::Symbol::Function) == isCalled);
    });
    for (const glsl::Macro& macro : shader.unit->macros)
        offer(macro.name.text, macro.name.at < error.span.begin && (isCalled || !macro.takesArguments));
    for (const std::string_view type : {"float", "vec2", "vec3", "vec4"})
        offer(type, true);
    for (const std::string_view common : {"sampler2D", "uniform", "return", "gl_FragCoord", "gl_Position"})
        offer(common, !isCalled);
    for (const glsl::StandardFunction& function : glsl::standardFunctions())
        offer(function.name, isCalled);
    for (const auto& [builtin, kind] : facts.pack.profile.prelude.names)
        offer(builtin, (kind == Prelude::Kind::Function) == isCalled);
    return search.best();
}

/// The types of the arguments of the call at fault, if they are all known.
std::string argumentsAt(Sink& out, const Shader& shader, const CompileError& error) {
    out.spend(shader.unit->nodes.size());
    const glsl::Node* call = findIf(shader.unit->nodes, [&](const glsl::Node& node) {
        return node.kind == glsl::Node::Call && &shader.unit->tokens[node.token] == error.token;
    });
    std::vector<std::string> types;
    for (std::size_t at = 0; call && at < call->children.size(); ++at)
        types.push_back((*call)[at].type.name());
    return !call || has(types, "") ? "these arguments" : fmt::format("these arguments: `({})`", join(types, ", "));
}

/// For a name that a resource pack's shader must declare before it has it.
void adviseOnGamesName(Finding& finding, const Facts& facts, const Shader& shader, const std::string& name) {
    const Profile& game = facts.pack.profile;
    const Builtin* builtin = game.findBuiltin(name);
    if (builtin && !shader.unit->global("Globals"))
        offerGlobals(finding.help("it is in the block `Globals`: add `{}` above `main`", game.advised.globalsImport),
                     shader, game);
    else if (builtin)
        finding.help("add it to the block `Globals`, or write `{}` in place of that", game.advised.globalsImport);
    else if (const minecraft::Game* later =
                 findIf(minecraft::games(), [&](const Profile& one) { return one.findBuiltin(name) != nullptr; }))
        finding
            .help("`Globals` has it only from {} on: do without it, or let pack.mcmeta claim no older game",
                  later->version)
            .cause("later Globals");
    else if (name == "OutSize" || name == "InSize")
        finding.help("add `layout(std140) uniform SamplerInfo {{ vec2 OutSize; vec2 InSize; }};` above `main`");
    else if (name == "gl_FragColor")
        finding.help("declare `{}out vec4 fragColor;`, and set that",
                     game.assignsLocations ? "" : "layout(location = 0) ");
}

Finding& reportUnknownName(const Facts& facts, Sink& out, const Shader& shader, const CompileError& error) {
    const std::string other = nearestDeclared(facts, shader, error);
    const std::string& name = error.entry.token;
    const std::string message =
        error.isUndeclared() ? quote(name) + " is not declared"
                             : fmt::format("no function {} takes {}", quote(name), argumentsAt(out, shader, error));
    Finding& finding = out.add(error.origin, "{}", message).cause(message, Place{error.origin.place.file});
    if (hostName(name) || name.starts_with("gl_") || name == "saturate")
        adviseOnStray(finding, facts, out, shader, name);
    if (isResourcePack(facts))
        adviseOnGamesName(finding, facts, shader, name);
    // The suffix makes any two samplers look alike.
    const bool isNewSampler = error.isUndeclared() && name.ends_with(samplerSuffix) &&
                              nearest(inputNameOf(name), std::array{inputNameOf(other)}).empty();
    const bool isKnownFunction =
        shader.unit->global(name) || glsl::standardFunction(name) || facts.pack.profile.findBuiltin(name);
    if (isNewSampler)
        finding.help("add `uniform sampler2D {};` above `main`", name);
    else if (finding.details.help.empty() && (error.isUndeclared() || !isKnownFunction))
        offerMeantName(finding, shader, error, other);
    if (error.isUndeclared())
        offerSampler(finding, facts, shader, error);
    if (error.isUndeclared())
        return finding.helpText(didYouMean(other, "declare it above this line, or include the file that does"));
    if (const glsl::StandardFunction* standard = glsl::standardFunction(name); standard && !shader.unit->global(name))
        finding.help("it takes `{}({})`{}", name, standard->parameters,
                     contains(standard->parameters, "T ") ? ", where each T is the same type, `float` or a vector"
                                                          : "");
    if (const Builtin* builtin = facts.pack.profile.findBuiltin(name))
        finding.help("it is `{}`", builtin->declaration());
    return finding.help(
        "check its name{}, the number and types of its arguments, and that it is defined above this line",
        other.empty() ? "" : " (did you mean " + quote(other) + "?)");
}

Finding& reportForeignToken(Sink& out, const Shader& shader, const glsl::Token& token) {
    Origin origin = shader.originOf(token);
    if (looksLikeUtf16(origin.place.file->text()))
        return out.add(origin, "this file is saved as UTF-16").help("save it as UTF-8 without a BOM");
    if (!token.text.starts_with(utf8Bom) || !origin.place.span)
        return out
            .add(origin, "{} (U+{:04X}) is not allowed outside a comment", quote(token.text),
                 static_cast<unsigned>(codePointAt(token.text, 0).value))
            .help("retype it with a plain English keyboard; text from a web page or an input method brings look-alike "
                  "characters");
    origin.place.span->end = origin.place.span->begin + utf8Bom.size();
    return out.add(origin, "this file starts with an invisible byte order mark (BOM)")
        .help("save it as \"UTF-8\", not \"UTF-8 with BOM\"")
        .fix("remove the BOM", {{origin.place, ""}}, Safety::Safe, Hides::OtherFaults);
}

/// `texture2D` is a type in Vulkan's GLSL, so the compiler's words about such a call make no sense to an author.
Finding* reportOldTextureCalls(Sink& out, const Shader& shader, const CompileError& error) {
    constexpr auto oldNames = std::to_array<std::string_view>({"texture2D", "texture2DLod", "texture2DProj"});
    if (!error.says("cannot construct this type") && !contains(error.entry.token, "sampler/image") &&
        !has(oldNames, error.entry.token))
        return nullptr;
    Finding* first = nullptr;
    std::vector<Edit> edits;
    for (const glsl::Node& call : shader.unit->nodes) {
        if (call.token < error.statement.begin || call.token >= error.statement.end || call.kind != glsl::Node::Call ||
            call.symbol || !has(oldNames, call.text))
            continue;
        const glsl::Token& name = shader.unit->tokens[call.token];
        const std::string modern = replaceAll(call.text, "2D", "");
        if (const auto place = shader.placeOf(name.spelling()); place && !name.pasted && !shader.unit->global(modern))
            edits.push_back({*place, modern});
        if (!first)
            first = &out.add(shader.originOf(name), "there is no function `{}` in this version of GLSL", call.text)
                         .cause("old texture calls", Place{shader.originOf(name).place.file})
                         .help("write `{}`", modern);
    }
    return first && !edits.empty()
               ? &first->fix("write " + quote(edits.front().text), edits, Safety::Safe, Hides::OtherFaults)
               : first;
}

Finding& reportLooseUniform(const Facts& facts, Sink& out, const Shader& shader, const CompileError& error) {
    Finding& finding = out.add(error.origin, "a uniform that is not a sampler cannot stand by itself");
    for (const glsl::Token& word : tokensOf(shader, error))
        if (hostName(word.text))
            adviseOnStray(finding, facts, out, shader, word.text);
    return finding.help("nothing in the game would set it: make it a `const`, or use a built-in value such as `{}`",
                        facts.pack.profile.advised.builtinValue);
}

/// Whether the same text of the author's has already gone by once.
bool isSecondInclusion(const Shader& shader, const CompileError& error) {
    return error.origin.chain && anyOf(shader.unit->symbols, [&](const glsl::Symbol& symbol) {
               return symbol.isDeclared() && shader.unit->tokens[symbol.token].at < error.span.begin &&
                      shader.originOf(symbol).place == error.origin.place;
           });
}

/// The author's macro that wrote the token at which a syntax error shows, or the one before it.
const glsl::Macro* macroBehind(const Shader& shader, const CompileError& error) {
    if (!error.token || error.directive)
        return nullptr;
    const glsl::Token* before =
        error.syntax && error.token != shader.unit->tokens.data() ? error.token - 1 : error.token;
    const glsl::Macro* macro = error.token->macro;
    if (!macro && before->kind == glsl::Token::Mark)
        macro = before->macro;
    return macro && shader.isAuthors(macro->name) ? macro : nullptr;
}

std::string adviceOnBodyOf(const glsl::Macro& macro) {
    if (!macro.body.empty() && macro.body.back().is(";"))
        return "remove the `;` from the end of the `#define`";
    if (!macro.body.empty() && macro.body.front().is("="))
        return "remove the `=` from the `#define`";
    return "check the macro's text; if this is meant to be a name of its own, rename one of the two";
}

Finding& reportMacroSyntax(Sink& out, const Shader& shader, const CompileError& error, const glsl::Macro& macro) {
    const glsl::Token& use = error.token->macro ? *error.token : error.token[-1];
    return out.add(shader.originOf(use), "the macro `{}` makes a syntax error here", macro.name.text)
        .related(shader.prepared.text().originOf(macro.whole).place, "its text is put in as it stands")
        .helpText(adviceOnBodyOf(macro));
}

/// Whether the operator at fault has true or false on one side.
bool computesWithTruth(const Shader& shader, const CompileError& error) {
    return anyOf(shader.unit->nodes, [&](const glsl::Node& node) {
        return node.illTyped &&
               &shader.unit->tokens[node.kind == glsl::Node::Variable ? node[0].first - 1 : node.token] ==
                   error.token &&
               node.text != "&&" && node.text != "||" &&
               (node.kind == glsl::Node::Binary
                    ? node[0].type.base == glsl::Type::Bool || node[1].type.base == glsl::Type::Bool
                    : !node.children.empty() && node.children.back()->type.base == glsl::Type::Bool);
    });
}

/// The rest of what glslang can refuse for the version comes with 400 or later.
bool comesWithVersion330(const Shader& shader, const CompileError& error) {
    const glsl::Directive* version =
        findIf(shader.unit->directives, [](const glsl::Directive& one) { return one.name == "version"; });
    const bool isOlder = !version || glsl::versionNumber(*version) < 330;
    return isOlder && anyOf(std::array{"location", "index", "block"},
                            [&](std::string_view feature) { return contains(error.entry.token, feature); });
}

std::string_view helpFor(const CompileError& error) {
    constexpr auto helps = std::to_array<std::pair<std::string_view, std::string_view>>({
        {"syntax error", "look just before this for a missing or spare `;`, `,` or bracket, a misspelt type, or a "
                         "keyword used as a name"},
        {"cannot convert",
         "make the types agree, with a constructor such as `vec4(colour, 1.0)` or a swizzle such as `.rgb`"},
        {"no operation '%'", "`%` is for whole numbers: write `mod(a, b)`"},
        {"Reserved word", "GLSL keeps this word for itself: choose another name"},
        {"End of input in comment", "close the `/*` below this with `*/`"},
        {"No function definition", "write the function's body, or include the file that has it"},
        {"Recursion", "a GLSL function cannot call itself: use a loop"},
        {"does not return a value", "end the function with a `return`"},
        {"boolean expression expected", "compare the value with something, as in `x > 0.0`"},
        {"extension not supported", "remove this line, and do without the extension"},
        {"wrong operand type",
         "make both sides the same size, with a swizzle such as `.rgb` or a constructor such as `vec3(x)`"},
        {"l-value required",
         "constants, inputs and built-in values cannot be changed: copy it into a variable of your own"},
        {"redefinition", "rename one of the two, or remove the first type word to assign to the existing variable"},
        {"already has a body", "rename or remove one of the two functions"},
        {"swizzle", "use only components that this value has"},
        {"not enough data", "give the constructor one value for each component"},
        {"too many arguments", "give the constructor one value for each component"},
        {"no longer supported", "write `in` and `out` in place of `attribute` and `varying`"},
        {"not supported for this version", "do without this feature: it needs a later version of GLSL than VPFX has"},
        {"required extension not requested",
         "add `#extension NAME : enable` under `#version`, or do without this feature"},
        {"missing #endif", "close each `#if` with `#endif`"},
    });
    const auto* known = findIf(helps, [&](const auto& pair) { return error.says(pair.first); });
    return known ? known->second
                 : "correct this line; `vpfx-lint preprocess PACK SHADER` shows the exact text that is compiled";
}

} // namespace

Finding& reportCompileError(const Facts& facts, Sink& out, const Shader& shader, const CompileError& error) {
    const std::string& token = error.entry.token;
    if (const glsl::Token* foreign =
            findIf(tokensOf(shader, error), [](const glsl::Token& one) { return one.kind == glsl::Token::Foreign; }))
        return reportForeignToken(out, shader, *foreign);
    if (error.origin.writer == WrittenBy::Prelude)
        return out
            .add(error.origin, "the built-in code that the mod puts after this line does not compile: {}",
                 inPlainWords(error.entry.text))
            .cause("prelude of " + shader.file.name())
            .help("keep `#version` alone on the first line; `vpfx-lint preprocess PACK SHADER` shows the result");
    if (Finding* old = reportOldTextureCalls(out, shader, error))
        return *old;
    if (Finding* known = reportHiddenCause(out, shader, error))
        return *known;
    if (error.isUnknownName())
        return reportUnknownName(facts, out, shader, error);
    const glsl::Macro* macro = macroBehind(shader, error);
    if (macro && error.isSyntax(glsl::SyntaxError::Unexpected))
        return reportMacroSyntax(out, shader, error, *macro);
    if (error.isSyntax(glsl::SyntaxError::MissingSemicolon)) {
        Finding& finding = out.add(error.origin, "a `;` is missing after this").help("add `;` at the end of the line");
        offerSemicolon(finding, shader, *error.syntax);
        return finding;
    }
    if (error.says("entry point"))
        return out.add(error.origin, "this shader has no `main` function").help("add `void main() {{ ... }}`");
    if (error.says("outside a block") || contains(token, "outside a block"))
        return reportLooseUniform(facts, out, shader, error);
    if ((error.says("already has a body") || error.says("redefinition")) && isSecondInclusion(shader, error))
        return out.add(error.origin, "{} is defined twice, because this file is included twice", quote(token))
            .cause("included twice " + error.origin.place.file->name())
            .help("include it once, or put its contents between `#ifndef NAME`, `#define NAME` and `#endif`");
    const std::string subject = token.empty() ? "" : quote(token == "assign" ? "=" : token) + ": ";
    const std::string text = error.says("syntax error")
                                 ? lower(replaceAll(replaceAll(error.entry.text, "_", " "), "IDENTIFIER", "name"))
                                 : inPlainWords(error.entry.text);
    Finding& finding = out.add(error.origin, "{}{}", subject, text);
    if (macro)
        finding.related(shader.prepared.text().originOf(macro->whole).place, "it comes from this macro");
    for (const glsl::Token& word : tokensOf(shader, error))
        if (word.is("varying") || word.is("attribute"))
            adviseOnStray(finding, facts, out, shader, word.text);
        else if (const HostName* type = word.text.starts_with("float") ? hostName(word.text) : nullptr)
            finding.help("write `{}` in place of `{}`", type->text, type->name);
    if (error.says("wrong operand type") && token == ":")
        finding.help("give both sides of `:` the same type, with a swizzle such as `.rgb` or a constructor such as "
                     "`vec3(x)`");
    if (error.says("cannot convert") && text.ends_with("to `bool`"))
        finding.help("a number is not true or false: compare it with something, as in `x != 0`");
    if (error.says("cannot convert") && text.ends_with("from `float` to `int`"))
        finding.help("write `int(x)`, which drops the fraction, or make the variable a `float`");
    if (computesWithTruth(shader, error))
        finding.help("true or false is not a number: write `float(x)`, or choose with `x ? a : b`");
    if (error.says("not supported for this version") && comesWithVersion330(shader, error))
        finding.help("change the first line to `#version 330`, or do without this feature");
    if (token == "line continuation" && isResourcePack(facts))
        finding.help(
            "put the macro on one line, or add `#extension GL_ARB_shading_language_420pack : enable` under `#version`");
    if (error.says("not supported for this version") && isResourcePack(facts))
        finding.help("do without this feature: it needs a later version of GLSL, which not every player's driver has");
    return finding.helpText(std::string(helpFor(error)));
}

} // namespace vpfx::rules
