#include "core/analysis/shipping.hpp"

#include "core/analysis/edition_trier.hpp"
#include "core/analysis/gate.hpp"
#include "core/analysis/lean_pack.hpp"
#include "core/edit/pack_editor.hpp"
#include "core/edit/variant_pack.hpp"
#include "core/text/escape.hpp"
#include "core/text/failure.hpp"
#include "core/text/strings.hpp"

namespace vpfx {

namespace {

std::string zipNameOf(const Pack& pack) {
    std::string version;
    for (const char c : pack.version.text.substr(0, 64))
        if (isWordChar(c) || c == '-' || c == '+' || (c == '.' && !version.ends_with('.')))
            version += c;
        else if (!version.ends_with('_'))
            version += '_';
    return fmt::format("{}-{}.zip", pack.id.text, version);
}

/// What goes into the zip that the game never reads, by its top folder or its name. A licence must stay.
std::vector<std::string> unusedParts(const Pack& pack) {
    std::map<std::string_view, bool> folderIsUsed;
    const auto topOf = [](std::string_view name) { return name.substr(0, name.find('/') + 1); };
    const auto isUsed = [&](const std::string& name) {
        return pack.uses(name) &&
               (!pack.format().shaders().isInShaderFolder(name) || !pngHeader(pack.archive.file(name)->text()).area());
    };
    for (const auto& [name, entry] : pack.archive.entries)
        folderIsUsed[topOf(name)] |= isUsed(name);
    std::vector<std::string> parts;
    for (const auto& [name, entry] : pack.archive.entries)
        if (const std::string part =
                quote(topOf(name).empty() || folderIsUsed[topOf(name)] ? std::string_view(name) : topOf(name));
            !isUsed(name) && !isLicenceFile(name) && (parts.empty() || parts.back() != part))
            parts.push_back(part);
    return parts;
}

class Shipper {
public:
    Shipper(const AnalysisPointer& analysis, Workspace& workspace, const Cancel& cancel)
        : analysis_(*analysis), facts_(analysis->facts), workspace_(workspace), cancel_(cancel) {}

    Shipment ship(Shipped which) && {
        if (!passesItsReport() || !isFreeOfObstacles(analysis_.results, analysis_, ""))
            return std::move(result_);
        if (which == Shipped::AsAnalysed)
            noteNotRun(whatWasNotRun(facts_));
        for (const std::optional<Variant>& variant : variantsFor(which))
            if ((which == Shipped::EachVariant && variant && !passesAsVariant(variant->name)) || !addZip(variant))
                return {result_.refusal, result_.obstacles};
        if (const std::vector<std::string> unused = unusedParts(facts_.pack); !unused.empty())
            result_.remarks.push_back(fmt::format("the zip also holds what the game does not use: {}. To leave any of "
                                                  "it out, name it under `leave-out` in vpfx-lint.toml",
                                                  join(unused, ", ")));
        return std::move(result_);
    }

private:
    bool passesItsReport() {
        const PackReport report = analysis_.report();
        const Severity failOn = facts_.config.failOn;
        if (const auto* first = findIf(report.diagnostics, [&](const auto& one) { return one.severity >= failOn; }))
            result_.refusal = fmt::format(
                "the pack has {}. Start with {}",
                failOn == Severity::Error ? "errors" : "findings that `fail-on` does not allow", named(*first));
        else if (!report.failures.empty())
            result_.refusal = report.failures.front();
        return result_.refusal.empty();
    }

    bool isFreeOfObstacles(const RuleResults& results, const Analysis& analysis, std::string_view variant) {
        result_.obstacles = obstaclesIn(results, analysis);
        if (result_.obstacles.empty())
            return true;
        result_.refusal =
            fmt::format("the game could not run {}. Mend {}, which stops it whatever is ignored or lowered",
                        variant.empty() ? "it" : "the variant " + quote(variant), named(result_.obstacles.front()));
        return false;
    }

    [[nodiscard]] std::vector<std::optional<Variant>> variantsFor(Shipped which) const {
        if (which == Shipped::AsAnalysed)
            return {facts_.config.variant};
        const std::vector<Variant> variants = variantsOf(facts_);
        if (variants.empty())
            throw Failure(
                "--variant: no variant in {} names a setting or a target of this pack. Add one, or leave out --variant",
                facts_.config.configFile->name());
        return {variants.begin(), variants.end()};
    }

    /// By what was found when it was tried beside the pack as it is written.
    bool passesAsVariant(const std::string& name) {
        const Edition& edition =
            *findIf(facts_.editions->tried, [&](const Edition& one) { return one.variant == name; });
        noteNotRun(edition.notRun.value_or(whatWasNotRun(facts_)));
        return isFreeOfObstacles(edition.results, analysis_, name);
    }

    /// The text that goes into a zip is judged once more if it is not that of the pack's own files.
    bool addZip(const std::optional<Variant>& variant) {
        Config plain;
        plain.limits = facts_.config.limits;
        plain.lacks = facts_.config.lacks;
        AnalysisPointer edited;
        const auto isSound = [&](Archive files) {
            edited = workspace_.analyse(std::move(files), plain, cancel_);
            return isFreeOfObstacles(edited->results, *edited, variant ? variant->name : "");
        };
        if ((variant || !facts_.config.choices.empty()) && !isSound(withValuesWritten(facts_, variant).after))
            return false;
        const AnalysisPointer whole = edited;
        const Facts& written = whole ? whole->facts : facts_;
        if (hasSwitchedOffParts(written) && !isSound(withoutSwitchedOffParts(written, workspace_, cancel_)))
            return false;
        const Pack& pack = edited ? edited->facts.pack : facts_.pack;
        result_.zips.push_back({zipNameOf(pack), writeZip(pack.archive), pack.archive.entries.size()});
        if (const std::size_t fewer = written.graph.passes.size() - pack.graph.passes.size(); fewer > 0)
            result_.remarks.push_back(fmt::format("{} leaves out {} of the {} passes, which its settings switch off",
                                                  zipNameOf(pack), fewer, written.graph.passes.size()));
        return true;
    }

    void noteNotRun(const std::string& why) {
        const std::string remark = why + ", so a loop that freezes the game may have been missed";
        if (!why.empty() && !has(result_.remarks, remark))
            result_.remarks.push_back(remark);
    }

    const Analysis& analysis_;
    const Facts& facts_;
    Workspace& workspace_;
    const Cancel& cancel_;
    Shipment result_;
};

} // namespace

Shipment shipmentOf(const AnalysisPointer& analysis, Shipped which, Workspace& workspace, const Cancel& cancel) {
    return Shipper(analysis, workspace, cancel).ship(which);
}

Change withValuesWritten(const Facts& facts, const std::optional<Variant>& variant) {
    Config config = facts.config;
    if (variant)
        config.variant = variant;
    const Tuning tuning(facts.pack.archive, facts.pack.format().shaders(), config.allChoices());
    std::vector<Edit> all = editsToShip(facts.pack, tuning, variant);
    for (const TargetScale& one : config.variant ? config.variant->scales : std::vector<TargetScale>())
        if (const Target* target = facts.pack.customTarget(one.target))
            std::ranges::move(facts.pack.format().editor().setScale(facts.pack, *target, one.scale),
                              std::back_inserter(all));
    const LocatedFix edits = locateFix({"", std::move(all)});
    return MappedChange::of(facts.pack.archive, std::array{&edits}).value().change;
}

} // namespace vpfx
