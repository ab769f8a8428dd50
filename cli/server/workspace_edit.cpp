#include "cli/server/requests.hpp"

namespace vpfx::server {

Json Requests::workspaceEditOf(const PackFile& near, const Archive& files, const LocatedFix& fix) {
    const bool changesFiles = fix.rename || !fix.newFiles.empty();
    if (changesFiles && !client_.changesFiles)
        return {};
    Json changes = Json::object();
    for (const LocatedEdit& edit : fix.edits)
        changes[packs_.uriOf(near, edit.where.file)].push_back(
            {{"range", positions_.rangeOf(*files.entries.at(edit.where.file).source, edit.where.span)},
             {"newText", edit.text}});
    if (!changesFiles && !client_.versionedEdits)
        return {{"changes", changes}};
    Json steps = Json::array();
    for (const NewFile& file : fix.newFiles) {
        steps.push_back({{"kind", "create"}, {"uri", packs_.uriOf(near, file.name)}});
        changes[packs_.uriOf(near, file.name)].push_back(
            {{"range", positions_.rangeOf({"", ""}, {})}, {"newText", file.text}});
    }
    // With its version, an edit is refused if the author has typed on meanwhile.
    for (const auto& change : changes.items())
        steps.push_back({{"textDocument", {{"uri", change.key()}, {"version", packs_.versionOf(change.key())}}},
                         {"edits", change.value()}});
    if (fix.rename)
        steps.push_back({{"kind", "rename"},
                         {"oldUri", packs_.uriOf(near, fix.rename->from)},
                         {"newUri", packs_.uriOf(near, fix.rename->to)}});
    return {{"documentChanges", steps}};
}

} // namespace vpfx::server
