#include "core/shader/link.hpp"
#include "rules/support/common.hpp"
#include "rules/support/shaders.hpp"

namespace vpfx::rules {

namespace {

void checkType(Sink& out, const Shader& vertex, const Shader& fragment, const Wire& wire, std::string_view outcome) {
    const Varying& input = *wire.input;
    if (wire.namesake->type != input.type && input.used)
        out.add(fragment.declarationOf(input.name), "{} is `{}` here, but `{}` in the vertex shader", quote(input.name),
                input.type, wire.namesake->type)
            .cause("type of " + input.name + " from " + vertex.file.name())
            .related(vertex.declarationOf(input.name).place, "declared here")
            .inGame(outcome)
            .help("give it one type in both");
}

/// From 26.3 the game compares what lies at each location, used or not.
void checkLocatedWire(Sink& out, const Shader& vertex, const Shader& fragment, const Wire& wire) {
    const Varying& input = *wire.input;
    const Varying& output = *wire.namesake;
    const bool differsInType = input.columnType != output.columnType;
    if (input.isStruct || output.isStruct || (!differsInType && input.isFlat == output.isFlat))
        return;
    const auto describe = [&](const Varying& one) {
        return differsInType ? quote(one.type) : std::string(one.isFlat ? "`flat`" : "not `flat`");
    };
    out.add(fragment.declarationOf(input.name), "{} is {}, but the vertex shader's {} at location {} is {}",
            quote(input.name), describe(input), quote(output.name), wire.location, describe(output))
        .cause("type of " + input.name + " from " + vertex.file.name())
        .related(vertex.declarationOf(output.name).place, "declared here")
        .helpText(
            input.name == output.name
                ? "declare it alike in both"
                : "the game goes by the locations, and not by the names: give each pair the same location and type");
}

void checkKindsOfVaryings(Sink& out, const Shader& shader) {
    for (const Varying& varying :
         shader.stage == Stage::Vertex ? shader.reflection()->outputs : shader.reflection()->inputs)
        if (varying.isStruct || varying.isWide || varying.firstComponent > 0)
            out.add(shader.declarationOf(varying.name),
                    "the game refuses a varying that is a struct or a block, has 64 bits, or has a `component`")
                .cause("kind of varying " + varying.name)
                .help("pass each part as a `float` or a vector, at a location of its own");
}

/// `layout` is what an output for it would begin with.
void adviseOnUnfed(Finding& finding, const Shader& vertex, const Varying& input, std::string_view layout) {
    if (!input.used)
        finding.help("nothing reads it: delete the declaration");
    if (vertex.isGames())
        finding.help(
            "the game's vertex shader does not give it: work it out here, or write a vertex shader of your own");
    finding.help("add `{}out {} {};` to the vertex shader, and give it a value", layout, input.type, input.name);
}

void reportUnlocated(Sink& out, const Shader& vertex, const Shader& fragment, const Varying& input) {
    Finding& finding =
        out.add(fragment.declarationOf(input.name), "the vertex shader has no output at location {}, for {}",
                input.location, quote(input.name))
            .cause("no " + input.name + " from " + vertex.file.name());
    if (const Varying* namesake = findVarying(vertex.reflection()->outputs, input.name))
        finding.related(vertex.declarationOf(input.name).place, "declared here")
            .help("the game goes by the locations, and not by the names: write `layout(location = {})`",
                  namesake->location);
    else
        finding.related(vertex.place(), "the pass's vertex shader");
    adviseOnUnfed(finding, vertex, input, fmt::format("layout(location = {}) ", input.location));
}

void reportUnmatched(Sink& out, const Shader& vertex, const Shader& fragment, const Varying& input) {
    const std::vector<Varying>& outputs = vertex.reflection()->outputs;
    Finding& finding =
        out.add(fragment.declarationOf(input.name), "the vertex shader has no output called {}", quote(input.name));
    finding.cause("no " + input.name + " from " + vertex.file.name()).replaces(Code::S107, &fragment);
    const Varying* spare = findIf(outputs, [&](const Varying& one) {
        return one.type == input.type && !findVarying(fragment.reflection()->inputs, one.name);
    });
    if (spare && input.used)
        finding.related(vertex.declarationOf(spare->name).place, "it has this one")
            .help("use one name in both: did you mean {}?", quote(spare->name))
            .fix("rename it to " + quote(spare->name),
                 freshName(fragment, spare->name) == spare->name
                     ? renamed(fragment, fragment.unit->global(input.name), spare->name)
                     : std::vector<Edit>(),
                 equalIgnoringCase(spare->name, input.name) ? Safety::Safe : Safety::Unsafe);
    else
        finding.related(vertex.place(), "the pass's vertex shader");
    adviseOnUnfed(finding, vertex, input, "");
}

void checkAttributes(Sink& out, const Shader& vertex) {
    for (const Varying& attribute : vertex.reflection()->inputs)
        out.add(vertex.declarationOf(attribute.name), "the game supplies no vertex attributes, such as {}",
                quote(attribute.name))
            .cause("attributes of " + vertex.file.name())
            .help("remove it, and make the corner from `gl_VertexID`: `vec2 corner = vec2(gl_VertexID & 1, "
                  "gl_VertexID >> 1) * 2.0;`");
}

void checkStageMismatch(const Facts& facts, Sink& out) {
    const bool goesByLocation = facts.pack.profile.wiring == Wiring::ByLocation;
    const std::string_view ofOtherType = facts.pack.profile.isCompiledByDriver
                                             ? ""
                                             : "the types are not compared, and the shader reads undefined values";
    for (const Shader& shader : facts.shaders.used) {
        if (shader.reflection() && goesByLocation)
            checkKindsOfVaryings(out, shader);
        if (shader.reflection() && shader.stage == Stage::Vertex && !isResourcePack(facts)) // M113 has those
            checkAttributes(out, shader);
    }
    eachLinkedPair(facts, [&](const Link& link) {
        if (link.vertex->prepared.mayHaveMore) // S117 says so
            return;
        for (const Wire& wire : link.stages.wires)
            if (goesByLocation)
                checkLocatedWire(out, *link.vertex, *link.fragment, wire);
            else
                checkType(out, *link.vertex, *link.fragment, wire, ofOtherType);
        for (const Varying* input : link.stages.unmatched)
            (goesByLocation ? reportUnlocated : reportUnmatched)(out, *link.vertex, *link.fragment, *input);
    });
}

} // namespace

Rule stageMismatch() {
    return {.code = "S106",
            .name = "stage-mismatch",
            .severity = Severity::Error,
            .formats = vpfxAndMinecraft,
            .hasFix = HasFix::Sometimes,
            .summary = "The vertex and fragment shaders of a pass do not match.",
            .inGame = notCompiled,
            .explanation =
                "Each `in` of the fragment shader, used or not, needs an `out` of the same name and type in the vertex "
                "shader. A vertex shader gets no attributes: it works out its corner from `gl_VertexID`. From "
                "Minecraft 26.3 a resource pack's varyings are matched by location, and not by name.",
            .example = onePass(
                {tintFile, "in vec2 uv;", "in vec2 uv;\nin vec2 texCoord; // the vertex shader has no such output"}),
            .check = checkStageMismatch,
            .mishap = Mishap::NotCompiled};
}

} // namespace vpfx::rules
