#include "rules/support/values.hpp"

#include "core/scene/scene_values.hpp"

namespace vpfx::rules {

namespace {

std::pair<PlaceStart, std::size_t> keyOf(const Place& place) {
    return {place, place.text().size()};
}

/// Whether it can put a NaN or an infinity in the picture, which a smoke frame would report again.
bool spoilsPixels(Fault fault) {
    return fault != Fault::Overflow && fault != Fault::Bounds;
}

/// Whether the passes may take data from pixels that the pack's core shaders draw. Our scenes have no such marks.
bool mayReadMarks(const Facts& facts) {
    const auto picksPixels = [](const Shader& shader) {
        const auto isRead = [](const Resource& one) { return one.kind == Resource::Sampler && one.used; };
        return contains(shader.unit->text, "texelFetch") ||
               (shader.stage == Stage::Vertex && shader.reflection() && anyOf(shader.reflection()->resources, isRead));
    };
    return isResourcePack(facts) && anyOf(facts.shaders.used, picksPixels) && facts.pack.replacesCoreShaders();
}

/// Whether it steers a pass in which some pixel did not finish, and no loop is at fault by itself.
bool keepsPassFromEnding(const DeepResult& deepResult, const SeenFault& seenFault) {
    const Cost& cost = deepResult.costs.at(seenFault.pass);
    const auto isOwnLoop = [&](const SeenFault& one) {
        return one.pass == seenFault.pass && one.fault == Fault::Endless;
    };
    return (cost.isSpent || cost.isStuck) && seenFault.decides && !seenFault.slight &&
           seenFault.fault != Fault::Bounds && !anyOf(deepResult.seenFaults, isOwnLoop);
}

/// Of a SeenFault or a Flaw.
Witness witnessFor(const Facts& facts, const auto& seen, double share) {
    const Pass& pass = facts.graph.passes[seen.pass];
    const Shot* chosen = findIf(facts.config.scenes, [&](const Shot& shot) { return shot.name == seen.scene; });
    return {.scene = seen.scene,
            .pass = pass.name(),
            .x = seen.x,
            .y = seen.y,
            .operands = seen.operands,
            .share = share,
            .passArgument = passArgument(facts.pack, pass),
            .site = seen.site,
            .passIndex = pass.index,
            .sceneFlags = chosen ? chosen->flags : std::vector<std::string>{"--scene", seen.scene},
            .frame = seen.frame};
}

} // namespace

Finding* ValueFindings::add(const Culprit& culprit, const std::string& message) {
    const Origin origin = culprit.origin();
    Finding*& finding = byPlace_[keyOf(origin.place)];
    if (finding)
        return nullptr;
    finding = &out_.add(origin, "{}", message).foldOnLine();
    if (const glsl::Macro* macro = macroThatSpells(culprit))
        finding->related(culprit.shader.prepared.text().originOf(macro->whole).place, "it is written in this macro");
    return finding;
}

void ValueFindings::addSeenFaults(std::initializer_list<Fault> faults, const Advise& advise) {
    if (!facts_.deepResult)
        return;
    std::vector<const SeenFault*> seenFaults;
    for (const SeenFault& seenFault : facts_.deepResult->seenFaults)
        if (has(faults, seenFault.fault))
            seenFaults.push_back(&seenFault);
    std::stable_partition(seenFaults.begin(), seenFaults.end(),
                          [](const SeenFault* one) { return !one->slight && !one->lone; });
    for (const SeenFault* seenFault : seenFaults)
        if (const std::optional<Culprit> culprit = culpritOf(facts_, seenFault->site, seenFault->fault))
            addSeenFault(*culprit, *seenFault, advise);
}

void ValueFindings::addSeenFault(const Culprit& culprit, const SeenFault& seenFault, const Advise& advise) {
    if (culprit.shader.isGames() && (seenFault.slight || seenFault.lone))
        return;
    if (Finding* fresh = add(culprit, describe(seenFault.fault, culprit, seenFault.operands))) {
        const bool isRare = seenFault.lone && seenFault.fault != Fault::Endless;
        if (seenFault.slight || isRare)
            fresh->severity(Severity::Note);
        if (isRare)
            fresh->message += seenFault.fault == Fault::Infinite ? ", at very few pixels" : ", at a lone pixel";
        if (!seenFault.slight && !isRare && seenFault.fault != Fault::Endless && mayReadMarks(facts_))
            fresh->severity(Severity::Note).message += ", in a scene that lacks whatever the pack's core shaders draw";
        if (culprit.shader.isGames())
            fresh->help("this is in the game's own shader: give it other values under the pass's `uniforms`").message =
                "with these values, " + fresh->message;
        advise(*fresh, culprit, seenFault);
    }
    Finding& finding = *byPlace_.at(keyOf(culprit.origin().place));
    if (!finding.details.witness)
        finding.details.witness = witnessOf(facts_, seenFault);
    if (facts_.deepResult && keepsPassFromEnding(*facts_.deepResult, seenFault))
        finding.freezesGame().inGame(mayFreezeByLoop);
    for (const Link& link : facts_.links()) {
        out_.spend();
        if (spoilsPixels(seenFault.fault) && (link.fragment == &culprit.shader || link.vertex == &culprit.shader))
            finding.replaces(Code::R102, link.pass);
    }
}

Finding* ValueFindings::add(const Culprit& culprit, const Flaw& flaw, const std::string& message) {
    Finding* finding = add(culprit, message);
    if (finding)
        finding->details.witness = witnessOf(facts_, flaw);
    return finding;
}

const glsl::Macro* macroThatSpells(const Culprit& culprit) {
    const glsl::Macro* macro = culprit.shader.unit->tokens[culprit.node.token].macro;
    return macro && culprit.shader.isAuthors(macro->name) ? macro : nullptr;
}

Witness witnessOf(const Facts& facts, const SeenFault& seenFault) {
    return witnessFor(facts, seenFault, seenFault.lone ? 0 : seenFault.share);
}

Witness witnessOf(const Facts& facts, const Flaw& flaw) {
    Witness witness = witnessFor(facts, flaw, flaw.share);
    witness.spoilsPixels = flaw.kind == Flaw::LostDigits;
    return witness;
}

std::vector<const Flaw*> flawsOf(const Facts& facts, Flaw::Kind kind) {
    std::vector<const Flaw*> flaws;
    if (facts.deepResult)
        for (const Flaw& flaw : facts.deepResult->flaws)
            if (flaw.kind == kind && (kind == Flaw::NeverForgets || !culpritAt(facts, flaw.site).shader.isGames()))
                flaws.push_back(&flaw);
    return flaws;
}

void replaceFaultsSeenIn(Finding& finding, const Facts& facts, const Pass& pass) {
    finding.replaces(Code::R102, &pass);
    for (const SeenFault& seenFault :
         facts.deepResult ? std::span(facts.deepResult->seenFaults) : std::span<const SeenFault>())
        if (const std::optional<Culprit> culprit =
                seenFault.pass == pass.index ? culpritOf(facts, seenFault.site, seenFault.fault) : std::nullopt)
            finding.replaces(Code::U103, culprit->origin().place).replaces(Code::U104, culprit->origin().place);
}

Origin lastStoreOf(const Culprit& output) {
    Origin origin = output.origin();
    if (output.node.kind == glsl::Node::Variable)
        for (const glsl::Node* use : output.node.symbol->uses)
            if (accessOf(*use) != glsl::Access::Read && canRun(*use) && !use->parent->is(glsl::Node::Field, "a"))
                origin = output.shader.originOf(*use);
    return origin;
}

std::string builtinNamed(const glsl::Node& node) {
    return node.kind == glsl::Node::Name && node.symbol && !node.symbol->isDeclared()
               ? defaultProfile().fieldOf(node.text)
               : "";
}

bool usesBuiltin(const Shader& shader, const std::function<bool(const std::string&)>& isWanted) {
    return anyOf(shader.unit->symbols, [&](const glsl::Symbol& symbol) {
        return !symbol.isDeclared() && isWanted(defaultProfile().fieldOf(symbol.name)) &&
               anyOf(symbol.uses, [](const glsl::Node* use) { return canRun(*use); });
    });
}

std::string floatText(double number) {
    const std::string digits = fmt::format("{:.6g}", number);
    return allOf(digits, isDigit) ? digits + ".0" : digits;
}

std::optional<Edit> replaced(const Shader& shader, const glsl::Node& node, std::string text) {
    const std::optional<Place> place = shader.placeOf(shader.unit->spanOf(node));
    return place ? std::optional(Edit{*place, std::move(text)}) : std::nullopt;
}

std::string briefly(const Shader& shader, const glsl::Node& node, std::string_view standIn) {
    constexpr std::size_t longest = 100;
    const std::string text = shader.unit->spell(node);
    return text.size() > longest ? fmt::format("<{}>", standIn) : printable(text);
}

bool isLoose(const glsl::Node& node) {
    const bool hasOperator =
        node.kind == glsl::Node::Binary || node.kind == glsl::Node::Assign || node.kind == glsl::Node::Choice;
    return hasOperator && node.first == node[0].first; // or else it has brackets
}

std::string asOperand(const Shader& shader, const glsl::Node& node, std::string_view standIn) {
    const std::string text = briefly(shader, node, standIn);
    return isLoose(node) && !text.starts_with('<') ? "(" + text + ")" : text;
}

bool hasEffects(const glsl::Node& expression) {
    return anyNode(expression, [](const glsl::Node& node) {
        return node.kind == glsl::Node::Step || node.kind == glsl::Node::Assign ||
               (node.kind == glsl::Node::Call && node.symbol && !node.symbol->builtin);
    });
}

std::string zeroOf(const glsl::Type& type) {
    std::string zero;
    switch (type.length == 0 ? type.base : glsl::Type::Unknown) {
    case glsl::Type::Bool: zero = "false"; break;
    case glsl::Type::Int: zero = "0"; break;
    case glsl::Type::Uint: zero = "0u"; break;
    case glsl::Type::Float:
    case glsl::Type::Double: zero = "0.0"; break;
    default: return "";
    }
    return type.isScalar() ? zero : fmt::format("{}({})", type.name(), zero);
}

} // namespace vpfx::rules
