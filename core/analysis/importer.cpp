#include "core/analysis/importer.hpp"

#include "core/analysis/fixer.hpp"
#include "core/hosts/made_lists.hpp"
#include "core/hosts/source.hpp"
#include "core/text/strings.hpp"

namespace vpfx {

namespace {

bool isWarningWithSafeFix(const Diagnostic& found) {
    return found.severity == Severity::Warning && found.fix && found.fix->safe;
}

class Importer {
public:
    Importer(port::Effect effect, std::string_view packId, const Config& configured, Workspace& workspace,
             const Cancel& cancel)
        : effect_(std::move(effect)), packId_(packId), workspace_(workspace), cancel_(cancel) {

        config_.limits = configured.limits;
        config_.deep = configured.deep;
    }

    ImportedPack run() && {
        imported_.pack = packOf(effect_);
        for (const auto& [name, text] : imported_.pack.files)
            files_.put(name, text);
        // A fault that is still there would be looked into again for each of the other values.
        lintAndFix();
        config_.triesOtherValues = true;
        port::MadeLists lists(effect_);
        do
            lintAndFix();
        while (shorten(lists));

        std::ranges::copy(lists.changes(), std::back_inserter(imported_.fixes));
        imported_.pack.files.clear();
        for (const auto& [name, entry] : files_.entries)
            imported_.pack.files.emplace(name, entry.text());
        return std::move(imported_);
    }

private:
    [[nodiscard]] port::NewPack packOf(const port::Effect& effect) const {
        return port::newPackOf(effect, packId_, vpfxProfile(), config_.limits);
    }

    [[nodiscard]] PackReport lint() const { return workspace_.analyse(files_, config_, cancel_)->report(); }

    void lintAndFix() {
        imported_.report = lint();
        std::set<std::string, std::less<>> codes;
        for (const Diagnostic& found : imported_.report.diagnostics)
            if (isWarningWithSafeFix(found))
                codes.emplace(found.code);
        if (codes.empty() || imported_.report.reaches(Severity::Error))
            return;
        // One fix may uncover an undefined value behind it.
        const auto isWanted = [&](const LocatedFix& fix) {
            return codes.contains(fix.mends.front().code) || fix.mends.front().code.starts_with('U');
        };
        FixOutcome outcome = fixPack(files_, config_, Safety::Safe, workspace_, isWanted, cancel_);
        files_ = std::move(outcome.change.after);
        std::ranges::move(outcome.applied, std::back_inserter(imported_.fixes));
        imported_.report.diagnostics = std::move(outcome.left);
    }

    /// The other files keep their fixes.
    void takeSettingsOf(const port::Effect& effect) {
        port::NewPack pack = packOf(effect);
        for (const auto& [name, text] : pack.files)
            if (text != imported_.pack.files[name])
                files_.put(name, text);
        imported_.pack = std::move(pack);
    }

    /// Gives whether any list has changed.
    bool shorten(port::MadeLists& lists) {
        port::MadeLists::Names changed = lists.dropValuesThatWarn(imported_.report.diagnostics);
        if (changed.empty())
            return false;
        while (!changed.empty()) {
            takeSettingsOf(lists.withListsOnlyFor(changed));
            std::vector<Diagnostic> findings = lint().diagnostics;
            std::erase_if(findings, isWarningWithSafeFix);
            changed = lists.dropValuesThatWarn(findings);
        }
        takeSettingsOf(effect_);
        return true;
    }

    port::Effect effect_;
    std::string_view packId_;
    Workspace& workspace_;
    const Cancel& cancel_;
    Config config_;
    ImportedPack imported_; ///< Until the end, its pack has no fixes.
    Archive files_;         ///< With them.
};

} // namespace

ImportNotes ImportedPack::notesOn(const port::Effect& effect) const {
    const bool wereFixesTried = !report.reaches(Severity::Error);
    std::vector<std::string> faults;
    for (const Diagnostic& found : report.diagnostics)
        if (found.severity == Severity::Warning && (wereFixesTried || !isWarningWithSafeFix(found)))
            faults.push_back(fmt::format(
                "{}: {} ({}). {}", fileAndLine(found.where), found.message, found.code,
                found.code == "U118"
                    ? "The original counts on a start from zeros, which most GPUs give, or on more than 8 bits"
                    : "That comes from the original, and has no safe fix"));
    ImportNotes notes{pack.gaps(), fixes, std::move(faults), effect.remarks};
    if (effect.credits.licence.empty() && !effect.followsOthers)
        notes.remarks.emplace_back(port::noLicenceAdvice);
    return notes;
}

ImportedPack importEffect(port::Effect effect, std::string_view packId, const Config& configured, Workspace& workspace,
                          const Cancel& cancel) {
    return Importer(std::move(effect), packId, configured, workspace, cancel).run();
}

} // namespace vpfx
