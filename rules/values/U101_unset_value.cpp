#include "rules/support/values.hpp"

namespace vpfx::rules {

namespace {

/// The components of a vector that a use of its name touches; all for anything else.
unsigned componentsAt(const glsl::Node& name) {
    if (!name.type.isPlain() || name.parent->kind != glsl::Node::Field)
        return name.parent->kind == glsl::Node::Field && name.parent->symbol
                   ? 1U << (std::ranges::find(name.parent->symbol->owner->members, name.parent->symbol) -
                            name.parent->symbol->owner->members.begin()) %
                               32
                   : ~0U;
    unsigned mask = 0;
    for (const char letter : name.parent->text)
        mask |= 1U << glsl::componentOf(letter) % 4;
    return mask;
}

/// Whether this use gives the variable a value that does not come from itself.
bool setsAfresh(const glsl::Node& use) {
    const glsl::Node& change = changeAt(use);
    if (accessOf(use) != glsl::Access::Write)
        return accessOf(use) == glsl::Access::Update && change.kind == glsl::Node::Call;
    return change.kind != glsl::Node::Assign ||
           !anyNode(change[1], [&](const glsl::Node& part) { return part.symbol == use.symbol; }) ||
           anyNode(change[1], [](const glsl::Node& part) {
               return part.kind == glsl::Node::Choice || part.kind == glsl::Node::Field || part.calls("mix") ||
                      (part.kind == glsl::Node::Call && part.symbol);
           });
}

/// The first read that nothing can have set the variable for, and whose value is used.
const glsl::Node* unsetRead(const glsl::Symbol& variable) {
    std::vector<const glsl::Node*> settings;
    std::ranges::copy_if(variable.uses, std::back_inserter(settings),
                         [](const glsl::Node* use) { return setsAfresh(*use); });
    for (const glsl::Node* read : variable.uses) {
        const auto mayPrecede = [&](const glsl::Node* setting) {
            const glsl::Node* loop = enclosingLoop(*read);
            while (loop && !loop->holds(*setting))
                loop = enclosingLoop(*loop);
            const bool repeats =
                loop && (variable.global || variable.token < loop->first || (*loop)[0].holds(*variable.node));
            return (componentsAt(*setting) & componentsAt(*read)) != 0 &&
                   (variable.global || changeAt(*setting).last < read->first || setting == read || repeats);
        };
        const bool onlyAlpha = componentsAt(*read) == 8;
        if (accessOf(*read) != glsl::Access::Write && read->parent->kind != glsl::Node::Length &&
            !anyOf(settings, mayPrecede) && !onlyAlpha && matters(*read))
            return read;
    }
    return nullptr;
}

void adviseOnUnset(Finding& finding, const Shader& shader, const glsl::Symbol& variable, const glsl::Node* read) {
    if (read && accessOf(*read) != glsl::Access::Write)
        finding.related(shader.originOf(*read).place, "first read here");
    for (const Code code : {Code::U108, Code::U110})
        if (anyOf(variable.uses,
                  [](const glsl::Node* use) { return enclosingLoop(*use) && (*enclosingLoop(*use))[1].holds(*use); }))
            finding.replaces(code, &shader);
    const std::string zero = zeroOf(variable.type);
    const glsl::Unit& unit = *shader.unit;
    const auto fixAt = [&](const glsl::Token& token, bool replaces, const std::string& title, const std::string& text) {
        if (const std::optional<Place> place = shader.placeOf(token.site.span());
            place && !token.macro && !zero.empty())
            finding.fix(title, {{replaces ? *place : pointAt(*place->file, place->span->end), text}});
    };
    if (variable.kind == glsl::Symbol::Parameter) {
        const bool isUpdated = read &&
                               !anyOf(variable.uses, [&](const glsl::Node* use) { return use->first < read->first; }) &&
                               accessOf(*read) != glsl::Access::Write;
        finding.help(
            "an `out` parameter starts empty: set it on every path, or write `inout` to start from the caller's value");
        for (std::uint32_t at = variable.token;
             isUpdated && variable.owner->name != "mainImage" && at + 4 > variable.token && at > 0; --at)
            if (unit.tokens[at].is("out"))
                return fixAt(unit.tokens[at], true, "make it `inout`", "inout");
        if (!zero.empty() && variable.owner->body())
            fixAt(unit.tokens[variable.owner->body()->first], false, "start it at zero",
                  fmt::format("{}    {} = {};", finding.origin.place.file->lineEnd(), variable.name, zero));
    } else if (variable.storage == glsl::Symbol::Out) {
        finding.help("set all of it in `main`, on every path, before it is read: `{} = {};`", variable.name,
                     zero.empty() ? "..." : zero);
        if (const glsl::Symbol* main = unit.global("main"); main && main->body() && finding.said.related.size() == 1)
            fixAt(unit.tokens[main->body()->first], false, "start it at zero",
                  fmt::format("{}    {} = {};", finding.origin.place.file->lineEnd(), variable.name, zero));
    } else {
        zero.empty() ? finding.help("set every part of it that is used, on every path")
                     : finding.help("give it a first value: `{} {} = {};`", variable.type.name(), variable.name, zero);
        if (!variable.initialiser())
            fixAt(unit.tokens[variable.token], false, "start it at zero", " = " + zero);
    }
}

void checkUnsetValue(const Facts& facts, Sink& out) {
    ValueFindings findings(facts, out);
    for (const Shader& shader : facts.shaders.used) {
        if (!shader.reflection())
            continue;
        for (const glsl::Symbol& variable : shader.unit->symbols) {
            const bool startsEmpty =
                variable.kind == glsl::Symbol::Parameter
                    ? variable.storage == glsl::Symbol::Out
                    : variable.kind == glsl::Symbol::Variable && variable.node && !variable.initialiser() &&
                          (variable.storage == glsl::Symbol::Plain || variable.storage == glsl::Symbol::Out);
            if (const glsl::Node* read = startsEmpty && variable.isDeclared() ? unsetRead(variable) : nullptr)
                if (Finding* finding = findings.add(shader, shader.originOf(variable),
                                                    describe(Fault::Unset, std::string(variable.name), {})))
                    adviseOnUnset(*finding, shader, variable, read);
        }
    }
    findings.addSightings({Fault::Unset}, [](Finding& finding, const SiteFinder::Found& found,
                                             const Sighting& sighting) {
        if (found.symbol && found.symbol->global && found.symbol->storage == glsl::Symbol::Out)
            finding.message =
                fmt::format("{} is not fully set, and {}", quote(sighting.site.name),
                            found.shader.stage == Stage::Vertex ? "the fragment shader uses it" : "the rest is used");
        found.symbol ? adviseOnUnset(finding, found.shader, *found.symbol, found.node)
                     : void(finding.help("set all of it, on every path"));
    });
}

} // namespace

Rule unsetValue() {
    return {
        .code = "U101",
        .name = "unset-value",
        .severity = Severity::Warning,
        .summary = "A value is used that was never set.",
        .inGame =
            "many GPUs start it at zero, so it may look right on this machine; others give whatever was there before",
        .explanation = "A local, a global, an `out` parameter, a varying and the output all start with no value. Plain "
                       "linting reports a read that nothing can have set. `--deep` also finds one that is set only on "
                       "some paths, or only in part. The finding is on the declaration.",
        .example = onePass({tintFile, "float warmth = 0.0;", "float warmth;"},
                           {{tintFile, "float warmth = 0.9;", "float warmth = 0.0;\n    warmth += 0.9;"}}),
        .check = checkUnsetValue};
}

} // namespace vpfx::rules
