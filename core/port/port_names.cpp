#include "core/glsl/functions.hpp"
#include "core/port/parameters.hpp"
#include "core/port/steps.hpp"
#include "core/port/words.hpp"
#include "core/text/escape.hpp"

namespace vpfx::port {

namespace {

Meaning meaningAt(const ShaderJob& job, const ValueWriter& values, const Variables& variables, std::size_t at) {
    const std::string_view name = job.shader.words[at].text;
    const bool isCall = textAt(job.shader.words, at + 1) == "(";
    // Without brackets it is the body of a macro, unless a sampler or a varying is called `texture`.
    if (readNamed(name) && (isCall || job.shader.undeclared().contains(name)))
        return Meaning::Read;
    if (job.readings.contains(name))
        return Meaning::Picture;
    if (variables.contains(name))
        return Meaning::Variable;
    if (values.find(name) && isCall == (name == "ftransform"))
        return Meaning::Value;
    const HostName* known = hostName(name);
    const bool isFunction = (known && known->kind == HostName::Function) || name == "saturate";
    return isFunction && (isCall || name.starts_with("float")) ? Meaning::Function : Meaning::None;
}

void portValueAt(std::span<const glsl::Token> words, std::size_t at, ValueWriter& values, TextEdits& edits) {
    const std::string_view name = words[at].text;
    const Value& value = *values.find(name);
    const std::string_view swizzle = textAt(words, at + 1) == "." ? textAt(words, at + 2) : "";
    const bool needsNoWidening = !swizzle.empty() && value.type == vec2Type && value.hostType.base == value.type.base &&
                                 value.hostType.rows > 2 &&
                                 allOf(swizzle, [](char letter) { return glsl::componentOf(letter) < 2; });
    const std::optional<std::string> narrow = needsNoWidening ? values.spellUnconverted(name) : std::nullopt;
    const bool takesThreeWords =
        narrow ? swizzle == "xy" || swizzle == "st" : name == "ftransform" && textAt(words, at + 2) == ")";
    edits.replace(stretchOf(words, {at, at + (takesThreeWords ? 3 : 1)}), narrow ? *narrow : values.spell(name));
}

/// Older hosts lack functions such as `round` and `inverse`, so their shaders bring their own.
bool redefinesStandard(const glsl::Symbol& symbol, const VpfxProfile& profile) {
    const glsl::StandardFunction* standard = glsl::standardFunction(symbol.name);
    return symbol.kind == glsl::Symbol::Function && symbol.isDeclared() &&
           (has(profile.takenFunctions, symbol.name) ||
            (standard && split(standard->parameters, ',').size() == symbol.members.size() &&
             allOf(symbol.members, [](const glsl::Symbol* parameter) { return !parameter->type.record; })));
}

std::set<std::string_view> clashingNames(const ShaderJob& job, bool includesSettings, const ShaderDraft& draft) {
    std::set<std::string, std::less<>> settings;
    for (const Parameter& parameter :
         includesSettings ? std::span(job.effect.parameters) : std::span<const Parameter>())
        for (const std::string& name : namesOf(parameter, job.profile))
            settings.insert(name);
    std::set<std::string_view> clashing;
    for (const glsl::Symbol& symbol : job.shader.unit().symbols)
        if (redefinesStandard(symbol, job.profile) ||
            (symbol.global && job.shader.isAuthors(&symbol) && settings.contains(symbol.name)))
            clashing.insert(symbol.name);
    std::set<std::string_view> macros;
    for (const glsl::Macro& macro : job.shader.unit().macros)
        macros.insert(macro.name.text);
    for (const std::string_view name : job.shader.ownNames()) {
        // A macro may have a keyword's name, and `sample` is a keyword only in later versions.
        const bool isTaken = job.isWhole() && !macros.contains(name)
                                 ? isTakenName(name, job.profile) && !name.starts_with("gl_")
                                 : job.profile.prelude.names.contains(name);
        if (isTaken || draft.introduced.contains(name))
            clashing.insert(name);
    }
    return clashing;
}

} // namespace

Meanings meaningsOf(const ShaderJob& job, const ValueWriter& values, const ShaderDraft& draft) {
    const std::vector<glsl::Token>& words = job.shader.words;
    Meanings meanings(words.size());
    for (std::size_t at = 0; at < words.size(); ++at)
        if (words[at].kind == glsl::Token::Word && !draft.edits.replaces(words[at].at) &&
            !job.shader.isDeclaredAt(words[at].at) && job.shader.roleOf(at).isForeign)
            meanings[at] = meaningAt(job, values, draft.variables, at);
    return meanings;
}

std::string portForeignNames(const ShaderJob& job, const Meanings& meanings, ValueWriter& values, ShaderDraft& draft) {
    std::string macros;
    for (std::size_t at = 0; at < meanings.size(); ++at) {
        const glsl::Token& word = job.shader.words[at];
        if (meanings[at] == Meaning::Variable) {
            draft.edits.replace(word.spelling(), draft.variables.find(word.text)->second);
        } else if (meanings[at] == Meaning::Value) {
            portValueAt(job.shader.words, at, values, draft.edits);
        } else if (meanings[at] == Meaning::Function && word.is("saturate")) {
            macros = "#define saturate(x) clamp(x, 0.0, 1.0)\n";
            draft.explain(word.text, "is `clamp(x, 0.0, 1.0)`");
        } else if (meanings[at] == Meaning::Function) {
            const std::string& name = *draft.introduced.emplace(hostName(word.text)->text).first;
            draft.edits.replace(word.spelling(), name);
            draft.explain(word.text, "is " + quote(name));
        }
    }
    return macros;
}

void renameOwnNames(const ShaderJob& job, const NewMain& main, bool includesSettings, ShaderDraft& draft) {
    std::map<std::string_view, std::string> newNames;
    for (const std::string_view name : clashingNames(job, includesSettings, draft))
        newNames[name] = draft.freshName(ownNameFor(name));
    if (!main.oldMain.empty())
        newNames["main"] = main.oldMain;
    for (std::size_t at = 0; at < job.shader.words.size(); ++at) {
        const glsl::Token& word = job.shader.words[at];
        const auto name = newNames.find(word.text);
        if (name == newNames.end() && !job.shader.hasTwoRoles(word.text))
            continue;
        // A word that is also the host's is edited a second time, which is an error unless both edits agree.
        const Role role = job.shader.roleOf(at);
        if (role.isOwn && (role.isForeign || !draft.edits.replaces(word.at)))
            draft.edits.replace(word.spelling(), name == newNames.end() ? std::string(word.text) : name->second);
    }
}

} // namespace vpfx::port
