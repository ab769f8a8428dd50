#include "cli/web/file_changes.hpp"

#include "core/text/escape.hpp"
#include "core/text/failure.hpp"

namespace vpfx::web {

preview::Response FileChanges::sentWith(json::Value header) const {
    json::Value list = json::Value::array();
    std::string bytes;
    for (const auto& [path, text] : written) {
        list.push({{"path", path}, {"size", text.size()}});
        bytes += text;
    }
    header.set("written", list).set("removed", preview::textsValue(removed));
    return {.header = std::move(header), .files = std::move(bytes)};
}

bool PageStore::isReadOnly(const std::string& file) const {
    return readOnlyPaths.contains(toText(pack_.path / toPath(file)));
}

FileChanges PageStore::fileChangesOf(const Change& change) const {
    FileChanges changes;
    if (pack_.isZip) {
        for (const auto& [name, entry] : change.before.entries)
            if (entry.unreadable || entry.copies > 1)
                throw Failure("{} is damaged in the zip, or is there twice, and a new zip would lose it. Unzip the "
                              "pack, and drop its folder",
                              quote(name));
        changes.written[pack_.shown] = writeZip(withUnreadFilesOfZip(change.after, change.before, {}));
        return changes;
    }
    for (const auto& [name, entry] : change.after.entries) {
        const Entry* was = change.before.file(name);
        const fs::path file = pack_.path / toPath(name);
        if (!was && (isFile(file) || isFolder(file) || !pathWithin(pack_.path, file)))
            throw Failure("{} is taken, or lies outside the pack. Mend the finding by hand", quote(name));
        if (!was || was->text() != entry.text())
            changes.written[toText(file)] = entry.text();
    }
    for (const auto& [name, entry] : change.before.entries)
        if (!change.after.file(name))
            changes.removed.push_back(toText(pack_.path / toPath(name)));
    return changes;
}

std::string zipOfAllIn(const fs::path& folder) {
    Archive all;
    for (const fs::directory_entry& item : fs::recursive_directory_iterator(folder))
        if (item.is_regular_file())
            all.put(toText(item.path().lexically_relative(folder)), readFile(item.path(), item.file_size()));
    return writeZip(all);
}

} // namespace vpfx::web
