#include "core/render/frame.hpp"
#include "rules/support/common.hpp"

namespace vpfx::rules {

namespace {

void reportLimit(const Facts& facts, Sink& out, const std::optional<LimitHit>& hit) {
    if (!hit)
        return;
    Finding& finding = out.add(hit->place, "{}", hit->what);
    const bool compiling = has(std::array{&Limits::compileSeconds, &Limits::compileMegabytes, &Limits::shaderTokens,
                                          &Limits::shaderNesting},
                               hit->limit) &&
                           hit->place.file && facts.pack.format().shaders().isShaderSource(hit->place.file->name());
    const bool crowded =
        (hit->limit == &Limits::unpackedMegabytes || hit->limit == &Limits::entries) && !facts.pack.archive.isZip();
    std::string_view advice = "make it smaller";
    if (compiling)
        advice = "look for a macro that multiplies itself or a huge expression";
    else if (crowded)
        advice = R"(name what the game does not need under `leave-out`, such as `leave-out = ["*.psd"]`)";
    if (!hit->limit)
        finding.help("look for a very long expression or very deep nesting, and break it up");
    else
        finding.help("{}, or raise `{}` (now {}) under [limits] in vpfx-lint.toml", advice, specOf(hit->limit).key,
                     facts.config.limits.*hit->limit);
}

void checkPastLimit(const Facts& facts, Sink& out) {
    reportLimit(facts, out, facts.pack.limit);
    if (facts.pack.limit)
        return;
    reportLimit(facts, out, facts.shaders.sizeLimit);
    reportLimit(facts, out, facts.shaders.compileLimit);
    reportLimit(facts, out, facts.textures.limit);
    if (facts.rendering)
        reportLimit(facts, out, facts.rendering->limit);
}

} // namespace

Rule pastLimit() {
    return {.code = "Z106",
            .name = "past-limit",
            .severity = Severity::Error,
            .formats = everyFormat,
            .hasFix = HasFix::Never,
            .summary = "The pack is past one of vpfx-lint's limits.",
            .inGame = "not known, because checking stopped here",
            .explanation = "Limits on size, time and memory keep a hostile or runaway pack from stalling the linter. "
                           "They are far above what real packs need, and each can be raised under [limits] in "
                           "vpfx-lint.toml. What lies past a limit is not checked.",
            .example = onePass({manifestFile, R"("version": "1.0.0",)", R"("version": "1.0.0", "notes": [[[[[]]]]],)"},
                               {{"vpfx-lint.toml", "", "[limits]\njson-depth = 5\n", ExampleEdit::Write}}),
            .check = checkPastLimit};
}

} // namespace vpfx::rules
