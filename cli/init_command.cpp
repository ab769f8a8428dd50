#include "cli/commands.hpp"
#include "cli/templates.hpp"
#include "core/report/schema.hpp"
#include "core/text/unicode.hpp"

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

bool isTaken(const fs::path& path) {
    std::error_code ignored;
    return fs::exists(fs::symlink_status(path, ignored));
}

/// Whether the mod would pass over a pack with this in its id or name.
bool putsOffTheMod(std::string_view text) {
    return anyOf(defaultProfile().autoSkipWords, [&](std::string_view word) { return contains(lower(text), word); });
}

/// All of them or none, so that a failure does not block the next try.
void writeNewFiles(const fs::path& folder, const std::map<std::string, std::string>& files) {
    std::vector<fs::path> made;
    try {
        for (const auto& [name, text] : files) {
            std::vector<fs::path> absent;
            for (fs::path path = folder / name; !path.empty() && !isTaken(path); path = path.parent_path())
                absent.push_back(path);
            made.insert(made.end(), absent.rbegin(), absent.rend());
            writeFile(folder / name, text);
        }
    } catch (const Failure&) {
        std::error_code ignored;
        for (; !made.empty(); made.pop_back())
            fs::remove(made.back(), ignored);
        throw;
    }
}

} // namespace

Status initCommand(Session& session) {
    const Profile& profile = defaultProfile();
    const fs::path folder = toPath(session.options.path.empty() ? "." : session.options.path);
    if (isTaken(folder) && !isFolder(folder))
        throw Failure("{} is a file. Name a new folder", toText(folder));
    std::string title =
        replaceBadBytes(toText((fs::absolute(folder) / "").lexically_normal().parent_path().filename()));
    if (isBlank(title) || putsOffTheMod(title) || putsOffTheMod(asPackId(title)))
        title = "My Pack";
    std::string id = asPackId(title);
    if (has(profile.unselectableIds, id) || has(profile.idsThatBreakFallback, id))
        id = "my_" + id;

    auto files = templateFiles(session.options.packTemplate, id, title);
    for (const auto& [name, text] : files)
        if (isTaken(folder / name))
            throw Failure("{} already exists, so nothing was written. Name a new folder", toText(folder / name));

    for (const auto& [name, text] : std::map<std::string, std::string>{{"settings.json", std::string(editorSettings)},
                                                                       {"pack.schema.json", packSchema()},
                                                                       {"graph.schema.json", graphSchema()}}) {
        if (const fs::path path = folder / ".vscode" / name; isTaken(path))
            session.tell(fmt::format("kept your {}; `vpfx-lint schema` prints the schemas to add to it", toText(path)));
        else
            files[".vscode/" + name] = text;
    }
    writeNewFiles(folder, files);
    const std::string typed = contains(toText(folder), " ") ? '"' + toText(folder) + '"' : toText(folder);
    session.tell(fmt::format("made the pack `{}` in {}. Edit the files in shaders/post, then:", id, toText(folder)));
    session.tell(fmt::format("  vpfx-lint {}          check it", typed));
    session.tell(fmt::format("  vpfx-lint preview {}  see it move, in the browser", typed));
    session.tell(fmt::format("  vpfx-lint pack {}     zip it for the game", typed));
    if (files.contains(std::string(configFileName)))
        session.tell(
            fmt::format("Its settings are in shaders/settings.glsl, and `vpfx-lint settings {}` lists them.", typed));
    return Clean;
}

} // namespace vpfx::cli
