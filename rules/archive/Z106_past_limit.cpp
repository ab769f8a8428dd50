#include "rules/support/common.hpp"

namespace vpfx::rules {

namespace {

void reportLimit(const Facts& facts, Sink& out, const std::optional<LimitHit>& hit) {
    if (!hit)
        return;
    Finding& finding = out.add(hit->place, "{}", hit->what);
    const bool compiling = hit->limit == &Limits::compileSeconds || hit->limit == &Limits::compileMegabytes;
    if (!hit->limit)
        finding.help("look for a very long expression or very deep nesting, and break it up");
    else
        finding.help("{}, or raise `{}` (now {}) under [limits] in vpfx-lint.toml",
                     compiling ? "look for a macro that multiplies itself or a huge expression" : "make it smaller",
                     specOf(hit->limit).key, facts.settings.limits.*hit->limit);
}

void checkPastLimit(const Facts& facts, Sink& out) {
    reportLimit(facts, out, facts.pack.limit);
    if (facts.pack.limit)
        return;
    reportLimit(facts, out, facts.shaders.sizeLimit);
    reportLimit(facts, out, facts.shaders.compileLimit);
    for (const auto& [file, picture] : facts.pictures())
        if (picture.tooLarge)
            reportLimit(facts, out,
                        LimitHit{&Limits::imageMegapixels,
                                 fmt::format("the textures are too large: this one is {} by {} pixels",
                                             picture.image.width, picture.image.height),
                                 file->place()});
    if (facts.rendering)
        reportLimit(facts, out, facts.rendering->limit);
}

} // namespace

Rule pastLimit() {
    return {.code = "Z106",
            .name = "past-limit",
            .severity = Severity::Error,
            .summary = "The pack is past one of vpfx-lint's limits.",
            .inGame = "not known, because checking stopped here",
            .explanation = "Limits on size, time and memory keep a hostile or runaway pack from stalling the linter. "
                           "They are far above what real packs need, and each can be raised under [limits] in "
                           "vpfx-lint.toml. What lies past a limit is not checked.",
            .example = onePass({manifestFile, R"("version": "1.0.0",)", R"("version": "1.0.0", "notes": [[[[[]]]]],)"},
                               {{"vpfx-lint.toml", "", "[limits]\njson-depth = 5\n", Step::Write}}),
            .check = checkPastLimit};
}

} // namespace vpfx::rules
