#include "cli/commands.hpp"
#include "cli/new_pack.hpp"
#include "cli/templates.hpp"
#include "core/formats/minecraft/resource_id.hpp"
#include "core/formats/minecraft/schemas.hpp"
#include "core/formats/vpfx/schemas.hpp"
#include "core/report/schema.hpp"

namespace vpfx::cli {

namespace {

/// It takes the lines of the schemas.
constexpr std::string_view editorSettings = R"({{
  "json.schemas": [
    {},
    {}
  ],
  "files.associations": {{"*.vsh": "glsl", "*.fsh": "glsl"{}}},
  "files.encoding": "utf8"
}}
)";

std::map<std::string, std::string> editorFilesFor(std::string_view packTemplate) {
    if (packTemplate != resourcePackTemplate)
        return {{".vscode/settings.json",
                 fmt::format(editorSettings, R"({"fileMatch": ["/pack.json"], "url": "./.vscode/pack.schema.json"})",
                             R"({"fileMatch": ["/post_effect/*.json"], "url": "./.vscode/graph.schema.json"})", "")},
                {".vscode/pack.schema.json", packSchema()},
                {".vscode/graph.schema.json", graphSchema()}};
    return {{".vscode/settings.json",
             fmt::format(editorSettings, R"({"fileMatch": ["/pack.mcmeta"], "url": "./.vscode/mcmeta.schema.json"})",
                         R"({"fileMatch": ["**/post_effect/**/*.json"], "url": "./.vscode/effect.schema.json"})",
                         R"(, "*.mcmeta": "json")")},
            {".vscode/mcmeta.schema.json", minecraft::metaSchema()},
            {".vscode/effect.schema.json", minecraft::effectSchema()}};
}

} // namespace

Status initCommand(Session& session) {
    const NewPackFolder folder(toPath(session.options.path.empty() ? "." : session.options.path));
    auto files = templateFiles(session.options.packTemplate, folder);
    std::vector<std::string> kept;
    for (const auto& [name, text] : editorFilesFor(session.options.packTemplate)) {
        if (folder.holds(name))
            kept.push_back(toText(folder.path / toPath(name)));
        else
            files[name] = text;
    }
    // A resource pack that has no effect yet gets one.
    const bool keepsMeta =
        folder.holds(std::string(minecraft::metaFileName)) && files.erase(std::string(minecraft::metaFileName)) > 0;
    folder.write(files);
    if (keepsMeta)
        session.tell("kept your pack.mcmeta; the effect needs Minecraft 26.3, so its range must take in 97");
    for (const std::string& path : kept)
        session.tell(fmt::format("kept your {}; `vpfx-lint schema` prints the schemas to add to it", path));
    session.tell(fmt::format("made the pack `{}` in {}. {}, then:", folder.id, toText(folder.path),
                             firstStepWith(session.options.packTemplate)));
    tellNextSteps(session, folder.path);
    if (files.contains(std::string(configFileName)))
        session.tell(fmt::format("Its settings are in shaders/settings.glsl, and `vpfx-lint settings {}` lists them.",
                                 asTyped(folder.path)));
    return Clean;
}

} // namespace vpfx::cli
