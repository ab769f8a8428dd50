#include "core/port/shader_port.hpp"

#include "core/port/conditions.hpp"
#include "core/port/parameters.hpp"
#include "core/port/steps.hpp"

#include <fmt/format.h>

namespace vpfx::port {

PortedShader portShader(const ShaderJob& job, Notes& notes) {
    const bool isVertex = job.stage == Stage::Vertex;
    ShaderDraft draft(job, notes);
    ReadWriter reads(job, draft);
    ValueWriter values(job, reads, draft);

    std::string top = portVersion(job, draft);
    const Outputs outputs = isVertex ? Outputs() : portOutputs(job, draft);
    std::string varyings = portDeclarations(job, values, draft);
    const Meanings meanings = meaningsOf(job, values, draft);
    const std::string numberedPictures = portReads(job, meanings, reads, draft);
    const std::string macros = portForeignNames(job, meanings, values, draft);
    const NewMain main = isVertex ? newVertexMain(job, values, draft) : newFragmentMain(job, outputs, values, draft);
    const std::string fragCoord = portFragCoord(job, values.definitions + main.text, draft);
    renameOwnNames(job, main, !values.parameters.empty(), draft);

    std::string marks;
    for (const std::string& gap : isVertex ? std::vector{main.gap} : job.pass.gaps)
        marks += gap.empty() ? "" : notes.mark(gap).substr(1) + '\n';
    if (!fragCoord.empty())
        values.inputs.insert(job.varyings.onTarget);
    for (const std::string& input : values.inputs)
        if (!draft.variables.contains(input))
            varyings += fmt::format("in vec2 {};\n", input);
    if (isVertex && job.isWhole() && !job.varyings.onTarget.empty())
        varyings += fmt::format("out vec2 {};\n", job.varyings.onTarget);
    std::vector<std::string> functions = reads.functionDefinitions();
    functions.push_back(numberedPictures);
    std::erase(functions, "");
    std::vector<std::string> header{marks,
                                    values.parameters.empty() ? "" : fmt::format("#include \"{}\"\n", settingsFile),
                                    reads.samplerDeclarations() + varyings + outputs.declarations,
                                    fragCoord,
                                    join(functions, "\n"),
                                    main.globals + values.definitions + macros};
    std::erase(header, "");
    return {.file = job.source.file,
            .isWhole = job.isWhole(),
            .top = std::move(top),
            .header = join(header, job.isWhole() ? "\n" : ""),
            .body = job.isWhole() ? withoutEmptyBranches(draft.edits.result()) : draft.edits.result(),
            .footer = main.text,
            .parameters = values.parameters,
            .takesPlaceOnTarget = !fragCoord.empty()};
}

} // namespace vpfx::port
