#include "core/analysis/shipping.hpp"

#include "core/analysis/edition_trier.hpp"
#include "core/analysis/gate.hpp"
#include "core/analysis/lean_pack.hpp"
#include "core/edit/pack_editor.hpp"
#include "core/edit/variant_pack.hpp"
#include "core/text/escape.hpp"
#include "core/text/failure.hpp"
#include "core/text/strings.hpp"
#include "core/text/unicode.hpp"

namespace vpfx {

namespace {

/// The files of a pack's folder that were not read. Throws Failure past a limit.
UnreadFiles otherFilesOf(const Archive& files, const Config& config) {
    if (files.isWhole() || files.folder.empty())
        return {};
    const auto leavesOut = [&](std::string_view name) { return config.leavesOut(name); };
    const auto onlyName = [](std::string_view) { return FileSelection::Name; };
    Archive listed = readFolder(files.folder, config.limits, leavesOut, {}, {files.format, onlyName});
    std::erase_if(listed.unread, [&](const auto& file) { return files.entries.contains(file.first); });
    std::uint64_t bytes = 0;
    for (const auto& [name, file] : listed.unread) {
        bytes += file.size;
        if (firstBadByte(name) != npos)
            throw Failure("the name {} is not UTF-8, so the game could not open the zip. Rename that file",
                          quote(name));
    }
    if (listed.limit || bytes > config.limits.otherMegabytes * megabyte)
        throw Failure(
            "the pack's other files are too {} to zip. Name what the game does not need under `leave-out`, or "
            "raise `{}` under [limits] in vpfx-lint.toml",
            listed.limit ? "many" : "large", specOf(listed.limit ? &Limits::otherFiles : &Limits::otherMegabytes).key);
    return std::move(listed.unread);
}

/// What goes into the zip that the game never reads, by its top folder or its name. A licence must stay.
std::vector<std::string> unusedParts(const Pack& pack, const UnreadFiles& others) {
    std::map<std::string_view, bool> isUsed;
    for (const auto& [name, entry] : pack.archive.entries)
        isUsed[name] =
            pack.uses(name) && (!pack.format().shaders().isInShaderFolder(name) || !pngHeader(entry.text()).area());
    for (const auto& [name, file] : others)
        isUsed[name] = pack.uses(name);
    const auto topOf = [](std::string_view name) { return name.substr(0, name.find('/') + 1); };
    std::map<std::string_view, bool> folderIsUsed;
    for (const auto& [name, used] : isUsed)
        folderIsUsed[topOf(name)] |= used;
    std::vector<std::string> parts;
    for (const auto& [name, used] : isUsed) {
        if (used || isLicenceFile(name))
            continue;
        const std::string part = quote(topOf(name).empty() || folderIsUsed[topOf(name)] ? name : topOf(name));
        if (parts.empty() || parts.back() != part)
            parts.push_back(part);
    }
    return parts;
}

Shipment refusalFor(std::vector<Diagnostic> obstacles, const Pack& pack, std::string_view variant) {
    if (obstacles.empty())
        return {};
    const Diagnostic& first = obstacles.front();
    std::string refusal = fmt::format(
        "the game could not run {}. Mend {}, which stops it whatever is ignored or lowered{}",
        variant.empty() ? "it" : "the variant " + quote(variant), named(first),
        first.games.empty() ? "" : fmt::format("; or let {} claim only the other games", pack.format().manifestFile));
    return {std::move(refusal), std::move(obstacles)};
}

class Shipper {
public:
    Shipper(const AnalysisPointer& analysis, Workspace& workspace, const Cancel& cancel)
        : whole_(analysis), analysis_(*analysis), facts_(analysis->facts), workspace_(workspace), cancel_(cancel) {}

