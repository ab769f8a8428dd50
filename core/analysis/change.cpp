#include "core/analysis/change.hpp"

#include "core/text/strings.hpp"

#include <utility>

namespace vpfx {

std::string Change::newName(std::string name) const {
    for (const Rename& rename : renames)
        name = rename.of(name);
    return name;
}

void Change::then(const Change& next) {
    after = next.after;
    renames.insert(renames.end(), next.renames.begin(), next.renames.end());
}

std::optional<MappedChange> MappedChange::of(const Archive& files, std::span<const LocatedFix* const> fixes) {
    MappedChange edited(files);
    Archive& after = edited.change.after;
    std::map<std::string, std::vector<const LocatedEdit*>> byFile;
    for (const LocatedFix* fix : fixes) {
        for (const LocatedEdit& edit : fix->edits)
            byFile[edit.where.file].push_back(&edit);
        for (const NewFile& file : fix->newFiles) {
            if (after.find(file.name) || after.leftOut.contains(file.name))
                return std::nullopt;
            after.put(file.name, file.text);
        }
        if (fix->rename)
            edited.change.renames.push_back(*fix->rename);
    }
    for (auto& [file, edits] : byFile)
        if (!edited.replaceIn(file, std::move(edits)))
            return std::nullopt;
    for (const Rename& rename : edited.change.renames)
        if (!edited.rename(rename))
            return std::nullopt;
    return edited;
}

bool MappedChange::replaceIn(const std::string& file, std::vector<const LocatedEdit*> edits) {
    const Entry* entry = change.before.file(file);
    if (!entry)
        return false;
    const std::string_view old = entry->text();
    std::ranges::stable_sort(
        edits, {}, [](const LocatedEdit* edit) { return std::pair(edit->where.span.begin, edit->where.span.end); });
    std::string text;
    std::size_t copied = 0;
    for (const LocatedEdit* edit : edits) {
        const Span was = edit->where.span;
        if (was.begin < copied || was.end < was.begin || was.end > old.size())
            return false;
        text.append(Span{copied, was.begin}.of(old)).append(edit->text);
        replacements_[change.newName(file)].push_back({was, {text.size() - edit->text.size(), text.size()}});
        copied = was.end;
    }
    change.after.put(file, text.append(old.substr(copied)));
    return true;
}

bool MappedChange::rename(const Rename& rename) {
    Archive& files = change.after;
    const Rename back{rename.to, rename.from};
    const auto hasNewName = [&](const auto& entry) { return back.of(entry.first) != entry.first; };
    if (anyOf(files.entries, hasNewName) || anyOf(files.leftOut, hasNewName))
        return false;
    for (const auto& [name, entry] : std::exchange(files.entries, {}))
        if (const std::string moved = rename.of(name); moved == name)
            files.entries.emplace(name, entry);
        else
            files.put(moved, std::string(entry.text()));
    return true;
}

Span MappedChange::whereNow(const std::string& oldFile, std::size_t offset) const {
    const auto found = replacements_.find(change.newName(oldFile));
    if (found == replacements_.end())
        return {offset, offset};
    const std::vector<Replacement>& all = found->second;
    const auto first = std::ranges::partition_point(all, [&](const Replacement& one) { return one.was.end < offset; });
    const auto last =
        std::ranges::partition_point(all, [&](const Replacement& one) { return one.was.begin <= offset; });
    if (first < last) // these touch it
        return {first->now.begin, last[-1].now.end};
    const std::size_t moved = first == all.begin() ? offset : offset - first[-1].was.end + first[-1].now.end;
    return {moved, moved};
}

bool MappedChange::wrote(const std::string& newFile, Span span) const {
    const auto found = replacements_.find(newFile);
    if (found == replacements_.end())
        return false;
    const std::vector<Replacement>& all = found->second;
    const auto first = std::ranges::partition_point(all, [&](const auto& one) { return one.now.end <= span.begin; });
    const auto last = std::ranges::partition_point(all, [&](const auto& one) { return one.now.begin < span.end; });
    return first < last && std::any_of(first, last, [](const Replacement& one) { return one.now.size() > 0; });
}

} // namespace vpfx
