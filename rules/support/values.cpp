#include "rules/support/values.hpp"

namespace vpfx::rules {

namespace {

std::pair<Spot, std::size_t> keyOf(const Place& place) {
    return {place, place.text().size()};
}

/// Whether it can put a NaN or an infinity in the picture, which a smoke frame would report again.
bool spoilsPixels(Fault fault) {
    return fault != Fault::Precision && fault != Fault::Overflow && fault != Fault::Bounds;
}

} // namespace

Finding* ValueFindings::add(const Culprit& culprit, const std::string& message) {
    const Origin origin = culprit.origin();
    Finding*& finding = byPlace_[keyOf(origin.place)];
    if (finding)
        return nullptr;
    finding = &out_.add(origin, "{}", message).foldOnLine();
    return finding;
}

void ValueFindings::addSightings(std::initializer_list<Fault> faults, const Advise& advise) {
    if (!facts_.exploration)
        return;
    std::vector<const Sighting*> sightings;
    for (const Sighting& sighting : facts_.exploration->sightings)
        if (has(faults, sighting.fault))
            sightings.push_back(&sighting);
    std::stable_partition(sightings.begin(), sightings.end(),
                          [](const Sighting* one) { return !one->slight && !one->lone; });
    for (const Sighting* sighting : sightings)
        if (const std::optional<Culprit> culprit = culpritOf(facts_, sighting->site, sighting->fault))
            addSighting(*culprit, *sighting, advise);
}

void ValueFindings::addSighting(const Culprit& culprit, const Sighting& sighting, const Advise& advise) {
    if (Finding* fresh = add(culprit, describe(sighting.fault, culprit, sighting.operands))) {
        const bool isRare = sighting.lone && sighting.fault != Fault::Endless;
        if (sighting.slight || isRare)
            fresh->severity(Severity::Note);
        if (isRare)
            fresh->message += sighting.fault == Fault::Infinite ? ", at very few pixels" : ", at a lone pixel";
        advise(*fresh, culprit, sighting);
    }
    Finding& finding = *byPlace_.at(keyOf(culprit.origin().place));
    if (!finding.said.witness)
        finding.said.witness = witnessOf(facts_, sighting);
    for (const Link& link : facts_.links()) {
        out_.spend();
        if (spoilsPixels(sighting.fault) && (link.fragment == &culprit.shader || link.vertex == &culprit.shader))
            finding.replaces(Code::R102, link.pass);
    }
}

Witness witnessOf(const Facts& facts, const Sighting& sighting) {
    const Pass& pass = facts.pack.passes[sighting.pass];
    return {sighting.scene,
            pass.name(),
            sighting.x,
            sighting.y,
            sighting.operands,
            sighting.lone ? 0 : sighting.share,
            passArgument(facts.pack, pass),
            sighting.site,
            pass.index};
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

std::string asOperand(const Shader& shader, const glsl::Node& node, std::string_view standIn) {
    const std::string text = briefly(shader, node, standIn);
    const bool isLoose =
        node.kind == glsl::Node::Binary || node.kind == glsl::Node::Assign || node.kind == glsl::Node::Choice;
    const bool hasBrackets = isLoose && node.first < node[0].first;
    return isLoose && !hasBrackets && !text.starts_with('<') ? "(" + text + ")" : text;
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
