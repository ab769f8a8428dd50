#include "core/edit/spare_samplers.hpp"

#include "core/text/strings.hpp"

#include <fmt/format.h>

namespace vpfx {

namespace {

/// One declaration in the author's text, which several shaders may include.
using DeclarationKey = std::pair<const Source*, std::size_t>;

/// A sampler of one shader of one pass.
struct DeclaredSampler {
    const Shader* shader;
    const glsl::Symbol* symbol;
    const Input* input;
    bool isSwitchedOff;
    std::optional<Place> declaration; ///< Nothing if a macro has a part in it.
};

std::vector<DeclaredSampler> samplersOf(const Link& link) {
    std::vector<DeclaredSampler> samplers;
    for (const Binding& binding : link.bindings) {
        const glsl::Unit& unit = *binding.shader->unit;
        const glsl::Symbol* symbol =
            binding.source == Binding::FromInput ? unit.global(binding.resource->name) : nullptr;
        const glsl::Node* statement = symbol && symbol->node ? symbol->node->parent : nullptr;
        if (binding.source == Binding::FromInput)
            samplers.push_back({binding.shader, symbol, binding.input, link.switchedOffInputs.contains(binding.input),
                                statement ? binding.shader->placeOf(unit.spanOf(*statement)) : std::nullopt});
    }
    return samplers;
}

/// What a sampler's name can stand for without its declaration: empty if it needs no meaning, and nothing if none will
/// do.
std::optional<std::string> standInFor(const DeclaredSampler& sampler, const std::vector<DeclaredSampler>& ofPass) {
    if (!sampler.isSwitchedOff || !sampler.declaration)
        return std::nullopt;
    if (sampler.symbol->uses.empty())
        return "";
    const DeclaredSampler* other = findIf(ofPass, [&](const DeclaredSampler& one) {
        return one.shader == sampler.shader && one.symbol && !one.isSwitchedOff &&
               one.symbol->token < sampler.symbol->uses.front()->token;
    });
    return other ? std::optional(std::string(other->symbol->name)) : std::nullopt;
}

struct SharedDeclaration {
    DeclaredSampler example;
    /// For each of its names. It is nothing unless all the shaders that have the declaration agree.
    std::map<std::string_view, std::optional<std::string>> standIns{};
};

DeclarationKey keyOf(const Place& place) {
    return {place.file, place.span.value_or(Span{}).begin};
}

/// Nothing if all its samplers stay.
std::optional<Edit> editOf(const SharedDeclaration& shared) {
    const Place place = shared.example.declaration.value_or(Place());
    const glsl::Node& statement = *shared.example.symbol->node->parent;
    std::vector<std::string_view> staying;
    std::vector<std::string> lines;
    for (const glsl::Node* variable : statement.children) {
        const auto standIn = shared.standIns.find(variable->symbol->name);
        if (standIn == shared.standIns.end() || !standIn->second)
            staying.push_back(variable->symbol->name);
        else if (const std::string other = standIn->second.value_or(""); !other.empty())
            lines.push_back(fmt::format("#define {} {} // only code that never runs reads it", standIn->first, other));
    }
    if (staying.size() == statement.children.size())
        return std::nullopt;
    if (!staying.empty())
        lines.insert(lines.begin(), fmt::format("uniform sampler2D {};", join(staying, ", ")));
    const Source& file = *place.file;
    const Span span = place.span.value_or(Span{});
    const Span wholeLines{file.lineAt(span.begin).begin, nextLine(file.text(), span.end)};
    const std::string_view rest = trim(Span{span.end, wholeLines.end}.of(file.text()));
    const bool isAlone =
        trim(Span{wholeLines.begin, span.begin}.of(file.text())).empty() && (rest.empty() || rest.starts_with("//"));
    std::string text(isAlone ? "" : file.lineEnd());
    for (const std::string& line : lines)
        text.append(line).append(file.lineEnd());
    return Edit{{&file, isAlone ? wholeLines : span}, text};
}

} // namespace

std::vector<Edit> editsToLeaveOut(const Facts& facts) {
    SpareParts parts;
    std::vector<DeclaredSampler> switchedOff;
    std::map<DeclarationKey, SharedDeclaration> declarations;
    for (const Link& link : facts.links()) {
        if (link.isSwitchedOff) {
            parts.passes.insert(link.pass);
            continue;
        }
        parts.inputs.insert(link.switchedOffInputs.begin(), link.switchedOffInputs.end());
        const std::vector<DeclaredSampler> samplers = samplersOf(link);
        for (const DeclaredSampler& sampler : samplers) {
            if (sampler.isSwitchedOff)
                switchedOff.push_back(sampler);
            if (!sampler.declaration)
                continue;
            SharedDeclaration& shared =
                declarations.try_emplace(keyOf(*sampler.declaration), SharedDeclaration{sampler}).first->second;
            const std::optional<std::string> standIn = standInFor(sampler, samplers);
            if (const auto [known, isNew] = shared.standIns.try_emplace(sampler.symbol->name, standIn);
                known->second != standIn)
                known->second.reset();
        }
    }
    for (const DeclaredSampler& sampler : switchedOff) {
        if (!sampler.declaration || !declarations.at(keyOf(*sampler.declaration)).standIns.at(sampler.symbol->name)) {
            parts.inputs.erase(sampler.input);
            parts.sources.insert(sampler.input);
        }
    }
    std::vector<Edit> edits = facts.pack.format().editor().takeOut(facts.pack, parts);
    for (const auto& [key, shared] : declarations)
        if (std::optional<Edit> edit = editOf(shared))
            edits.push_back(std::move(*edit));
    return edits;
}

} // namespace vpfx
