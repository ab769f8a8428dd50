#include "cli/commands.hpp"
#include "cli/new_pack.hpp"
#include "cli/templates.hpp"
#include "core/formats/vpfx/schemas.hpp"
#include "core/report/schema.hpp"

namespace vpfx::cli {

namespace {

constexpr std::string_view editorSettings = R"({
  "json.schemas": [
    {"fileMatch": ["/pack.json"], "url": "./.vscode/pack.schema.json"},
    {"fileMatch": ["/post_effect/*.json"], "url": "./.vscode/graph.schema.json"}
  ],
  "files.associations": {"*.vsh": "glsl", "*.fsh": "glsl"},
  "files.encoding": "utf8"
}
)";

} // namespace

Status initCommand(Session& session) {
    const NewPackFolder folder(toPath(session.options.path.empty() ? "." : session.options.path));
    auto files = templateFiles(session.options.packTemplate, folder);
    std::vector<std::string> kept;
    for (const auto& [name, text] :
         std::map<std::string, std::string>{{".vscode/settings.json", std::string(editorSettings)},
                                            {".vscode/pack.schema.json", packSchema()},
                                            {".vscode/graph.schema.json", graphSchema()}}) {
        if (folder.holds(name))
            kept.push_back(toText(folder.path / name));
        else
            files[name] = text;
    }
    folder.write(files);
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
