#include "core/profile/prelude.hpp"
#include "rules/port/foreign_names.hpp"
#include "rules/support/common.hpp"
#include "rules/support/shaders.hpp"

namespace vpfx::rules {

namespace {

Finding& reportCollision(Sink& out, const Shader& shader, const glsl::Token& name) {
    Finding& finding = out.add(shader.originOf(name), "`{}` is a built-in name in VPFX shaders", name.text);
    for (const CompileError& error : shader.errors)
        if (mentions(shader, error, name.text) ||
            (error.directive && error.directive->whole.begin <= name.at && name.at < error.directive->whole.end))
            finding.replaces(Code::S101, &error);
    return finding;
}

std::string ownName(const Shader& shader, std::string_view name) {
    const std::string_view stem = name.starts_with("vpfx_") ? name.substr(5) : name;
    return freshName(shader, "my" + upper(stem.substr(0, 1)) + std::string(stem.substr(1)));
}

void offerName(Finding& finding, const std::string& fresh, std::vector<Edit> edits) {
    finding.help("rename it, for example to `{}`, or use the built-in value", fresh)
        .fix(fmt::format("rename it to `{}`", fresh), std::move(edits), Safety::Unsafe, Hides::OtherFaults);
}

void checkSymbols(const Facts& facts, Sink& out, const Shader& shader) {
    std::size_t fixesLeft = facts.config.limits.guesses;
    for (const glsl::Symbol& symbol : shader.unit->symbols) {
        if (!collides(shader, symbol, facts.pack.profile))
            continue;
        Finding& finding = reportCollision(out, shader, shader.unit->tokens[symbol.token]);
        if (symbol.storage == glsl::Symbol::Uniform && !symbol.owner) {
            adviseOnStray(finding.help("delete this declaration: the mod already declares it"), facts, out, shader,
                          symbol.name);
        } else if (fixesLeft > 0) {
            --fixesLeft;
            const std::string fresh = ownName(shader, symbol.name);
            offerName(finding, fresh, renamed(shader, &symbol, fresh));
        }
        finding.help("rename it, or use the built-in value");
    }
}

void checkMacros(Sink& out, const Shader& shader) {
    for (const glsl::Macro& macro : shader.unit->macros) {
        if (!macro.replacesBuiltin || !anyOf(shader.errors, [&](const CompileError& error) {
                return error.directive && error.directive->whole == macro.whole;
            }))
            continue;
        const std::string fresh = ownName(shader, macro.name.text);
        std::vector<Edit> edits{{shader.originOf(macro.name).place, fresh}};
        for (const glsl::MacroUse& use : shader.unit->macroUses)
            if (const auto place = shader.placeOf(use.spelling); place && use.macro == &macro)
                edits.push_back({*place, fresh});
        for (const glsl::Token& word : shader.unreadWords())
            if (const auto place = shader.placeOf(word.spelling()); place && word.is(macro.name.text))
                edits.push_back({*place, fresh});
        offerName(reportCollision(out, shader, macro.name), fresh, std::move(edits));
    }
}

void checkPreludeCollision(const Facts& facts, Sink& out) {
    // The compiler may stop at the first collision, so our own reading finds them.
    for (const Shader& shader : facts.shaders.used) {
        if (shader.errors.empty() && !shader.unknownCode)
            continue;
        checkSymbols(facts, out, shader);
        checkMacros(out, shader);
    }
}

} // namespace

Rule preludeCollision() {
    return {.code = "S102",
            .name = "prelude-collision",
            .severity = Severity::Error,
            .formats = onlyVpfx,
            .hasFix = HasFix::Sometimes,
            .summary = "A declaration collides with one of the mod's built-in names.",
            .inGame = notCompiled,
            .explanation = "The mod puts its built-in values at the top of every shader, many as macros without a "
                           "prefix: `fogColor`, `fogStart`, `fogEnd`, `skyColor`, `sunAngle`, `sunPosition` and more. "
                           "Declaring one of those names fails with a message that does not say why.",
            .example = onePass({tintFile, "float hazeStart = 8.0;", "float fogStart = 8.0;"},
                               {{tintFile, "    float warmth", "    float hazeStart = 8.0;\n    float warmth"}}),
            .check = checkPreludeCollision};
}

} // namespace vpfx::rules
