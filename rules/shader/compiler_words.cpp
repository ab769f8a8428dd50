#include "rules/shader/compiler_words.hpp"

#include "core/runtime/prelude.hpp"

namespace vpfx::rules {

namespace {

/// Names from Iris, Shadertoy and old GLSL, and what takes their place.
constexpr auto foreignNames = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"frameTimeCounter", "vpfx_Time"},
    {"iTime", "vpfx_Time"},
    {"frameTime", "vpfx_DeltaTime"},
    {"frameCounter", "vpfx_FrameIndex"},
    {"iFrame", "vpfx_FrameIndex"},
    {"viewWidth", "vpfx_ViewSize.x"},
    {"viewHeight", "vpfx_ViewSize.y"},
    {"iResolution", "vpfx_ViewSize"},
    {"fragCoord", "gl_FragCoord.xy"},
    {"cameraPosition", "vpfx_CameraPos"},
    {"rainStrength", "vpfx_RainStrength"},
    {"near", "vpfx_ZNear"},
    {"far", "vpfx_ZFar"},
    {"float2", "vec2"},
    {"float3", "vec3"},
    {"float4", "vec4"},
    {"lerp", "mix"},
    {"frac", "fract"},
    {"tex2D", "texture"},
    {"atan2", "atan"},
    {"saturate", "clamp(x, 0.0, 1.0)"},
});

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

std::string nearestDeclared(const Shader& shader, std::string_view name) {
    constexpr std::size_t mostTokens = 30'000;
    NearMiss search(name);
    for (const std::string_view common : {"float", "vec2", "vec3", "vec4", "sampler2D", "uniform", "return", "texture",
                                          "normalize", "length", "smoothstep", "clamp", "gl_FragCoord", "gl_Position"})
        search.offer(common == name ? "" : common);
    const std::vector<Token>& tokens = shader.tokens();
    for (std::size_t at = 0; at < std::min(tokens.size(), mostTokens); ++at)
        if (tokens[at].isWord() && tokens[at].text != name && isDeclaredAt(tokens, at) &&
            (shader.prepared.text().isAuthors(tokens[at].begin) || currentPrelude().names.contains(tokens[at].text)))
            search.offer(tokens[at].text);
    return search.best();
}

Finding& reportUnknownName(Sink& out, const Shader& shader, const CompileError& error) {
    const std::string& name = error.entry.token;
    Finding& finding = error.isUndeclared()
                           ? out.add(error.origin, "{} is not declared", quote(name))
                           : out.add(error.origin, "no function {} takes these arguments", quote(name));

    if (error.isUndeclared() && error.origin.place.file)
        finding.cause("undeclared " + name + " in " + error.origin.place.file->name());
    if (name == "gl_FragColor" || name == "gl_FragData")
        finding.help("declare `out vec4 result;` above `main`, and write to that");
    if (const auto* foreign = findIf(foreignNames, [&](const auto& pair) { return pair.first == name; }))
        finding.help("in a VPFX shader, use `{}`", foreign->second);
    if (error.isUndeclared() && name.ends_with(samplerSuffix) && nearestDeclared(shader, name).empty())
        finding.help("add `uniform sampler2D {};` above `main`", name);
    if (error.isUndeclared())
        return finding.helpText(
            didYouMean(nearestDeclared(shader, name), "declare it above this line, or include the file that does"));
    const std::string other = nearestDeclared(shader, name);
    return finding.help(
        "check its name{}, the number and types of its arguments, and that it is defined above this line",
        other.empty() ? "" : " (did you mean " + quote(other) + "?)");
}

/// The first token of the error's statement that is not ASCII.
const Token* foreignToken(const Shader& shader, const CompileError& error) {
    const auto tokens = std::span(shader.tokens()).subspan(error.statement.begin, error.statement.size());
    return findIf(tokens, [](const Token& token) { return static_cast<unsigned char>(token.text[0]) >= 0x80; });
}

