#include "core/edit/small_edits.hpp"
#include "rules/support/values.hpp"

namespace vpfx::rules {

namespace {

using glsl::Definition;

/// The read of the old value from which a definition makes the new one, as in `a += b` and `a = max(a, b)`. Null where
/// the new value may owe nothing to the old.
const glsl::Node* oldValueIn(const Definition& definition) {
    if (definition.kind == Definition::Update)
        return definition.name;
    if (definition.kind != Definition::Value || !definition.name)
        return nullptr;
    const glsl::Node* old = nullptr;
    bool mayDropIt = false;
    eachNodeIn((*definition.node)[1], [&](const glsl::Node& part) {
        if (part.kind == glsl::Node::Name && part.symbol == definition.variable)
            old = &part;
        mayDropIt = mayDropIt || part.kind == glsl::Node::Choice || part.kind == glsl::Node::Field ||
                    part.calls("mix") || (part.kind == glsl::Node::Call && part.symbol);
    });
    return mayDropIt ? nullptr : old;
}

/// Those of these parts that nothing can have set before the read.
glsl::Parts neverSetFor(glsl::Dataflow& flow, const glsl::Node& read, glsl::Parts parts) {
    std::set<const glsl::Node*> seen{&read};
    for (std::vector<const glsl::Node*> pending{&read}; !pending.empty() && parts != 0;) {
        const glsl::Node& name = *pending.back();
        pending.pop_back();
        for (const glsl::Dataflow::ReachingDefinition& reach : flow.reaching(name)) {
            const Definition& definition = *reach.definition;
            if (definition.kind == Definition::Unset)
                continue;
            flow.steps.spend(1 + definition.node->last - definition.node->first);
            const glsl::Node* old = oldValueIn(definition);
            if (!old || touchedAt(*old).parts != definition.touched.parts)
                parts &= ~reach.parts;
            else if (seen.insert(old).second)
                pending.push_back(old);
        }
    }
    return parts;
}

/// The reads that can come before a variable is set, in reading order.
std::vector<glsl::Dataflow::Reader> earlyReadsOf(glsl::Dataflow& flow, const glsl::Symbol& variable) {
    const Definition* start = variable.node ? flow.definitionBy(*variable.node, variable) : nullptr;
    if (!start || start->kind != Definition::Unset)
        return {};
    std::vector<glsl::Dataflow::Reader> reads = flow.readersOf(*start);
    std::erase_if(reads, [](const auto& read) { return read.name->parent->kind == glsl::Node::Length; });
    return reads;
}

/// The first read that nothing can have set the variable for, and whose value is used.
const glsl::Node* certainlyUnsetRead(glsl::Dataflow& flow, const glsl::Symbol& variable) {
    for (const auto& [name, parts] : earlyReadsOf(flow, variable)) {
        const glsl::Node* argument = name;
        while (variableOf(*argument->parent) == name)
            argument = argument->parent;
        if (argument->parent->kind == glsl::Node::Call && accessOf(*name) == glsl::Access::Update)
            continue; // the function may set its `inout` parameter first
        if (const glsl::Parts unset = neverSetFor(flow, *name, parts); unset != 0 && matters(flow, *name, unset))
            return name;
    }
    return nullptr;
}

/// Whether a condition can stay true for as long as this variable says so. One side of `&&` can end a loop by itself.
bool hangsOn(const glsl::Node& condition, const glsl::Symbol& variable) {
    if (condition.is(glsl::Node::Binary, "&&"))
        return hangsOn(condition[0], variable) && hangsOn(condition[1], variable);
    return anyNode(condition, [&](const glsl::Node& part) { return part.symbol == &variable; });
}

/// A loop that tests a counter before anything has set it may take any number of turns, so its faults are this one's.
void standForLoops(Finding& finding, const Shader& shader, const glsl::Symbol& variable, glsl::Dataflow& flow) {
    for (const glsl::Dataflow::Reader& read : earlyReadsOf(flow, variable)) {
        const glsl::Node* loop = enclosingLoop(*read.name);
        if (!loop || !(*loop)[1].holds(*read.name))
            continue;
        finding.replaces(Code::U108, Culprit{shader, *loop}.origin().place).replaces(Code::U110, &shader);
        if (hangsOn((*loop)[1], variable))
            finding.freezesGame().inGame(mayFreezeByLoop);
    }
}

/// There a GPU often keeps the value of the turn before, and not zero.
bool isDeclaredInLoop(const glsl::Symbol& variable) {
    for (const glsl::Node* above = variable.node->parent; above; above = above->parent)
        if (above->kind == glsl::Node::Loop && (*above)[3].holds(*variable.node))
            return true;
    return false;
}

/// Where a token stands; nothing for one in a macro's body, which other code shares.
std::optional<Place> ownPlaceOf(const Shader& shader, std::uint32_t token) {
    const glsl::Token& spelled = shader.unit->tokens[token];
    return spelled.macro ? std::nullopt : shader.placeOf(spelled.site.span());
}

void startAtZeroIn(const glsl::Symbol* function, Finding& finding, const Shader& shader, const glsl::Symbol& variable) {
    const std::string zero = zeroOf(variable.type);
    if (zero.empty() || !function || !function->body())
        return;
    if (const std::optional<Place> brace = ownPlaceOf(shader, function->body()->first))
        finding
            .fix("start it at zero", {{pointAt(*brace->file, brace->span.value_or(Span{}).end),
                                       fmt::format("{}    {} = {};", brace->file->lineEnd(), variable.name, zero)}})
            .suitsAnyValues();
}

void adviseOnParameter(Finding& finding, const Shader& shader, const glsl::Symbol& parameter, const glsl::Node* read) {
    finding.help(
        "an `out` parameter starts empty: set it on every path, or write `inout` to start from the caller's value");
    // Shadertoy's entry point is given an empty colour too.
    const bool wantsCallersValue = read && read == parameter.uses.front() && parameter.owner->name != "mainImage";
    for (std::uint32_t at = parameter.token; wantsCallersValue && !contains("(,", shader.unit->tokens[at].text); --at)
        if (const std::optional<Place> place = ownPlaceOf(shader, at); place && place->text() == "out")
            finding.fix("make it `inout`", {{*place, "inout"}}, Safety::Unsafe);
    startAtZeroIn(parameter.owner, finding, shader, parameter);
}

void adviseOnVariable(Finding& finding, const Shader& shader, const glsl::Symbol& variable) {
    const std::string zero = zeroOf(variable.type);
    if (zero.empty()) {
        finding.help("set every part of it that is used, on every path");
        return;
    }
    finding.help("give it a first value: `{} {} = {};`", variable.type.name(), variable.name, zero);
    if (const std::optional<Place> name = variable.initialiser() ? std::nullopt : ownPlaceOf(shader, variable.token))
        finding
            .fix("start it at zero", {{pointAt(*name->file, name->span.value_or(Span{}).end), " = " + zero}},
                 isDeclaredInLoop(variable) ? Safety::Unsafe : Safety::Safe)
            .suitsAnyValues();
}

void adviseOnUnset(Finding& finding, const Shader& shader, const glsl::Symbol& variable, const glsl::Node* read,
                   glsl::Dataflow& flow) {
    finding.about(&shader);
    if (read)
        finding.related(shader.originOf(*read).place, "first read here");
    standForLoops(finding, shader, variable, flow);
    if (variable.kind == glsl::Symbol::Parameter)
        return adviseOnParameter(finding, shader, variable, read);
    if (variable.storage != glsl::Symbol::Out)
        return adviseOnVariable(finding, shader, variable);
    const std::string zero = zeroOf(variable.type);
    finding.help("set all of it in `main`, on every path, before it is read: `{} = {};`", variable.name,
                 zero.empty() ? "..." : zero);
    if (read)
        startAtZeroIn(shader.unit->global("main"), finding, shader, variable);
}

void adviseOnSighting(Finding& finding, const Culprit& culprit, glsl::Dataflow& flow) {
    const glsl::Symbol* variable = culprit.node.kind == glsl::Node::Variable ? culprit.node.symbol : nullptr;
    if (!variable) {
        finding.about(&culprit.shader).help("set all of it, on every path");
        return;
    }
    if (variable->global && variable->storage == glsl::Symbol::Out)
        finding.message =
            fmt::format("{} is not fully set, and {}", quote(variable->name),
                        culprit.shader.stage == Stage::Vertex ? "the fragment shader uses it" : "the rest is used");
    const std::vector<glsl::Dataflow::Reader> reads = earlyReadsOf(flow, *variable);
    adviseOnUnset(finding, culprit.shader, *variable, reads.empty() ? nullptr : reads.front().name, flow);
}

/// A quick look, which spares most shaders the dataflow. A variable that is set in code which a constant switches off
/// is left to `--deep`, since the same switch may keep it from being read.
bool mayBeReadEmpty(const glsl::Symbol& variable) {
    const bool startsEmpty = variable.storage == glsl::Symbol::Out ||
                             (variable.storage == glsl::Symbol::Plain && variable.kind == glsl::Symbol::Variable);
    const auto isRead = [](const glsl::Node* use) { return accessOf(*use) != glsl::Access::Write && canRun(*use); };
    const auto isIdleStore = [](const glsl::Node* use) {
        return accessOf(*use) != glsl::Access::Read && !canRun(*use);
    };
    return startsEmpty && variable.node && !variable.initialiser() && anyOf(variable.uses, isRead) &&
           !anyOf(variable.uses, isIdleStore);
}

void checkUnsetValue(const Facts& facts, Sink& out) {
    ValueFindings findings(facts, out);
    for (const Shader& shader : facts.shaders.used) {
        for (const glsl::Symbol& variable : shader.unit->symbols) {
            out.spend();
            const bool isSuspect = shader.reflection() && mayBeReadEmpty(variable);
            const glsl::Node* read = isSuspect ? certainlyUnsetRead(out.flowOf(shader), variable) : nullptr;
            if (!read)
                continue;
            const Culprit culprit{shader, *variable.node};
            if (Finding* finding = findings.add(culprit, describe(Fault::Unset, culprit, {})))
                adviseOnUnset(*finding, shader, variable, read, out.flowOf(shader));
        }
    }
    findings.addSeenFaults({Fault::Unset}, [&](Finding& finding, const Culprit& culprit, const SeenFault&) {
        adviseOnSighting(finding, culprit, out.flowOf(culprit.shader));
    });
}

} // namespace

Rule unsetValue() {
    return {
        .code = "U101",
        .name = "unset-value",
        .severity = Severity::Warning,
        .formats = everyFormat,
        .hasFix = HasFix::Sometimes,
        .summary = "A value is used that was never set.",
        .inGame =
            "many GPUs start it at zero, so it may look right on this machine; others give whatever was there before",
        .explanation =
            "A local, a global, an `out` parameter, a varying and the output all start with no value. "
            "The text alone shows a read that nothing can have set. `--deep` also finds one that is set only on "
            "some paths, or only in part. The finding is on the declaration. A loop whose counter is unset may not "
            "end on a real GPU, so such a pack is never zipped or sent to one.",
        .example = onePass({tintFile, "float warmth = 0.0;", "float warmth;"},
                           {{tintFile, "float warmth = 0.9;", "float warmth = 0.0;\n    warmth += 0.9;"}}),
        .check = checkUnsetValue};
}

} // namespace vpfx::rules
