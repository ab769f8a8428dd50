#include "cli/server/requests.hpp"
#include "core/edit/pack_editor.hpp"
#include "core/text/strings.hpp"
#include "core/text/unicode.hpp"

#include <map>

namespace vpfx::server {

namespace {

/// A comment above the line, or one more code in the comment that is there.
LocatedFix ignoring(const Source& file, const Diagnostic& found) {
    const Span line = file.lineAt(found.where.span.begin);
    const std::string_view text = line.of(file.text());
    const Span above = file.lineAt(line.begin - 1);
    const std::vector<std::string_view> codes = ignoredByComment(above.of(file.text()));
    const std::size_t at =
        codes.empty() ? line.begin
                      : static_cast<std::size_t>(codes.back().data() + codes.back().size() - file.text().data());
    return {fmt::format("ignore {} on this line", found.code),
            {{{file.name(), {}, {at, at}},
              codes.empty() ? fmt::format("{}// vpfx-lint: ignore {}{}", text.substr(0, text.find_first_not_of(" \t")),
                                          found.code, file.lineEnd())
                            : ", " + found.code}}};
}

/// An editor hides the byte order mark, and no edit can remove it.
std::string_view asInEditor(std::string_view text) {
    return text.starts_with(utf8Bom) ? text.substr(utf8Bom.size()) : text;
}

/// One edit for each file, from the first line that differs to the end.
LocatedFix editsOf(const Change& change, std::string title) {
    LocatedFix fix{std::move(title)};
    for (const auto& [name, entry] : change.before.entries) {
        const Entry* now = change.after.file(name);
        const std::string_view before = asInEditor(entry.text());
        const std::string_view after = now ? asInEditor(now->text()) : before;
        if (after == before)
            continue;
        const std::string_view same(before.begin(), std::ranges::mismatch(before, after).in1);
        const std::size_t lastBreak = same.rfind('\n');
        const std::size_t kept = lastBreak == npos ? 0 : lastBreak + 1;
        const std::size_t mark = entry.text().size() - before.size();
        fix.edits.push_back({{name, {}, {mark + kept, entry.text().size()}}, std::string(after.substr(kept))});
    }
    return fix;
}

/// Likewise, with the files that it adds, and the one that it may move.
LocatedFix wholeChangeOf(const Change& change) {
    Change unmoved(change.before);
    Archive added = change.after;
    for (const auto& [name, entry] : change.before.entries) {
        unmoved.after.put(name, std::string(change.after.file(change.newName(name))->text()));
        added.entries.erase(change.newName(name));
    }
    LocatedFix fix = editsOf(unmoved, "");
    for (const auto& [name, entry] : added.entries) {
        if (firstBadByte(entry.text()) != npos)
            throw Failure("the upgrade must copy {}, and an editor can only write text. Run `vpfx-lint --fix "
                          "--unsafe-fixes` with `--game`",
                          name);
        fix.newFiles.push_back({name, std::string(entry.text())});
    }
    if (!change.renames.empty())
        fix.rename = change.renames.front();
    return fix;
}

bool changesWhatEditorShows(const Archive& files, const LocatedFix& fix) {
    const std::optional<MappedChange> edited = MappedChange::of(files, std::array{&fix});
    return edited && (fix.rename || !fix.newFiles.empty() || !editsOf(edited->change, "").edits.empty());
}

/// A comment above `#version` would break the shader, and none makes the game run what it cannot.
bool canBeIgnored(const Diagnostic& found) {
    return found.where.region && found.where.region->begin.line > 1 && !found.stopsGame;
}

constexpr std::string_view fixAllTitle = "Apply all safe fixes in this pack";

bool hasSafeFix(const Diagnostic& found) {
    return found.fix && found.fix->safe;
}

bool doTheSame(const LocatedFix& a, const LocatedFix& b) {
    const auto isSameEdit = [](const LocatedEdit& one, const LocatedEdit& other) {
        return one.where.file == other.where.file && one.where.span == other.where.span && one.text == other.text;
    };
    return a.title == b.title && std::ranges::equal(a.edits, b.edits, isSameEdit);
}

/// In a shader that no pass has, a pass for it. In the graph, one for each such shader, and one with a new shader.
std::vector<Fix> passesToAdd(const assist::Cursor& cursor) {
    constexpr std::size_t mostOffered = 12;
    const PackText& text = cursor.text;
    const bool isInGraph = text.pack.graphFile && text.pack.graphFile->source.get() == &cursor.file;
    const PackEditor& editor = cursor.format().editor();
    std::vector<Fix> fixes;
    const auto offer = [&](std::optional<Fix> fix) {
        if (fix && fixes.size() < mostOffered)
            fixes.push_back(std::move(*fix));
    };
    if (cursor.isAlone())
        offer(editor.addPassFor(text, *cursor.shader));
    if (!isInGraph)
        return fixes;
    offer(editor.addNewPass(text));
    const std::vector<const Shader*> shaders = cursor.allShaders();
    for (const Shader* spare : std::span(shaders).subspan(text.shaders.used.size()))
        offer(editor.addPassFor(text, *spare));
    return fixes;
}

} // namespace

void Requests::tellApart(std::vector<Action>& actions) {
    std::map<std::string, std::size_t> uses;
    for (const Action& action : actions)
        ++uses[action.fix.title];
    for (Action& action : actions) {
        if (uses[action.fix.title] < 2 || action.mends.empty())
            continue;
        if (const std::optional<Region>& region = action.mends.front()->where.region)
            action.fix.title += fmt::format(" (line {}, column {})", region->begin.line, region->begin.column);
    }
}

Json Requests::actionOf(const PackFile& near, const Archive& files, const Action& action) {
    const LocatedFix& fix = action.fix;
    const Json edit = changesWhatEditorShows(files, fix) ? workspaceEditOf(near, files, fix) : Json();
    const std::string title =
        upper(fix.title.substr(0, 1)) + fix.title.substr(std::min<std::size_t>(fix.title.size(), 1));
    if (edit.is_null())
        return {};
    if (!client_.actionLiterals)
        return {{"title", title}, {"command", applyEditCommand}, {"arguments", Json::array({edit})}};
    Json literal{{"title", title}, {"kind", action.kind}, {"isPreferred", action.isPreferred}, {"edit", edit}};
    for (const Diagnostic* found : action.mends)
        literal["diagnostics"].push_back(packs_.diagnosticOf(near, files, *found));
    return literal;
}

LocatedFix Requests::allSafeFixes(const PackLocation& pack, const Analysis& analysis, const Cancel& cancel) {
    const FolderStore folder(pack.path);
    // This is often run on each save, where no file should move or appear.
    const FixOutcome outcome = checker_.planFixes(analysis.facts.pack.archive, analysis.facts.config,
                                                  {.keepsFileNames = true}, &folder, cancel);
    for (const std::string& undone : outcome.leftUndone())
        showMessage(Severity::Warning, replaceAll(undone, "run --fix", "fix all"));
    return editsOf(outcome.change, std::string(fixAllTitle));
}

Json Requests::upgradeEdit(const PackFile& near, const Cancel& cancel) {
    const AnalysisPointer analysis = packs_.analysis(near, cancel);
    const Archive& files = analysis->facts.pack.archive;
    const FixOutcome outcome = checker_.planFixes(
        files, analysis->facts.config, FixRequest::upgradeAlone(gameToUpgradeTo(*analysis)), nullptr, cancel);
    const Json edit = outcome.upgraded.empty() ? Json() : workspaceEditOf(near, files, wholeChangeOf(outcome.change));
    showMessage(Severity::Note,
                edit.is_null() ? "nothing was upgraded" : outcome.upgraded + ". Save all files to keep that");
    for (const std::string& remark : outcome.notCarried)
        showMessage(Severity::Warning, remark);
    return edit;
}

Json Requests::codeAction(const DocumentRequest& asked) {
    const auto only = asked.parameters.value("/context/only"_json_pointer, std::vector<std::string>());
    const auto isAskedFor = [&](std::string_view kind) {
        return anyOf(only, [&](const std::string& prefix) { return kind.starts_with(prefix); });
    };
    const AnalysisPointer analysis = packs_.analysis(asked.file, asked.cancel);
    const Archive files = analysis->facts.pack.archive;
    const Source& file = *files.entries.at(asked.file.name).source;
    const Json& range = asked.parameters.at("range");
    const Span lines{file.lineAt(positions_.offsetOf(file, range.at("start"))).begin,
                     file.lineAt(positions_.offsetOf(file, range.at("end"))).end};
    const auto isHere = [&](const Diagnostic& found) {
        const Location& where = found.where;
        return where.file == file.name() && where.span.begin <= lines.end && where.span.end >= lines.begin;
    };
    std::vector<Diagnostic> here;
    if (only.empty() || isAskedFor(quickFixKind))
        here = checker_.fixesToPick(analysis, isHere, asked.cancel);

    std::vector<Action> actions;
    const auto offer = [&](const LocatedFix& fix, const Diagnostic& found, bool isPreferred) {
        Action* twin = findIf(actions, [&](const Action& other) { return doTheSame(other.fix, fix); });
        (twin ? *twin : actions.emplace_back(Action{fix, quickFixKind, {}, isPreferred})).mends.push_back(&found);
    };
    for (const Diagnostic& found : here) {
        if (found.fix)
            offer(*found.fix, found, found.fix->safe);
        for (const LocatedFix& other : found.otherFixes)
            offer(other, found, false);
    }
    if (only.empty() || isAskedFor(refactorKind) || (asked.cursor.isAlone() && isAskedFor(quickFixKind)))
        for (const Fix& fix : passesToAdd(asked.cursor))
            actions.push_back(
                {locateFix(fix), asked.cursor.isAlone() && !isAskedFor(refactorKind) ? quickFixKind : refactorKind});
    for (const Diagnostic& found : here)
        if (asked.cursor.shader && canBeIgnored(found))
            offer(ignoring(file, found), found, false);
    tellApart(actions);
    if (isAskedFor(fixAllKind))
        actions.push_back({allSafeFixes(asked.file.pack, *analysis, asked.cancel), fixAllKind});

    Json list = Json::array();
    for (const Action& action : actions)
        if (Json made = actionOf(asked.file, files, action); !made.is_null())
            list.push_back(std::move(made));
    // An editor asks at each move of the cursor, so the fixer runs only once this is picked.
    const auto offerCommand = [&](const std::string& title, std::string_view name, std::string_view kind) {
        const Json command{{"title", title},
                           {"command", name},
                           {"arguments", Json::array({packs_.uriOf(asked.file, asked.file.name)})}};
        list.push_back(client_.actionLiterals ? Json{{"title", title}, {"kind", kind}, {"command", command}} : command);
    };
    if (only.empty() && client_.appliesEdits && anyOf(here, hasSafeFix))
        offerCommand(std::string(fixAllTitle), fixAllCommand, fixAllKind);
    const bool mayUpgrade = (only.empty() || isAskedFor(quickFixKind)) && client_.appliesEdits &&
                            client_.changesFiles && (!here.empty() || !asked.cursor.shader);
    if (const std::string game = mayUpgrade ? gameToUpgradeTo(*analysis) : ""; !game.empty())
        offerCommand("Upgrade this pack to Minecraft " + game, upgradeCommand, quickFixKind);
    return list;
}

} // namespace vpfx::server
