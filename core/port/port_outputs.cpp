#include "core/port/steps.hpp"
#include "core/port/words.hpp"

#include <fmt/format.h>

namespace vpfx::port {

namespace {

constexpr int mostOutputs = 16;

struct DeclaredOutput {
    std::string_view name;
    glsl::Type type;
    int number;
};

/// Each name once.
std::vector<DeclaredOutput> declaredOutputs(const ForeignShader& shader) {
    std::vector<DeclaredOutput> found;
    for (const Declaration& declaration : shader.declarations) {
        for (const Declaration::Variable& variable : declaration.variables) {
            const std::string_view name = variable.name.text;
            if (declaration.storage != Declaration::Out ||
                anyOf(found, [&](const DeclaredOutput& one) { return one.name == name; }))
                continue;
            std::optional<int> number = &variable == declaration.variables.data() ? declaration.location : std::nullopt;
            if (!number && name.starts_with("outColor"))
                number = wholeNumberIn(name.substr(8));
            found.push_back({name, shader.typeOf(variable), std::min(number.value_or(std::ssize(found)), mostOutputs)});
        }
    }
    return found;
}

/// Where a shader indexes `gl_FragData`, and how long that makes the list.
struct ListUses {
    std::vector<Span> places;
    int length = 0;
};

ListUses usesOfFragData(std::span<const glsl::Token> words) {
    ListUses uses;
    for (std::size_t at = 0; at < words.size(); ++at) {
        if (const std::optional<Bracketed> index =
                words[at].is("gl_FragData") ? bracketedAt(words, at + 1) : std::nullopt) {
            const std::optional<int> number =
                index->closing == at + 3 ? wholeNumberIn(words[at + 2].text) : std::nullopt;
            uses.length = std::max(uses.length, std::min(number.value_or(mostOutputs), mostOutputs - 1) + 1);
            uses.places.push_back(stretchOf(words, {at, index->closing + 1}));
        }
    }
    return uses;
}

void addPlainVariable(Outputs& outputs, const DeclaredOutput& output) {
    const glsl::Type& type = output.type;
    outputs.declarations += fmt::format("{} = {};\n", declarationText(type, output.name), filledWith(false, type));
    for (int at = 0; at < std::clamp(type.length, 1, mostOutputs); ++at)
        outputs.several[output.number + at] =
            converted(type.length > 0 ? fmt::format("{}[{}]", output.name, at) : std::string(output.name),
                      type.element(), vec4Type);
}

void addBuiltInList(Outputs& outputs, int length, ShaderDraft& draft) {
    const std::string list = draft.variables["gl_FragData"] = draft.freshName("fragData");
    draft.variables["gl_FragColor"] = list + "[0]";
    addPlainVariable(outputs, {list, {glsl::Type::Float, 4, 1, std::max(length, 1)}, 0});
    // `gl_FragColor` goes to every buffer.
    for (int number = 1; number < mostOutputs && length == 0; ++number)
        outputs.several[number] = list + "[0]";
}

/// A discarded pixel of a VPFX target is undefined, so the shader goes on, and black is stored.
void portDiscards(const ShaderJob& job, Outputs& outputs, ShaderDraft& draft) {
    if (!job.isWhole() || job.pass.discarded == Discarded::AsInVpfx || !job.shader.spells("discard"))
        return;
    outputs.isDiscarded = draft.freshName("isDiscarded");
    constexpr std::string_view gap = "`discard` leaves a pixel black here, where the host keeps whatever its buffer "
                                     "held. Write the colour that you want there";
    outputs.declarations += fmt::format("bool {} = false;{}\n", outputs.isDiscarded,
                                        job.pass.discarded == Discarded::Unknown ? draft.notes.mark(gap) : "");
    draft.variables["discard"] = outputs.isDiscarded + " = true";
}

} // namespace

Outputs portOutputs(const ShaderJob& job, ShaderDraft& draft) {
    const std::vector<DeclaredOutput> declared = declaredOutputs(job.shader);
    const ListUses list = usesOfFragData(job.shader.words);
    const bool usesBuiltIn = list.length > 0 || job.shader.spells("gl_FragColor");
    const bool hasSeveral = list.length > 1 || job.pass.output.number != 0 || !job.pass.output.macro.empty() ||
                            (declared.size() > 1 && job.isWhole()) ||
                            (declared.size() == 1 && declared[0].type.length != 0);
    const bool isDeclaredAnew = job.isWhole() || hasSeveral || (usesBuiltIn && declared.empty());

    for (const DeclaredOutput& output : declared)
        draft.variables.emplace(output.name, isDeclaredAnew ? freeNameFor(output.name, job.profile) : output.name);
    Outputs outputs;
    if (hasSeveral || declared.empty())
        outputs.name = draft.freshName("result");
    else
        outputs = {draft.variables.find(declared[0].name)->second, declared[0].type};
    if (isDeclaredAnew) {
        for (const Declaration& declaration : job.shader.declarations)
            if (declaration.storage == Declaration::Out)
                draft.edits.remove(declaration.whole);
        outputs.declarations = fmt::format("out {};\n", declarationText(outputs.type, outputs.name));
    }
    if (usesBuiltIn)
        draft.explain(list.length > 0 ? "gl_FragData" : "gl_FragColor",
                      fmt::format("is an `out vec4` of your own, such as `{}`", outputs.name));
    if (hasSeveral) {
        for (const DeclaredOutput& output : declared)
            addPlainVariable(outputs, {draft.variables.find(output.name)->second, output.type, output.number});
        if (usesBuiltIn)
            addBuiltInList(outputs, list.length, draft);
    } else {
        draft.variables["gl_FragColor"] = outputs.name;
        for (const Span place : list.places)
            draft.edits.replace(place, outputs.name);
    }
    portDiscards(job, outputs, draft);
    return outputs;
}

} // namespace vpfx::port
