#include "cli/server/requests.hpp"
#include "core/analysis/change.hpp"
#include "core/assist/names.hpp"
#include "core/edit/pack_editor.hpp"
#include "core/edit/variant_pack.hpp"
#include "core/text/failure.hpp"

namespace vpfx::server {

namespace {

/// The config file is no part of the pack, so it is put among the files for this.
void renameInVariants(const assist::Cursor& cursor, const PackLocation& pack, std::string_view old,
                      const std::string& name, Archive& files, LocatedFix& fix) {
    const Config& config = cursor.text.config;
    const std::vector<Span> keys = keysNaming(config, old);
    if (keys.empty())
        return;
    if (!sameFile(toPath(config.configFile->name()), pack.path / configFileName))
        throw Failure("the variants in {} have this name too, and other packs may share that file. Change the name by "
                      "hand, here and there",
                      config.configFile->name());
    const Entry& configEntry = files.put(std::string(configFileName), std::string(config.configFile->text()));
    for (const Span key : keys)
        fix.edits.push_back({locate({configEntry.source.get(), key}), name});
}

} // namespace

Json Requests::prepareRename(const DocumentRequest& asked) {
    return positions_.rangeOf(asked.cursor.file, assist::Name(asked.cursor).spanToRename());
}

Json Requests::rename(const DocumentRequest& asked) {
    const assist::Name name(asked.cursor);
    const std::string wanted = asked.parameters.at("newName");
    LocatedFix fix = locateFix(assist::renamedInAllReadings(asked.cursor, holdingIn(asked.outlines), wanted));
    Archive files = asked.cursor.text.pack.archive;
    if ((name.isSetting() || name.isTarget()) && !fix.edits.empty())
        renameInVariants(asked.cursor, asked.file.pack, name.spanToRename().of(asked.cursor.file.text()), wanted, files,
                         fix);
    if (!MappedChange::of(files, std::array<const LocatedFix*, 1>{&fix}))
        throw Failure("this name cannot be changed by itself, because two of its uses overlap. Change it by hand");
    Json edit = workspaceEditOf(asked.file, files, fix);
    if (edit.is_null())
        throw Failure("this editor does not let a server rename files. Rename the file by hand, and a quick fix will "
                      "mend what names it");
    return edit;
}

Json Requests::willRenameFiles(const Json& parameters) {
    std::optional<PackFile> home;
    std::vector<Rename> moves;
    for (const Json& file : parameters.at("files")) {
        const std::optional<PackFile> from = packs_.fileOf(file.at("oldUri"));
        const std::optional<PackFile> to = packs_.fileOf(file.at("newUri"));
        if (!from || !to || from->pack.path != to->pack.path || (home && home->pack.path != from->pack.path))
            continue;
        home = from;
        moves.push_back({from->name, to->name});
    }
    if (!home)
        return {};
    const std::shared_ptr<Outlines> outlines = packs_.outline(*home);
    const PackText* text = &outlines->first();
    const LocatedFix fix =
        locateFix({"", text->pack.format().editor().followMoves(text->pack, text->config.limits, moves)});
    return fix.edits.empty() ? Json() : workspaceEditOf(*home, text->pack.archive, fix);
}

} // namespace vpfx::server
