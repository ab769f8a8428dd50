#include "core/port/plain_words.hpp"

#include "core/port/declarations.hpp"
#include "core/port/reads.hpp"
#include "core/port/text_edits.hpp"
#include "core/port/words.hpp"
#include "core/text/escape.hpp"
#include "core/text/failure.hpp"
#include "core/text/strings.hpp"

#include <fmt/format.h>
#include <set>

namespace vpfx::port {

namespace {

struct Alias {
    std::string text;
    std::vector<Span> definitions;
};

bool isPrecision(std::string_view word) {
    return word == "highp" || word == "mediump" || word == "lowp";
}

bool isQualifier(const glsl::Token& word) {
    return has(std::array{"in", "out", "varying", "attribute", "uniform", "flat"}, word.text) || isPrecision(word.text);
}

/// For `#define READ(a, b) texture2D(a, b)`, the function that it passes all its arguments to.
std::optional<std::string> forwardedRead(std::span<const glsl::Token> words) {
    const std::optional<Bracketed> parameters = bracketedAt(words, 1);
    if (!parameters || words.size() != 2 * (parameters->closing + 1))
        return std::nullopt;
    const std::span<const glsl::Token> call = words.subspan(words.size() / 2);
    const bool forwards = std::ranges::equal(words.subspan(1, parameters->closing), call.subspan(1), {},
                                             &glsl::Token::text, &glsl::Token::text);
    return forwards && readNamed(call[0].text) ? std::optional(std::string(call[0].text)) : std::nullopt;
}

/// The variables that a text declares for its host, each with where it does so.
struct DeclaredNames {
    std::set<std::string_view> samplers;
    std::map<std::string_view, std::size_t> offsets;
};

/// What a `#define` stands for, if it is no more than another spelling.
std::optional<std::string> aliasIn(const glsl::Directive& define, std::string_view text,
                                   const DeclaredNames& declared) {
    const std::span<const glsl::Token> words = define.arguments;
    const std::span<const glsl::Token> body = words.subspan(1);
    if (allOf(body, [](const glsl::Token& word) { return isPrecision(word.text); })) {
        const bool isForPrecision =
            !body.empty() || contains(words[0].text, "PREC") || words[0].text.starts_with("COMPAT_");
        return isForPrecision ? std::optional<std::string>("") : std::nullopt;
    }
    if (body[0].is("(") && body[0].at == words[0].spelling().end)
        return forwardedRead(words);
    const auto declaration = declared.offsets.find(words[0].text);
    const bool renamesVariable = declaration != declared.offsets.end() && declaration->second > words[0].at;
    const bool namesVariable = !define.conditional && (renamesVariable || declared.samplers.contains(body[0].text));
    const bool isOneName = body.size() == 1 && body[0].kind == glsl::Token::Word &&
                           (namesVariable || readNamed(body[0].text) || body[0].is("gl_FragColor"));
    if (!isOneName && !allOf(body, isQualifier))
        return std::nullopt;
    return std::string(stretchOf(body, {0, body.size()}).of(text));
}

/// Those whose definitions all agree, and that no `#if` asks about.
std::map<std::string_view, Alias> aliasesIn(const std::string& text, const Limits& limits) {
    const Declarations declarations(text, limits);
    DeclaredNames declared;
    for (const Declaration& declaration : declarations.all) {
        for (const Declaration::Variable& variable : declaration.variables) {
            declared.offsets.emplace(variable.name.text, variable.name.at);
            if (variable.isSampler())
                declared.samplers.insert(variable.name.text);
        }
    }
    std::map<std::string_view, Alias> aliases;
    std::set<std::string_view> others;
    for (const glsl::Directive& directive : directivesOf(text)) {
        if (const auto undone = aliases.find(textAt(directive.arguments, 0));
            undone != aliases.end() && directive.name == "undef") {
            undone->second.definitions.push_back(directive.whole);
            continue;
        }
        if (directive.name != "define" || directive.arguments.empty()) {
            for (const glsl::Token& word : directive.arguments)
                others.insert(word.text);
            continue;
        }
        const std::string_view name = directive.arguments[0].text;
        const std::optional<std::string> meant = aliasIn(directive, text, declared);
        Alias& alias = aliases.try_emplace(name, Alias{meant.value_or(""), {}}).first->second;
        alias.definitions.push_back(directive.whole);
        if (meant != alias.text)
            others.insert(name);
    }
    std::erase_if(aliases, [&](const auto& alias) { return others.contains(alias.first); });
    // One that stands for another alias waits for the next round.
    const std::map<std::string_view, Alias> all = aliases;
    std::erase_if(aliases, [&](const auto& alias) {
        return alias.second.text != alias.first && all.contains(alias.second.text) && !readNamed(alias.first);
    });
    return aliases;
}

std::string withoutPrecision(std::string_view text) {
    const std::vector<glsl::Token> words = glsl::tokenize(text);
    TextEdits edits(text);
    for (std::size_t at = 0; at < words.size(); ++at) {
        if (words[at].is("precision") && isPrecision(textAt(words, at + 1)) && textAt(words, at + 3) == ";")
            edits.remove(stretchOf(words, {at, at + 4}));
        else if (isPrecision(words[at].text) && !edits.replaces(words[at].at) && textAt(words, at - 1) != "define")
            edits.remove(words[at].spelling());
    }
    return edits.result();
}

} // namespace

std::string inPlainWords(std::string text, const Limits& limits) {
    constexpr int mostRounds = 16;
    for (int round = 0;; ++round) {
        const std::map<std::string_view, Alias> aliases = aliasesIn(text, limits);
        if (aliases.empty())
            break;
        if (round == mostRounds)
            throw Failure("{} is one of more than {} macros in a row that only stand for one another, which is more "
                          "than is ported. Write the real name in their place",
                          quote(aliases.begin()->first), mostRounds);
        TextEdits edits(text);
        for (const auto& [name, alias] : aliases)
            for (const Span definition : alias.definitions)
                edits.remove(definition);
        bool inDirective = false;
        for (const glsl::Token& word : glsl::tokenize(text)) {
            inDirective = word.startsLine ? word.is("#") : inDirective;
            const auto alias = aliases.find(word.text);
            // A macro's body is expanded where it is used, which may be after the alias is defined.
            if (alias == aliases.end() || edits.replaces(word.at) ||
                (word.at < alias->second.definitions[0].begin && !inDirective))
                continue;
            if (alias->second.text.empty())
                edits.remove(word.spelling());
            else
                edits.replace(word.spelling(), alias->second.text);
        }
        text = edits.result();
    }
    return withoutPrecision(text);
}

std::string withoutHostLists(std::string_view text) {
    const std::vector<glsl::Token> words = glsl::tokenize(text);
    TextEdits edits(text);
    const std::map<std::string_view, std::string_view> fogParts{{"color", "vpfx_FogColor"},
                                                                {"start", "vpfx_FogStart"},
                                                                {"end", "vpfx_FogEnd"},
                                                                {"scale", "(1.0 / (vpfx_FogEnd - vpfx_FogStart))"}};
    std::set<std::string> coordinates;
    for (std::size_t at = 0; at < words.size(); ++at) {
        const std::string_view name = words[at].text;
        if (edits.replaces(words[at].at))
            continue;
        if (const auto part = fogParts.find(textAt(words, at + 2)); name == "gl_Fog" && part != fogParts.end())
            edits.replace(stretchOf(words, {at, at + 3}), std::string(part->second));
        if (!has(std::array{"gl_TexCoord", "gl_TextureMatrix", "iChannelTime", "iChannelResolution"}, name))
            continue;
        const std::optional<Bracketed> index = bracketedAt(words, at + 1);
        if (!index)
            continue;
        const Span whole = stretchOf(words, {at, index->closing + 1});
        const std::string_view number = index->closing == at + 3 ? words[at + 2].text : "";
        const bool isKnown = number.size() == 1 && isDigit(number[0]);
        if (name == "gl_TextureMatrix" || name == "iChannelTime") {
            edits.replace(whole, std::string(name));
        } else if (name == "gl_TexCoord" && isKnown) {
            edits.replace(whole, *coordinates.insert(fmt::format("texCoord{}", number)).first);
        } else if (isKnown && number < "4") {
            edits.replace(whole, fmt::format("vec3(textureSize(iChannel{}, 0), 1.0)", number));
        }
    }
    std::string declarations;
    for (const std::string& name : coordinates)
        declarations += fmt::format("varying vec4 {};\n", name);
    return withLinesAtTop(edits.result(), declarations);
}

} // namespace vpfx::port
