#include "core/assist/cursor.hpp"

#include "core/assist/format_help.hpp"
#include "core/assist/readings.hpp"
#include "core/text/strings.hpp"

#include <fmt/format.h>

namespace vpfx::assist {

std::string sizeInWords(const Pack& pack, const Target& target) {
    const auto side = [](std::uint32_t pixels, std::string_view name) {
        return pixels > 0 ? std::to_string(pixels) : fmt::format("the screen's {}", name);
    };
    if (target.fixedSize != Size{})
        return fmt::format("of {} by {}", side(target.fixedSize.width, "width"),
                           side(target.fixedSize.height, "height"));
    return pack.profile.version.empty() ? fmt::format("at scale {:g}", target.scale) : "of the screen's size";
}

Place insideQuotes(const Place& quoted) {
    const Span span = quoted.span.value_or(Span{});
    const bool hasQuotes = span.size() >= 2 && !isWordChar(quoted.text().front());
    return {quoted.file, hasQuotes ? Span{span.begin + 1, span.end - 1} : span};
}

std::optional<Place> spellingOf(const Shader& shader, const glsl::Token& token) {
    return token.pasted ? std::nullopt : shader.placeOf(token.spelling());
}

Cursor::Cursor(const PackText& pack, const Entry& entry, std::size_t where)
    : text(pack), file(*entry.source), offset(where), wordSpan{where, where} {
    if (entry.name() == format().manifestFile || &entry == pack.pack.graphFile) {
        inGraph = format().help().wordAt(file, offset);
        wordSpan = inGraph->span;
        return;
    }
    while (wordSpan.begin > 0 && isWordChar(file.text()[wordSpan.begin - 1]))
        --wordSpan.begin;
    while (wordSpan.end < file.text().size() && isWordChar(file.text()[wordSpan.end]))
        ++wordSpan.end;
    if (!entry.name().ends_with(".json") && !entry.name().ends_with(".toml"))
        findShader(entry);
}

void Cursor::findShader(const Entry& entry) {
    const auto locate = [&](const Shader& candidate) {
        const MappedText& mapped = candidate.prepared.text();
        const std::optional<std::size_t> here = mapped.offsetOf(file, wordSpan.begin);
        const std::optional<std::size_t> before =
            here || wordSpan.begin == 0 ? std::nullopt : mapped.offsetOf(file, wordSpan.begin - 1);
        wordInShader = here.value_or(before ? *before + 1 : 0);
        return candidate.unit && (here || before);
    };
    if ((shader = findIf(text.shaders.used, locate)))
        return;
    shader = &alone_.emplace(readAlone(text, entry));
    locate(*shader);
}

const glsl::Symbol* Cursor::symbol() const {
    const glsl::Mention* mention =
        !shader || word().empty() ? nullptr : findIf(shader->unit->mentions, [&](const glsl::Mention& one) {
            return shader->unit->tokens[one.token].at == wordInShader;
        });
    if (mention || !shader || word().empty() || (wordSpan.begin > 0 && file.text()[wordSpan.begin - 1] == '.'))
        return mention ? mention->symbol : nullptr;
    // In a statement that is not finished, or a macro that is not used, it means what is in scope.
    const glsl::Symbol* innermost = nullptr;
    for (const glsl::Symbol* visible : shader->unit->visibleAt(wordInShader))
        innermost = visible->name == word() ? visible : innermost;
    return innermost;
}

const glsl::Macro* Cursor::macro() const {
    if (!shader)
        return nullptr;
    const glsl::MacroUse* use =
        findIf(shader->unit->macroUses, [&](const glsl::MacroUse& one) { return one.spelling.begin == wordInShader; });
    const glsl::Macro* found =
        use ? use->macro
            : findIf(shader->unit->macros, [&](const glsl::Macro& one) { return one.name.at == wordInShader; });
    return found && shader->isAuthors(found->name) ? found : nullptr;
}

bool Cursor::isInBraces() const {
    int open = 0;
    for (const glsl::Token& token : glsl::tokenize(file.text().substr(0, offset)))
        open += static_cast<int>(token.is("{")) - static_cast<int>(token.is("}"));
    return open > 0;
}

FilledMember Cursor::memberOfValueIn(const Pass& pass, const ValueBlock& block) const {
    for (std::size_t at = 0; at < block.values.size(); ++at)
        if (const Place& place = block.values[at].place;
            place.file == &file && place.span && place.span->begin <= offset && offset < place.span->end)
            return memberFilledBy(text.shaders, pass, block, at);
    return {};
}

std::vector<const Pass*> Cursor::passes() const {
    std::vector<const Pass*> users;
    for (const Pass& pass : text.pack.graph.passes)
        if (shader && pass.shader(shader->stage).file == &shader->file)
            users.push_back(&pass);
    return users;
}

std::vector<const Shader*> Cursor::shadersHere() const {
    std::vector<const Shader*> here;
    for (const Shader& used : text.shaders.used)
        if (used.prepared.expansion.files.contains(&file))
            here.push_back(&used);
    if (alone_)
        here.push_back(&*alone_);
    return here;
}

std::vector<const Shader*> Cursor::allShaders() const {
    std::vector<const Shader*> all;
    all.reserve(text.shaders.used.size() + 1);
    for (const Shader& used : text.shaders.used)
        all.push_back(&used);
    if (alone_)
        all.push_back(&*alone_);
    const bool isFirstTime = spare_.empty();
    std::size_t work = 0;
    for (const auto& [name, entry] : text.pack.archive.entries) {
        const auto isIt = [source = entry.source.get()](const Shader* one) {
            return one->prepared.expansion.files.contains(source);
        };
        const bool isStage = format().shaders().isShaderSource(name) && name.ends_with(extensionOf(stageOf(name)));
        if (isFirstTime && isStage && work < text.config.limits.allShaderTokens && !anyOf(all, isIt))
            work += spare_.emplace_back(readAlone(text, entry)).unit->work;
    }
    for (const Shader& spare : spare_)
        all.push_back(&spare);
    return all;
}

} // namespace vpfx::assist