Finding& reportForeignToken(Sink& out, const Shader& shader, const Token& token) {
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
    std::vector<Change> changes;
    const std::vector<Token>& tokens = shader.tokens();
    for (std::size_t at = error.statement.begin; at < error.statement.end && at + 1 < tokens.size(); ++at) {
        if (!has(oldNames, tokens[at].text) || tokens[at + 1].text != "(")
            continue;
        const Origin origin = shader.originOf(tokens[at]);
        changes.push_back({origin.place, replaceAll(tokens[at].text, "2D", "")});
        if (!first)
            first = &out.add(origin, "there is no function `{}` in this version of GLSL", tokens[at].text)
                         .cause("old texture calls in " + origin.place.file->name())
                         .help("write `{}`", changes.back().text);
    }
    return first ? &first->fix("write " + quote(changes.front().text), changes, Safety::Safe, Hides::OtherFaults)
                 : nullptr;
}

/// Whether the same text of the author's has already gone by once.
bool isSecondInclusion(const Shader& shader, const CompileError& error) {
    const auto before = std::span(shader.tokens()).first(tokenFrom(shader.tokens(), error.span.begin));
    const std::string_view text = error.span.of(shader.prepared.text().text());
    return error.origin.chain && anyOf(before, [&](const Token& token) {
               return text.starts_with(token.text) &&
                      shader.originOf(token).place.text().data() == error.origin.place.text().data();
           });
}

std::string_view adviceFor(const CompileError& error) {
    constexpr auto advice = std::to_array<std::pair<std::string_view, std::string_view>>({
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
        {"not supported for this version",
         "change the first line to `#version 330`, or do without this feature; later versions do not work in VPFX"},
        {"missing #endif", "close each `#if` with `#endif`"},
    });
    const auto* known = findIf(advice, [&](const auto& pair) { return error.says(pair.first); });
    return known ? known->second
                 : "correct this line; `vpfx-lint preprocess PACK SHADER` shows the exact text that is compiled";
}

} // namespace

Finding& reportCompileError(Sink& out, const Shader& shader, const CompileError& error) {
    const std::string& token = error.entry.token;
    if (const Token* foreign = foreignToken(shader, error))
        return reportForeignToken(out, shader, *foreign);
    if (error.origin.writer == Writer::Prelude)
        return out
            .add(error.origin, "the built-in code that the mod puts after this line does not compile: {}",
                 inPlainWords(error.entry.text))
            .cause("prelude of " + shader.file.name())
            .help("keep `#version` alone on the first line; `vpfx-lint preprocess PACK SHADER` shows the result");
    if (Finding* old = reportOldTextureCalls(out, shader, error))
        return *old;
    if (error.isUnknownName())
        return reportUnknownName(out, shader, error);
    if (error.missingSemicolon)
        return out.add(error.origin, "a `;` is missing after this").help("add `;` at the end of the line");
    if (error.says("entry point"))
        return out.add(error.origin, "this shader has no `main` function").help("add `void main() {{ ... }}`");
    if (error.says("outside a block") || contains(token, "outside a block"))
        return out.add(error.origin, "a uniform that is not a sampler cannot stand by itself")
            .help("nothing in the game would set it: make it a `const`, or use a built-in value such as `vpfx_Time`");
    if ((error.says("already has a body") || error.says("redefinition")) && isSecondInclusion(shader, error))
        return out.add(error.origin, "{} is defined twice, because this file is included twice", quote(token))
            .cause("included twice " + error.origin.place.file->name())
            .help("include it once, or put its contents between `#ifndef NAME`, `#define NAME` and `#endif`");
    const std::string subject = token.empty() ? "" : quote(token == "assign" ? "=" : token) + ": ";
    const std::string text = error.says("syntax error")
                                 ? lower(replaceAll(replaceAll(error.entry.text, "_", " "), "IDENTIFIER", "name"))
                                 : inPlainWords(error.entry.text);
    return out.add(error.origin, "{}{}", subject, text).helpText(std::string(adviceFor(error)));
}

} // namespace vpfx::rules
