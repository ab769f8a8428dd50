#include "core/analysis/fixer.hpp"

#include "core/engine/pack_report.hpp"
#include "core/text/strings.hpp"

#include <set>
#include <utility>

namespace vpfx {

namespace {

bool touch(const Location& a, const Location& b) {
    return a.file == b.file && a.span.begin <= b.span.end && b.span.begin <= a.span.end;
}

std::size_t fingerprint(const Archive& files) {
    std::size_t hash = 0;
    for (const auto& [name, entry] : files.entries)
        hash = (hash * 31 + std::hash<std::string>()(name)) * 31 + std::hash<std::string_view>()(entry.text());
    return hash;
}

class Fixer {
public:
    Fixer(Settings settings, Safety allowed, Workspace& workspace)
        : settings_(std::move(settings)), allowed_(allowed), workspace_(workspace),
          triesLeft_(settings_.limits.fixRounds) {
        settings_.limits.findings = npos;
        settings_.failFast = false;
    }

    FixOutcome run(const Archive& files) && {
        now_ = assess(files);
        seen_.insert(fingerprint(files));
        while (advance()) {
        }
        outcome_.files = std::move(now_.files);
        outcome_.unfinished = triesLeft_ == 0;
        return std::move(outcome_);
    }

private:
    using Batch = std::vector<const Diagnostic*>;
    struct State {
        Archive files;
        std::vector<Diagnostic> fixable{};
        std::vector<Diagnostic> errors{}; ///< Whatever the user ignores.
    };

    State assess(const Archive& files) {
        --triesLeft_;
        const AnalysisPointer analysis = workspace_.analyse(files, settings_);
        State state{files, analysis->report().diagnostics, analysis->wholeReport().diagnostics};
        std::erase_if(state.fixable, [&](const Diagnostic& found) {
            return !found.fix || (!found.fix->safe && allowed_ == Safety::Safe);
        });
        std::erase_if(state.errors, [](const Diagnostic& found) { return found.severity != Severity::Error; });
        std::stable_partition(state.fixable.begin(), state.fixable.end(),
                              [](const Diagnostic& found) { return found.fix->rewrites; });
        return state;
    }

    /// Most fixes cannot affect one another, so they are first tried together.
    bool advance() {
        Batch together;
        std::vector<const LocatedEdit*> edits;
        constexpr std::size_t largestBatch = 2000;
        for (const Diagnostic& found : now_.fixable) {
            const auto clashes = [&](const LocatedEdit& edit) {
                return anyOf(edits, [&](const LocatedEdit* other) { return touch(edit.where, other->where); });
            };
            if (found.fix->unblocks || edits.size() > largestBatch || anyOf(found.fix->edits, clashes))
                continue;
            together.push_back(&found);
            for (const LocatedEdit& edit : found.fix->edits)
                edits.push_back(&edit);
        }
        return (together.size() > 1 && !now_.fixable.front().fix->rewrites && attempt(together)) ||
               anyOf(now_.fixable, [&](const Diagnostic& found) { return attempt({&found}); });
    }

    bool attempt(const Batch& batch) {
        Archive files = now_.files;
        std::vector<Location> written;
        const std::optional<Rename> rename = batch.front()->fix->rename;
        if (triesLeft_ == 0 || !applyEdits(batch, files, written) || (rename && !move(*rename, files)) ||
            !seen_.insert(fingerprint(files)).second)
            return false;
        State next = assess(files);
        if (!batch.front()->fix->rewrites && bringsError(next, batch.front()->fix->unblocks, written))
            return false;
        for (const Diagnostic* found : batch)
            outcome_.applied.push_back(found->code + ": " + found->fix->title);
        if (rename)
            outcome_.renames.push_back(*rename);
        now_ = std::move(next);
        return true;
    }

    static bool applyEdits(const Batch& batch, Archive& files, std::vector<Location>& written) {
        std::map<std::string, std::map<std::size_t, const LocatedEdit*>> byFile;
        for (const Diagnostic* found : batch)
            for (const LocatedEdit& edit : found->fix->edits)
                byFile[edit.where.file].emplace(edit.where.span.begin, &edit);
        for (const NewFile& file : batch.front()->fix->newFiles) {
            if (files.find(file.name) || files.leftOut.contains(file.name))
                return false;
            files.put(file.name, file.text);
        }
        for (const auto& [name, edits] : byFile) {
            const std::string_view old = files.entries.at(name).text();
            std::string text;
            std::size_t copied = 0;
            for (const auto& [begin, edit] : edits) {
                if (begin < copied)
                    return false;
                text.append(old.substr(copied, begin - copied)).append(edit->text);
                if (!edit->text.empty())
                    written.push_back({name, {}, {text.size() - edit->text.size(), text.size()}});
                copied = edit->where.span.end;
            }
            files.put(name, text.append(old.substr(copied)));
        }
        return true;
    }

    static bool move(const Rename& rename, Archive& files) {
        const Rename back{rename.to, rename.from};
        const auto takesName = [&](const auto& entry) { return back.of(entry.first) != entry.first; };
        if (anyOf(files.entries, takesName) || anyOf(files.leftOut, takesName))
            return false; // the new name is taken
        for (const auto& [name, entry] : std::exchange(files.entries, {}))
            if (const std::string moved = rename.of(name); moved == name)
                files.entries.emplace(name, entry);
            else
                files.put(moved, std::string(entry.text()));
        return true;
    }

    /// After a fix that lets checking go further, only an error in the very text that it wrote is its doing.
    [[nodiscard]] bool bringsError(const State& next, bool unblocks, const std::vector<Location>& written) const {
        std::map<std::string_view, int> gained;
        for (const Diagnostic& error : now_.errors)
            --gained[error.code];
        for (const Diagnostic& error : next.errors)
            ++gained[error.code];
        return anyOf(next.errors, [&](const Diagnostic& error) {
            const auto holds = [&](const Location& edit) {
                return error.where.file == edit.file && error.where.span.begin < edit.span.end &&
                       edit.span.begin < error.where.span.end;
            };
            return gained[error.code] > 0 && (!unblocks || (anyOf(written, holds) && !(error.fix && error.fix->safe)));
        });
    }

    Settings settings_;

    Safety allowed_;
    Workspace& workspace_;
    State now_;
    FixOutcome outcome_;
    std::set<std::size_t> seen_;
    std::size_t triesLeft_; ///< Each is a whole lint.
};

} // namespace

std::string FixOutcome::newName(std::string name) const {
    for (const Rename& rename : renames)
        name = rename.of(name);
    return name;
}

FixOutcome fixPack(const Archive& files, const Settings& settings, Safety allowed, Workspace& workspace) {
    return Fixer(settings, allowed, workspace).run(files);
}

void saveFixes(const fs::path& folder, const Archive& before, const FixOutcome& after) {
    for (const Rename& rename : after.renames)
        renameFile(folder / toPath(rename.from), folder / toPath(rename.to));
    std::map<std::string, std::string_view> old;
    for (const auto& [name, entry] : before.entries)
        old.emplace(after.newName(name), entry.text());
    for (const auto& [name, entry] : after.files.entries)
        if (!old.contains(name) || old.at(name) != entry.text())
            writeFile(folder / toPath(name), entry.text());
}

} // namespace vpfx
