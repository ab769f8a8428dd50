#include "rules/support/values.hpp"

#include "core/render/plan.hpp"

namespace vpfx::rules {

namespace {

std::pair<const Source*, std::size_t> lineAt(const Place& place) {
    return {place.file, place.span ? place.file->lineNumber(place.span->begin) : 0};
}

} // namespace

Finding* ValueFindings::add(const Shader& shader, const Origin& origin, const std::string& message) {
    Finding*& finding = byLine_[lineAt(origin.place)];
    if (finding)
        return nullptr;
    finding = &out_.add(origin, "{}", message);
    // These two are replaced for a whole shader, and the others where they stand.
    return finding->rule->code == nameOf(Code::U101) || finding->rule->code == nameOf(Code::U108)
               ? &finding->about(&shader)
               : finding;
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
    for (const Sighting* sighting : sightings) {
        const SiteFinder::Found found = finder_.find(sighting->site, sighting->fault);
        if (Finding* fresh =
                add(found.shader, found.origin, describe(sighting->fault, sighting->site.name, sighting->operands))) {
            if (sighting->slight || (sighting->lone && sighting->fault != Fault::Endless))
                fresh->severity(Severity::Note);
            if (sighting->lone && sighting->fault != Fault::Endless)
                fresh->message += sighting->fault == Fault::Infinite ? ", at very few pixels" : ", at a lone pixel";
            advise(*fresh, found, *sighting);
        }
        Finding& finding = *byLine_.at(lineAt(found.origin.place));
        if (!finding.said.witness)
            finding.said.witness = witnessOf(facts_, *sighting);
        if (sighting->fault != Fault::Precision && sighting->fault != Fault::Overflow &&
            sighting->fault != Fault::Bounds)
            for (const Link& link : facts_.links())
                if (link.fragment == &found.shader || link.vertex == &found.shader)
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

std::string briefly(const Shader& shader, const glsl::Node& node) {
    const std::string text = shader.unit->spell(node);
    return text.size() > 40 ? "x" : printable(text);
}

std::string zeroOf(const glsl::Type& type) {
    const std::string zero = type.base == glsl::Type::Bool   ? "false"
                             : type.base == glsl::Type::Int  ? "0"
                             : type.base == glsl::Type::Uint ? "0u"
                                                             : "0.0";
    return type.base < glsl::Type::Bool || type.length != 0 ? ""
           : type.isScalar()                                ? zero
                                                            : fmt::format("{}({})", type.name(), zero);
}

} // namespace vpfx::rules
