#include "core/engine/fixer.hpp"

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
    Fixer(Settings settings, Safety allowed, const Registry& registry, CompileService& compiler)
        : settings_(std::move(settings)), allowed_(allowed), registry_(registry), compiler_(compiler) {
        settings_.limits.findings = everything_.limits.findings = npos;
        settings_.failFast = false;
    }

    FixOutcome run(const Archive& files) && {
        now_ = assess(files);
        seen_.insert(fingerprint(files));
        while (advance()) {
        }
        outcome_.files = std::move(now_.files);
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
        Facts facts(files, settings_, compiler_);
        const Judgement judgement = judge(registry_, facts);
        State state{files, makeReport(judgement, facts, settings_).diagnostics,
                    makeReport(judgement, facts, everything_).diagnostics};
        std::erase_if(state.fixable, [&](const Diagnostic& found) {
            return !found.fix || (!found.fix->safe && allowed_ == Safety::Safe);
        });
        std::erase_if(state.errors, [](const Diagnostic& found) { return found.severity != Severity::Error; });
        return state;
    }

    /// Most fixes cannot affect one another, so they are first tried together.
    bool advance() {
        Batch together;
        std::vector<const Edit*> edits;
        constexpr std::size_t largestBatch = 2000;
        for (const Diagnostic& found : now_.fixable) {
            const auto clashes = [&](const Edit& edit) {
                return anyOf(edits, [&](const Edit* other) { return touch(edit.where, other->where); });
            };
            if (found.fix->unblocks || edits.size() > largestBatch || anyOf(found.fix->edits, clashes))
                continue;
            together.push_back(&found);
            for (const Edit& edit : found.fix->edits)
                edits.push_back(&edit);
        }
        return (together.size() > 1 && attempt(together)) ||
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
        if (bringsError(next, batch.front()->fix->unblocks, written))
            return false;
        for (const Diagnostic* found : batch)
            outcome_.applied.push_back(found->code + ": " + found->fix->title);
        if (rename)
            outcome_.renames.push_back(*rename);
        now_ = std::move(next);
        return true;
    }

    static bool applyEdits(const Batch& batch, Archive& files, std::vector<Location>& written) {
        std::map<std::string, std::map<std::size_t, const Edit*>> byFile;
        for (const Diagnostic* found : batch)
            for (const Edit& edit : found->fix->edits)
                byFile[edit.where.file].emplace(edit.where.span.begin, &edit);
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
        if (anyOf(files.entries, [&](const auto& entry) { return back.of(entry.first) != entry.first; }))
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
    Settings everything_;
    Safety allowed_;
    const Registry& registry_;
    CompileService& compiler_;
    State now_;
    FixOutcome outcome_;
    std::set<std::size_t> seen_;
    std::size_t triesLeft_ = 1000; ///< Each is a whole lint.
};

} // namespace

std::string FixOutcome::newName(std::string name) const {
    for (const Rename& rename : renames)
        name = rename.of(name);
    return name;
}

FixOutcome fixPack(const Archive& files, const Settings& settings, Safety allowed, const Registry& registry,
                   CompileService& compiler) {
    return Fixer(settings, allowed, registry, compiler).run(files);
}

} // namespace vpfx
