#include "tests/support/resource_packs.hpp"

namespace vpfx::test {

std::string metaOf(int firstFormat, int lastFormat, std::string_view more) {
    const std::string older = firstFormat > 64 ? ""
                                               : fmt::format(R"(, "pack_format": {0}, "supported_formats": [{0}, {1}])",
                                                             firstFormat, lastFormat);
    return fmt::format(R"({{"pack": {{"description": "A look", "min_format": {}, "max_format": {}{}}}{}{}}})",
                       firstFormat, lastFormat, older, more.empty() ? "" : ", ", more);
}

Files Look::files() const {
    const std::string effect = fmt::format(R"({{"targets": {{"swap": {{}}}}, "passes": [
{{"vertex_shader": "{0}", "fragment_shader": "demo:post/look", "output": "swap",
 "inputs": [{{"sampler_name": "In", "target": "minecraft:main"}}{1}{2}], "uniforms": {{{3}}}}},
{{"vertex_shader": "{0}", "fragment_shader": "post/blit", "output": "main",
 "inputs": [{{"sampler_name": "In", "target": "swap"}}], "uniforms": {{"BlitConfig": [{{"type": "vec4", "value": [1, 1, 1, 1]}}]}}}}]}})",
                                           lastFormat > 64 ? "core/screenquad" : "post/screenquad",
                                           moreInputs.empty() ? "" : ", ", moreInputs, uniforms);
    const bool isNew = lastFormat >= 97;
    const std::string shader =
        fmt::format("#version 330\n{0}{2}\nuniform sampler2D InSampler;\n{1}in vec2 texCoord;\n{1}out vec4 fragColor;\n"
                    "void main() {{\nvec3 c = texture(InSampler, texCoord).rgb;\n{3}\nfragColor = vec4(c, 1.0);\n}}\n",
                    isNew ? "#extension GL_ARB_separate_shader_objects : require\n" : "",
                    isNew ? "layout(location = 0) " : "", declarations, statements);
    const std::string_view usualFile = firstFormat >= 97 ? effectFile : creeperFile;
    return Files()
        .put(metaFile, metaOf(firstFormat, lastFormat))
        .put(file.empty() ? usualFile : file, effect)
        .put(lookFile, shader);
}

std::string findingsOf(const Files& files, const Config& config) {
    constexpr std::array marks{"?", "!", ""};
    Words words;
    for (const Diagnostic& found : lintOf(files, config).diagnostics) {
        const std::string said = found.message + found.help + found.inGame;
        INFO(said);
        CHECK(!anyOf(std::array{"VPFX", "vpfx_", "the mod ", "pack.json"},
                     [&](std::string_view word) { return contains(said, word); }));
        words.push_back(found.code + marks.at(static_cast<std::size_t>(found.severity)) + join(found.games, ","));
    }
    return join(words, " ");
}

Config forGame(std::string version) {
    Config config;
    config.wanted.game = std::move(version);
    return config;
}

} // namespace vpfx::test