    Shipment ship(Shipped which) && {
        result_ = refusalOf(analysis_);
        if (!result_.refusal.empty())
            return std::move(result_);
        others_ = otherFilesOf(facts_.pack.archive, facts_.config);
        for (const JudgedReading* reading : analysis_.allReadings())
            if (which == Shipped::AsAnalysed && !reading->facts.pack.isDormant)
                noteNotRun(whatWasNotRun(reading->facts));
        for (const std::optional<Variant>& variant : variantsFor(which))
            if ((which == Shipped::EachVariant && variant && !passesAsVariant(variant->name)) || !addZip(variant))
                return {result_.refusal, result_.obstacles};
        if (const std::vector<std::string> unused = unusedParts(facts_.pack, others_); !unused.empty())
            result_.remarks.push_back(fmt::format("the zip also holds what the game does not use: {}. To leave any of "
                                                  "it out, name it under `leave-out` in vpfx-lint.toml",
                                                  join(unused, ", ")));
        return std::move(result_);
    }

private:
    bool isFreeOfObstacles(const RuleResults& results, const Analysis& analysis, std::string_view variant) {
        Shipment refused = refusalFor(obstaclesIn(results, analysis), analysis.facts.pack, variant);
        result_.refusal = std::move(refused.refusal);
        result_.obstacles = std::move(refused.obstacles);
        return result_.refusal.empty();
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
        plain.wanted.game = facts_.config.wanted.game;
        plain.deep = variant && !facts_.others.empty() && facts_.config.deep; // only its first reading has been run
        const std::string name = variant ? variant->name : "";
        AnalysisPointer shipped = whole_;
        const auto isSound = [&](Archive files) {
            shipped = workspace_.analyse(std::move(files), plain, cancel_);
            return isFreeOfObstacles(shipped->results, *shipped, name);
        };
        if ((variant || !facts_.config.choices.empty()) && !isSound(withValuesWritten(facts_, variant).after))
            return false;
        const std::size_t passes = passesIn(*shipped);
        std::set<std::string> looked;
        while (const Facts* reading = nextWithSwitchedOffParts(*shipped, looked)) {
            if (!canLeaveOutAlone(*reading, *shipped))
                result_.remarks.push_back(fmt::format("{} keeps the passes that its settings switch off, since other "
                                                      "effects or games share their shaders",
                                                      quote(reading->pack.reading.effect)));
            else if (!isSound(withoutSwitchedOffParts(*reading, workspace_, cancel_)))
                return false;
        }
        const Pack& pack = shipped->facts.pack;
        result_.howToPlay = pack.howToPlay();
        const Archive files = withUnreadFilesOfZip(pack.archive, facts_.pack.archive, plain.limits);
        result_.zips.push_back({pack.zipName(name), writeZip(files, others_), files.entries.size() + others_.size()});
        if (const std::size_t fewer = passes - passesIn(*shipped); fewer > 0)
            result_.remarks.push_back(fmt::format("{} leaves out {} of the {} passes, which its settings switch off",
                                                  pack.zipName(name), fewer, passes));
        return true;
    }

    /// In the newest game.
    static std::size_t passesIn(const Analysis& analysis) {
        std::size_t passes = 0;
        for (const JudgedReading* reading : analysis.readingsInGame())
            passes +=
                static_cast<std::size_t>(std::ranges::count(reading->facts.graph.passes, false, &Pass::isImplied));
        return passes;
    }

    /// One whose graph file is not among those that have been looked at, which it then joins. Null if there is none.
    static const Facts* nextWithSwitchedOffParts(const Analysis& analysis, std::set<std::string>& looked) {
        for (const JudgedReading* reading : analysis.allReadings())
            if (hasSwitchedOffParts(reading->facts) && looked.insert(reading->facts.pack.graphFile->name()).second)
                return &reading->facts;
        return nullptr;
    }

    void noteNotRun(const std::string& why) {
        const std::string remark = why + ", so a loop that freezes the game may have been missed";
        if (!why.empty() && !has(result_.remarks, remark))
            result_.remarks.push_back(remark);
    }

    const AnalysisPointer whole_;
    const Analysis& analysis_;
    const Facts& facts_;
    Workspace& workspace_;
    const Cancel& cancel_;
    UnreadFiles others_;
    Shipment result_;
};

} // namespace

Shipment refusalOf(const Analysis& analysis) {
    const PackReport report = analysis.report();
    const Severity failOn = analysis.facts.config.failOn;
    if (const auto* first = findIf(report.diagnostics, [&](const auto& one) { return one.severity >= failOn; }))
        return {fmt::format("the pack has {}. Start with {}",
                            failOn == Severity::Error ? "errors" : "findings that `fail-on` does not allow",
                            named(*first))};
    if (!report.failures.empty())
        return {report.failures.front()};
    return refusalFor(obstaclesIn(analysis.results, analysis), analysis.facts.pack, "");
}

Shipment shipmentOf(const AnalysisPointer& analysis, Shipped which, Workspace& workspace, const Cancel& cancel) {
    return Shipper(analysis, workspace, cancel).ship(which);
}

Change withValuesWritten(const Facts& facts, const std::optional<Variant>& variant) {
    Config config = facts.config;
    if (variant)
        config.variant = variant;
    std::vector<Edit> all = editsToShip(facts, config.allChoices(), variant);
    for (const TargetScale& one : config.variant ? config.variant->scales : std::vector<TargetScale>())
        if (const Target* target = facts.pack.customTarget(one.target))
            std::ranges::move(facts.pack.format().editor().setScale(facts.pack, *target, one.scale),
                              std::back_inserter(all));
    const LocatedFix edits = locateFix({"", std::move(all)});
    return MappedChange::of(facts.pack.archive, std::array{&edits}).value().change;
}

} // namespace vpfx
