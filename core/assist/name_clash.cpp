#include "core/assist/name_clash.hpp"

#include "core/glsl/functions.hpp"
#include "core/text/escape.hpp"
#include "core/text/failure.hpp"
#include "core/text/strings.hpp"

namespace vpfx::assist {

namespace {

/// Where a shader spells a word outside the prelude, whatever `#if` says.
struct Spelled {
    std::vector<std::size_t> asName; ///< Offsets.
    bool asField = false;
    bool asMacro = false;

    Spelled(const Shader& shader, std::string_view word) {
        const Span prelude = shader.prepared.text().spanBy(WrittenBy::Prelude);
        std::string_view before;
        for (const glsl::Token& token : glsl::tokenize(shader.unit->text)) {
            if (token.is(word) && (token.at < prelude.begin || token.at >= prelude.end)) {
                asField = asField || before == ".";
                asMacro = asMacro || before == "define";
                if (before != ".")
                    asName.push_back(token.at);
            }
            before = token.text;
        }
    }
};

bool clashes(const Meaning& meaning, const Spelled& spelled, std::string_view wanted) {
    const glsl::Symbol& symbol = *meaning.symbol;
    if (spelled.asMacro)
        return true;
    if (symbol.kind == glsl::Symbol::Member)
        return anyOf(symbol.owner->members, [&](const glsl::Symbol* sibling) { return sibling->name == wanted; });
    if (symbol.global)
        return !spelled.asName.empty();
    // A local can take a name that is used only outside its function. A macro may bring one in.
    const auto isInside = [&](std::size_t offset) { return isInFunctionOf(meaning, offset); };
    return anyOf(spelled.asName, isInside) || anyOf(meaning.unit->tokens, [&](const glsl::Token& token) {
               return token.macro && ((token.is(wanted) && isInside(token.outer.begin)) ||
                                      (token.is(symbol.name) && has(token.macro->parameters, wanted)));
           });
}

} // namespace

void requireFreeName(const PackText& text, const Spellings& named, const std::string& wanted) {
    if (!isIdentifier(wanted) || wanted.starts_with("gl_") || wanted.starts_with("GL_") || contains(wanted, "__"))
        throw Failure("{} cannot be a name in GLSL. Use letters, digits and single `_`, and start with a letter",
                      quote(wanted));
    if (glsl::isReserved(wanted) || glsl::standardFunction(wanted) || text.pack.profile.prelude.names.contains(wanted))
        throw Failure("{} is a built-in name. Choose another", quote(wanted));
    const auto refuse = [&](const std::string& file) {
        throw Failure("{} is already a name in {}. Choose another", quote(wanted), file);
    };
    std::map<const Shader*, Spelled> spellings;
    for (const Meaning& meaning : named.meanings)
        if (clashes(meaning, spellings.try_emplace(meaning.shader, *meaning.shader, wanted).first->second, wanted))
            refuse(meaning.shader->file.name());
    for (const Shader* shader : named.macroIn)
        if (const Spelled spelled(*shader, wanted); spelled.asField || !spelled.asName.empty())
            refuse(shader->file.name());
    const Source& home = *named.uses.front().place.file;
    if (named.macroOfParameter && findWord(named.macroOfParameter->of(home.text()), wanted) != npos)
        refuse(home.name());
    if (const ShaderSetting* setting = text.tuning.find(wanted);
        setting && text.tuning.find(named.uses.front().place.text()))
        refuse(setting->marks.front().name.file->name());
}

} // namespace vpfx::assist
