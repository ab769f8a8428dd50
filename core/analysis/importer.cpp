#include "core/analysis/importer.hpp"

#include "core/analysis/fixer.hpp"
#include "core/hosts/formula.hpp"
#include "core/port/parameters.hpp"
#include "core/port/value_lists.hpp"
#include "core/text/escape.hpp"
#include "core/text/strings.hpp"

namespace vpfx {

namespace {

bool isWarningWithSafeFix(const Diagnostic& found) {
    return found.severity == Severity::Warning && found.fix && found.fix->safe;
}

ImportedPack fixedPackOf(const port::Effect& effect, std::string_view packId, const Config& config,
                         Workspace& workspace, const Cancel& cancel) {
    ImportedPack imported{port::newPackOf(effect, packId, vpfxProfile(), config.limits), {}, {}};
    Archive files;
    for (const auto& [name, text] : imported.pack.files)
        files.put(name, text);
    imported.report = workspace.analyse(files, config, cancel)->report();
    std::vector<Diagnostic>& findings = imported.report.diagnostics;
    if (imported.report.reaches(Severity::Error) || !anyOf(findings, isWarningWithSafeFix))
        return imported;

    std::set<std::string, std::less<>> codes;
    for (const Diagnostic& found : findings)
        if (isWarningWithSafeFix(found))
            codes.emplace(found.code);
    // One fix may uncover an undefined value behind it.
    const auto isWanted = [&](const LocatedFix& fix) {
        return codes.contains(fix.mends.front().code) || fix.mends.front().code.starts_with('U');
    };
    FixOutcome outcome = fixPack(files, config, Safety::Safe, workspace, isWanted, cancel);
    imported.pack.files.clear();
    for (const auto& [name, entry] : outcome.change.after.entries)
        imported.pack.files.emplace(name, entry.text());
    imported.fixes = std::move(outcome.applied);
    findings = std::move(outcome.left);
    return imported;
}

/// The list that was made for one setting from its host's range, while the values that go wrong are taken off it.
class MadeList {
public:
    MadeList(std::string name, const glsl::Type& type, port::Parameter::Component& component)
        : name_(std::move(name)), takesFractions_(type != port::intType), component_(component),
          first_(component.choices) {}

    /// Gives whether it has changed.
    bool dropValuesThatWarn(const PackReport& report, bool mayApproach) {
        const std::vector<double> before = component_.choices;
        for (const Diagnostic& found : report.diagnostics) {
            if (found.severity != Severity::Warning || !found.settings.contains(name_) || isHopeless_)
                continue;
            if (const std::optional<double> value = port::leadingNumber(found.settings.at(name_)))
                port::dropChoice(component_, *value, mayApproach && takesFractions_);
            code_ = found.code;
            // With one value it would be no setting any more.
            isHopeless_ = component_.choices.size() < 2;
            if (isHopeless_)
                component_.choices = first_;
        }
        return component_.choices != before;
    }

    /// In the words of a fix; nothing if it has all its values.
    [[nodiscard]] std::optional<std::string> change() const {
        std::vector<std::string> dropped;
        for (const double choice : first_)
            if (!has(component_.choices, choice))
                dropped.push_back(fmt::format("{:g}", choice));
        if (dropped.empty())
            return std::nullopt;
        return fmt::format("{}: leave {} off the list of {}, since the original goes wrong there", code_,
                           join(dropped, ", "), quote(name_));
    }

private:
    std::string name_;
    bool takesFractions_;
    port::Parameter::Component& component_;
    std::vector<double> first_;
    std::string code_;
    bool isHopeless_ = false;
};

std::vector<MadeList> madeListsOf(port::Effect& effect) {
    std::vector<MadeList> lists;
    for (port::Parameter& parameter : effect.parameters) {
        const std::vector<std::string> names = port::namesOf(parameter, vpfxProfile());
        for (std::size_t at = 0; at < parameter.components.size(); ++at)
            if (!parameter.components[at].isHostsList && parameter.type != port::boolType)
                lists.emplace_back(names[at], parameter.type, parameter.components[at]);
    }
    return lists;
}

} // namespace

std::vector<std::string> ImportedPack::faultsOfOriginal() const {
    std::vector<std::string> faults;
    for (const Diagnostic& found : report.diagnostics)
        if (found.severity == Severity::Warning && !isWarningWithSafeFix(found)) // fixes wait while there is an error
            faults.push_back(fmt::format("{}{}: {} ({}). That comes from the original, and has no safe fix",
                                         found.where.file,
                                         found.where.region ? fmt::format(":{}", found.where.region->begin.line) : "",
                                         found.message, found.code));
    return faults;
}

ImportedPack importEffect(port::Effect effect, std::string_view packId, const Config& configured, Workspace& workspace,
                          const Cancel& cancel) {
    Config config;
    config.profile = configured.profile;
    config.limits = configured.limits;
    config.deep = configured.deep;
    config.triesOtherValues = true;

    // Linting tries the ends of a list, so each round may show that the next value goes wrong too. After the first
    // rounds a list only shrinks, or is made whole for good, so this ends.
    constexpr int roundsThatAddValues = 2;
    std::vector<MadeList> lists = madeListsOf(effect);
    ImportedPack imported;
    bool hasChanged = true;
    for (int round = 0; hasChanged; ++round) {
        imported = fixedPackOf(effect, packId, config, workspace, cancel);
        hasChanged = false;
        for (MadeList& list : lists)
            hasChanged = list.dropValuesThatWarn(imported.report, round < roundsThatAddValues) || hasChanged;
    }
    for (const MadeList& list : lists)
        if (std::optional<std::string> change = list.change())
            imported.fixes.push_back(std::move(*change));
    return imported;
}

} // namespace vpfx
