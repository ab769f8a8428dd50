#include "cli/server/requests.hpp"
#include "core/analysis/fixer.hpp"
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

/// All the safe fixes, as one edit for each file. The editor cannot follow a rename in the same step.
LocatedFix fixingAll(const Archive& before, const FixOutcome& after) {
    LocatedFix fix{"apply all safe fixes in this pack"};
    for (const auto& [name, entry] : before.entries) {
        const Entry* now = after.renames.empty() ? after.files.file(name) : nullptr;
        if (!now || now->text() == entry.text())
            continue;
        const std::size_t same = entry.source
                                     ->lineAt(static_cast<std::size_t>(
                                         std::ranges::mismatch(entry.text(), now->text()).in1 - entry.text().begin()))
                                     .begin;
        const std::size_t mark = same == 0 && now->text().starts_with(utf8Bom) ? utf8Bom.size() : 0;
        fix.edits.push_back({{name, {}, {same, entry.text().size()}}, std::string(now->text().substr(same + mark))});
    }
    return fix;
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
        const Json edit = fix.edits.empty() && !fix.rename ? Json() : workspaceEditOf(asked.file, files, fix);
        if (edit.is_null() || !(only.empty() || isAsked(kind)))
            return;
        actions.push_back({{"title", upper(fix.title.substr(0, 1)) + fix.title.substr(1)},
                           {"kind", kind},
                           {"isPreferred", preferred},
                           {"edit", edit}});
        if (found)
            actions.back()["diagnostics"] = Json::array({packs_.diagnosticOf(asked.file, files, *found)});
    };
    const PackReport report = analysis->report();
    std::vector<const Diagnostic*> here;
    for (const Diagnostic& found : report.diagnostics)
        if (found.where.file == file.name() && found.where.span.begin <= lines.end &&
            found.where.span.end >= lines.begin)
            here.push_back(&found);
    for (const Diagnostic* found : here)
        if (found->fix)
            offer(*found->fix, "quickfix", found, found->fix->safe);
    // A comment above `#version` would break the shader.
    for (const Diagnostic* found : here)
        if (asked.cursor.shader && found->where.region && found->where.region->begin.line > 1)
            offer(ignoring(file, *found), "quickfix", found, false);
    if (isAsked(fixAll) ||
        (only.empty() && anyOf(here, [](const Diagnostic* found) { return found->fix && found->fix->safe; })))
        offer(fixingAll(files, fixPack(files, analysis->facts.settings, Safety::Safe, workspace_)), fixAll, nullptr,
              false);
    return actions;
}

} // namespace vpfx::server
