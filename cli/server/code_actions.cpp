#include "cli/server/requests.hpp"
#include "core/analysis/fixer.hpp"
#include "core/analysis/trial.hpp"
#include "core/text/strings.hpp"
#include "core/text/unicode.hpp"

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

/// Fixing all is often run on each save, where no file should move or appear.
bool onlyEditsText(const LocatedFix& fix) {
    return !fix.rename && fix.newFiles.empty();
}

bool changesWhatEditorShows(const Archive& files, const LocatedFix& fix) {
    const std::optional<Edited> edited = Edited::of(files, std::array{&fix});
    return edited && (!onlyEditsText(fix) || !editsOf(edited->change, "").edits.empty());
}

/// A comment above `#version` would break the shader, and none makes the game run what it cannot.
bool canBeIgnored(const Diagnostic& found) {
    return found.where.region && found.where.region->begin.line > 1 && !found.stopsGame;
}

} // namespace

Json Requests::workspaceEditOf(const PackFile& near, const Archive& files, const LocatedFix& fix) {
    Json changes = Json::object();
    for (const LocatedEdit& edit : fix.edits)
        changes[packs_.uriOf(near, edit.where.file)].push_back(
            {{"range", positions_.rangeOf(*files.entries.at(edit.where.file).source, edit.where.span)},
             {"newText", edit.text}});
    if (!fix.rename && fix.newFiles.empty())
        return {{"changes", changes}};
    if (!canChangeFiles_)
        return {};
    Json steps = Json::array();
    for (const NewFile& file : fix.newFiles) {
        steps.push_back({{"kind", "create"}, {"uri", packs_.uriOf(near, file.name)}});
        changes[packs_.uriOf(near, file.name)].push_back(
            {{"range", positions_.rangeOf({"", ""}, {})}, {"newText", file.text}});
    }
    for (const auto& change : changes.items())
        steps.push_back({{"textDocument", {{"uri", change.key()}, {"version", nullptr}}}, {"edits", change.value()}});
    if (fix.rename)
        steps.push_back({{"kind", "rename"},
                         {"oldUri", packs_.uriOf(near, fix.rename->from)},
                         {"newUri", packs_.uriOf(near, fix.rename->to)}});
    return {{"documentChanges", steps}};
}

Json Requests::codeAction(const Asked& asked) {
    const AnalysisPointer analysis = packs_.analysis(asked.file);
    const Archive& files = analysis->facts.pack.archive;
    const Source& file = *files.entries.at(asked.file.name).source;
    const Json& range = asked.parameters.at("range");
    const Span lines{file.lineAt(positions_.offsetOf(file, range.at("start"))).begin,
                     file.lineAt(positions_.offsetOf(file, range.at("end"))).end};
    const auto only = asked.parameters.value("/context/only"_json_pointer, std::vector<std::string>());
    const auto isAsked = [&](std::string_view kind) {
        return anyOf(only, [&](const std::string& prefix) { return kind.starts_with(prefix); });
    };
    constexpr std::string_view fixAll = "source.fixAll.vpfx-lint";
    Json actions = Json::array();
    const auto offer = [&](const LocatedFix& fix, std::string_view kind, const Diagnostic* found, bool preferred) {
        const Json edit = changesWhatEditorShows(files, fix) ? workspaceEditOf(asked.file, files, fix) : Json();
        if (edit.is_null())
            return;
        actions.push_back({{"title", upper(fix.title.substr(0, 1)) + fix.title.substr(1)},
                           {"kind", kind},
                           {"isPreferred", preferred},
                           {"edit", edit}});
        if (found)
            actions.back()["diagnostics"] = Json::array({packs_.diagnosticOf(asked.file, files, *found)});
    };
    std::vector<Diagnostic> here = analysis->report().diagnostics;
    std::erase_if(here, [&](const Diagnostic& found) {
        return found.where.file != file.name() || found.where.span.begin > lines.end ||
               found.where.span.end < lines.begin;
    });
    if (only.empty() || isAsked("quickfix")) {
        vetFixes(workspace_, *analysis, here, Offered::OneByOne);
        for (const Diagnostic& found : here)
            if (found.fix)
                offer(*found.fix, "quickfix", &found, found.fix->safe);
        for (const Diagnostic& found : here)
            if (asked.cursor.shader && canBeIgnored(found))
                offer(ignoring(file, found), "quickfix", &found, false);
    }
    const auto hasSafeFix = [](const Diagnostic& found) { return found.fix && found.fix->safe; };
    if (isAsked(fixAll) || (only.empty() && anyOf(here, hasSafeFix))) {
        Settings settings = analysis->facts.settings;
        settings.deep = analysis->facts.exploration.has_value();
        const FixOutcome outcome = fixPack(files, settings, Safety::Safe, workspace_, onlyEditsText);
        offer(editsOf(outcome.change, "apply all safe fixes in this pack"), fixAll, nullptr, false);
    }
    return actions;
}

} // namespace vpfx::server
