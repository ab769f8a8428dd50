#include "rules/support/common.hpp"
#include "rules/support/includes.hpp"

namespace vpfx::rules {

namespace {

std::vector<ExampleEdit> chainOfIncludes() {
    constexpr int levels = 32;
    static const std::vector<std::pair<std::string, std::string>> files = [] {
        std::vector<std::pair<std::string, std::string>> chain;
        for (int level = 1; level <= levels; ++level)
            chain.emplace_back(fmt::format("shaders/level{}.glsl", level),
                               level < levels ? fmt::format("#include \"level{}.glsl\"\n", level + 1)
                                              : "// the last level\n");
        return chain;
    }();
    std::vector<ExampleEdit> steps{{tintFile, "in vec2 uv;", "#include \"level1.glsl\"\nin vec2 uv;"}};
    for (const auto& [name, text] : files)
        steps.push_back({name, "", text, ExampleEdit::Write});
    return steps;
}

void checkIncludeTooDeep(const Facts& facts, Sink& out) {
    checkIncludeFaults(facts, out, IncludeFault::TooDeep);
}

} // namespace

Rule includeTooDeep() {
    return {.code = "I001",
            .name = "include-too-deep",
            .severity = Severity::Error,
            .formats = onlyVpfx,
            .hasFix = HasFix::Never,
            .summary = "Includes are nested more than 32 deep.",
            .inGame = notLoaded,
            .explanation =
                "The game logs this inside S004 or S005, so it is shown by itself only when those are not selected.",
            .example = onePass({"shaders/level32.glsl", "// the last level", R"(#include "level33.glsl")"},
                               chainOfIncludes(), {"--ignore", "S005"}),
            .check = checkIncludeTooDeep};
}

} // namespace vpfx::rules
