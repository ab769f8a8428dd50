#include "rules/support/values.hpp"

namespace vpfx::rules {

namespace {

void checkNotRun(const Facts& facts, Sink& out) {
    SiteFinder finder(facts);
    const auto report = [&](const std::vector<Unsupported>& list) {
        for (const auto& [site] : list)
            if (site.name.empty())
                out.add(finder.lineOf({site.shader}), "with its calls written out, this shader is too large for the "
                                                      "built-in device, so the pack was not run")
                    .help("raise `program-size` under [limits] in vpfx-lint.toml");
            else
                out.add(finder.lineOf(site), "the built-in device does not have {}, so the pack was not run", site.name)
                    .help("keep to GLSL 330 without extensions, or check the pack on a GPU with `--smoke --scene all`");
    };
    if (facts.rendering)
        report(facts.rendering->unsupported);
    if (!facts.exploration)
        return;
    report(facts.exploration->unsupported);
    if (!facts.exploration->unfinished.empty())
        out.add(Place{}, "--deep did not finish: {}", facts.exploration->unfinished)
            .help("raise `deep-megasteps` under [limits] in vpfx-lint.toml, or lighten the pack");
}

} // namespace

Rule notRun() {
    return {
        .code = "U112",
        .name = "not-run",
        .severity = Severity::Note,
        .summary = "The built-in device could not run all of the pack.",
        .inGame = "the pack may work, but its values were not checked",
        .explanation =
            "The built-in device covers GLSL 140 to 330. It lacks most of what extensions add, such as "
            "`textureGather`, bit fields and doubles, and it stops at the limits `program-size` and `deep-megasteps`.",
        .example = onePass({tintFile, "texture(InSampler, uv)", "textureGather(InSampler, uv)"},
                           {{tintFile, "#version 150", "#version 150\n#extension GL_ARB_texture_gather : enable"}},
                           {"--deep"}),
        .check = checkNotRun};
}

} // namespace vpfx::rules
