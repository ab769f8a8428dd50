#include "rules/list.hpp"
#include "rules/support/common.hpp"

namespace vpfx::rules {

namespace {

void checkUnknownIgnoredCode(const Facts& facts, Sink& out) {
    std::set<std::string_view> included;
    for (const Shader& shader : facts.shaders.used)
        for (const Source* file : shader.prepared.expansion.files)
            included.insert(file->name());
    for (const std::string_view name : included) {
        const Entry& entry = *facts.pack.archive.file(name);
        const std::string_view text = entry.text();
        for (std::size_t at = text.find("vpfx-lint:"); at != npos; at = text.find("vpfx-lint:", nextLine(text, at))) {
            for (const std::string_view code : ignoredByComment(entry.source->lineAt(at).of(text))) {
                const auto begin = static_cast<std::size_t>(code.data() - text.data());
                if (const std::string problem = builtinRules().problemWith(code); !problem.empty())
                    out.add(Place{entry.source.get(), Span{begin, begin + code.size()}}, "{}", problem)
                        .help("correct the code, or remove the comment");
            }
        }
    }
}

} // namespace

Rule unknownIgnoredCode() {
    return {.code = "S118",
            .name = "unknown-ignored-code",
            .severity = Severity::Error,
            .formats = everyFormat,
            .hasFix = HasFix::Never,
            .summary = "An ignore comment names a code that does not exist.",
            .inGame = stillWorks,
            .explanation = "`// vpfx-lint: ignore S107` hides that finding on the next line. A mistyped code would "
                           "hide nothing, so it is reported like one in a config file.",
            .example = onePass({tintFile, "// vpfx-lint: ignore S107", "// vpfx-lint: ignore S1O7"},
                               {{tintFile, "in vec2 uv;", "// vpfx-lint: ignore S107\nin vec2 uv;"}}),
            .check = checkUnknownIgnoredCode};
}

} // namespace vpfx::rules
