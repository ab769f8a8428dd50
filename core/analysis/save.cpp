#include "core/analysis/save.hpp"

#include "core/system/interrupt.hpp"
#include "core/text/strings.hpp"

namespace vpfx {

namespace {

struct FileWrite {
    std::string name;
    std::optional<std::string_view> was; ///< Nothing for a new file.
    std::string_view text;
};

bool fileHolds(const fs::path& file, std::string_view text) {
    return isFile(file) && readFile(file, text.size() + 1) == text;
}

class Saver {
public:
    Saver(const fs::path& folder, const Change& change) : folder_(folder), renames_(change.renames) {
        Archive added = change.after;
        for (const auto& [name, entry] : change.before.entries) {
            const Entry& now = change.after.entries.at(change.newName(name));
            added.entries.erase(now.name());
            if (now.text() != entry.text())
                edited_.push_back({name, entry.text(), now.text()});
        }
        for (const auto& [name, entry] : added.entries)
            added_.push_back({name, std::nullopt, change.after.entries.at(name).text()});
    }

    void save() {
        const Uninterrupted wholeChange;
        try {
            for (const std::vector<FileWrite>* writes : {&edited_, &added_})
                for (const FileWrite& write : *writes)
                    check(write);
            // All the bytes are on the disk before any file changes.
            for (const std::vector<FileWrite>* writes : {&edited_, &added_})
                for (const FileWrite& write : *writes)
                    pending_.try_emplace(&write, folder_ / toPath(write.name), write.text);
            for (const FileWrite& write : edited_)
                put(write);
            for (const Rename& rename : renames_) {
                renameFile(folder_ / toPath(rename.from), folder_ / toPath(rename.to));
                done_.push_back(fmt::format("{} (as {})", rename.from, rename.to));
            }
            for (const FileWrite& write : added_)
                put(write);
        } catch (const Failure& failure) {
            if (done_.empty())
                throw Failure("{}. No file was changed", failure.what());
            throw PartlySaved("{}. Already written: {}", failure.what(), join(done_, ", "));
        }
    }

private:
    void check(const FileWrite& write) const {
        const fs::path file = folder_ / toPath(write.name);
        if (!write.was && !pathWithin(folder_, file))
            throw Failure("{} would lie outside the pack, so it was not made. Correct the path that names it",
                          toText(file));
        std::error_code absent;
        if (write.was ? !fileHolds(file, *write.was) : fs::exists(fs::symlink_status(file, absent)))
            throw Failure("{} was saved again in the meantime, so it was left as it is. Try once more", toText(file));
        requireWritable(file);
    }

    void put(const FileWrite& write) {
        const fs::path file = folder_ / toPath(write.name);
        if (!fileHolds(file, write.text)) { // it does if a link makes it one with a file that has just been written
            check(write);
            pending_.at(&write).finish();
        }
        done_.push_back(write.name);
    }

    const fs::path& folder_;
    const std::vector<Rename>& renames_;
    std::vector<FileWrite> edited_; ///< By their old names.
    std::vector<FileWrite> added_;
    std::map<const FileWrite*, PendingWrite> pending_;
    std::vector<std::string> done_;
};

} // namespace

bool FolderStore::isReadOnly(const std::string& file) const {
    return vpfx::isReadOnly(folder_ / toPath(file));
}

void FolderStore::save(const Change& change) {
    Saver(folder_, change).save();
}

} // namespace vpfx
