#include "cli/preview/pack_state.hpp"

#include "cli/preview/view.hpp"
#include "core/analysis/upgrader.hpp"
#include "core/report/report.hpp"
#include "core/report/settings_list.hpp"
#include "core/report/witness.hpp"
#include "core/scene/layers.hpp"
#include "core/text/strings.hpp"

namespace vpfx::preview {

namespace {

/// The middle of its pixel. Null if the pack cannot be drawn.
json::Value spotValue(const Witness& witness, const EncodedPlanPointer& plan) {
    const Layer* scene = builtinLayer(witness.scene);
    if (!plan || !scene)
        return {};
    const Size size = plan->images[plan->outputs[witness.passIndex]].sizeOn(screenOf({*scene}, usualWindow));
    return {{"x", (witness.x + 0.5) / size.width}, {"y", (witness.y + 0.5) / size.height}};
}

json::Value witnessValue(const Witness& witness, const EncodedPlanPointer& plan) {
    return {{"scene", witness.scene},
            {"pass", witness.passIndex},
            {"spot", spotValue(witness, plan)},
            {"stripes", witness.spoilsPixels},
            {"text", sightingText(witness)},
            {"frame", witness.frame
                          ? json::Value{{"frame", witness.frame->number}, {"start", nameOf(witness.frame->start)}}
                          : json::Value()}};
}

/// Tells things of one description apart, by their order.
class Keys {
public:
    std::string next(const std::string& description) {
        const std::size_t earlier = counts_[description]++;
        return earlier == 0 ? description : fmt::format("{} #{}", description, earlier + 1);
    }

private:
    std::map<std::string, std::size_t> counts_;
};

json::Value snippetValue(const Location& where) {
    return textsValue({where.snippet.before, where.snippet.marked, where.snippet.after});
}

json::Value relatedValue(const Diagnostic& found) {
    json::Value list = json::Value::array();
    for (const LocatedRelated& related : found.related) {
        const char* usual = related.kind == Relation::Include ? "included from" : "also at";
        const bool hasSnippet = related.kind == Relation::Other;
        list.push({{"message", hasSnippet ? related.message : usual},
                   {"place", fileAndLine(related.where)},
                   {"snippet", snippetValue(hasSnippet ? related.where : Location())}});
    }
    return list;
}

json::Value fixValue(const std::optional<LocatedFix>& fix) {
    return fix ? json::Value{{"title", fix->title}, {"isSafe", fix->safe}} : json::Value();
}

/// A finding's key stays the same while lines come and go around it.
json::Value findingsValue(const PackState& state, Backend backend) {
    json::Value list = json::Value::array();
    Keys keys;
    for (const Diagnostic& found : state.report.diagnostics) {
        const Snippet& snippet = found.where.snippet;
        // What only other values show has no pixels in this revision.
        const EncodedPlanPointer plan =
            found.isOfOtherEdition() || found.isOfOtherReading ? nullptr : state.newest.plan;
        list.push({{"key", keys.next(fmt::format("{} {} {}", found.code, found.where.file, snippet.marked))},
                   {"code", found.code},
                   {"severity", nameOf(found.severity)},
                   {"message", inPageWords(found.message, backend)},
                   {"help", inPageWords(found.help, backend)},
                   {"place", fileAndLine(found.where)},
                   {"snippet", snippetValue(found.where)},
                   {"related", relatedValue(found)},
                   {"moreRelated", found.moreRelated},
                   {"inGame", found.inGame},
                   {"isOfOtherValues", found.isOfOtherEdition()},
                   {"fix", fixValue(found.fix)},
                   {"witness", found.witness ? witnessValue(*found.witness, plan) : json::Value()}});
    }
    return list;
}

/// A pass's key stays the same while others come and go. Without an id of its own, that is what it does.
json::Value passesValue(const Facts& facts) {
    std::map<std::string, std::size_t> namesakes;
    for (const Pass& pass : facts.graph.passes)
        ++namesakes[pass.name()];
    json::Value list = json::Value::array();
    Keys keys;
    for (const Pass& pass : facts.graph.passes) {
        std::vector<std::string> reads;
        reads.reserve(pass.inputs.size());
        for (const Input& input : pass.inputs)
            if (!facts.links()[pass.index].switchedOffInputs.contains(&input))
                reads.push_back((input.target ? input.target : input.texture).text);
        const std::string job = fmt::format("{} {}", facts.links()[pass.index].fragment->file.name(), pass.output.text);
        const bool hasOwnId = pass.label && namesakes[pass.name()] == 1;
        list.push({{"key", keys.next("pass " + (hasOwnId ? pass.name() : job))},
                   {"name", pass.label ? pass.name() : pass.title()},
                   {"output", pass.output.text},
                   {"isFinal", &pass == &facts.graph.finalPass()},
                   {"reads", textsValue(reads)},
                   {"isSwitchedOff", facts.links()[pass.index].isSwitchedOff}});
    }
    return list;
}

json::Value caveatsValue(const PackState& state, Backend backend) {
    json::Value list = json::Value::array();
    for (const std::string& caveat : state.caveats)
        list.push(inPageWords(caveat, backend));
    for (const std::string& failure : state.report.failures)
        list.push(failure);
    return list;
}

json::Value revisionValue(const Revision& revision) {
    const Choices tried = revision.analysis ? revision.analysis->facts.config.allChoices() : Choices();
    return {{"number", revision.number},
            {"save", revision.save.number},
            {"time", revision.save.milliseconds},
            {"isTuned", !tried.empty() || (revision.analysis && revision.analysis->facts.config.variant)}};
}

/// Only the scene `layers` has any.
bool readsOutlines(const Pass& pass) {
    const ImageId outlines{ImageKind::Layer, static_cast<std::size_t>(WorldLayer::Outline)};
    return anyOf(pass.inputs, [&](const Input& input) { return input.reads == outlines; });
}

/// Null unless the pack is one of effects, for some version of the game.
json::Value effectsValue(const Revision& newest) {
    if (!newest.analysis || newest.analysis->facts.pack.profile.version.empty())
        return {};
    const Pack& drawn = newest.analysis->facts.pack;
    std::vector<std::string> ids;
    for (const JudgedReading* reading : newest.analysis->allReadings())
        if (const Pack& pack = reading->facts.pack;
            pack.graphFile && pack.reading.hasPasses && !has(ids, pack.reading.effect))
            ids.push_back(pack.reading.effect);
    std::ranges::sort(ids);
    return {{"ids", textsValue(ids)},
            {"chosen", drawn.reading.effect},
            {"game", drawn.profile.name},
            {"howToPlay", drawn.howToPlay()},
            {"upgradeTo", gameToUpgradeTo(*newest.analysis)}};
}

json::Value drawnValue(const Revision& drawn) {
    if (!drawn.plan)
        return {};
    std::vector<std::string> inputs{"before"};
    for (const auto& [kind, name] : {std::pair(ImageKind::SceneDepth, "depth"), {ImageKind::ShadowDepth, "shadow"}})
        if (anyOf(drawn.plan->images, [kind = kind](const PlannedImage& image) { return image.kind == kind; }))
            inputs.emplace_back(name);
    return revisionValue(drawn)
        .set("passes", passesValue(drawn.analysis->facts))
        .set("inputs", textsValue(inputs))
        .set("remark", drawn.analysis->facts.pack.drawnAs)
        .set("needsLayers", anyOf(drawn.analysis->facts.graph.passes, readsOutlines))
        .set("readsEarlierFrames", drawn.plan->readsEarlierFrames);
}

/// What a setting is while no value is being tried for it.
std::string usualValueOf(const std::string& name, const SettingMark& mark, const Config& config) {
    const auto isForIt = [&](const Choice& choice) { return choice.name == name; };
    const Choice* ofVariant = config.variant ? findIf(config.variant->choices, isForIt) : nullptr;
    return ofVariant ? valueAs(mark.kind, ofVariant->value).value_or(mark.value) : mark.value;
}

json::Value tuningValue(const PackState& state, bool isChangeable) {
    if (!state.newest.analysis)
        return {};
    const Facts& facts = state.newest.analysis->facts;
    json::Value settings = json::Value::array();
    const auto add = [&](const ShaderSetting& setting, bool isOfGraph) {
        const auto isForIt = [&](const Choice& choice) { return choice.name == setting.name; };
        const auto isChanged = [&](const SettingMark& mark) { return facts.tuning.valueAt(mark) != mark.value; };
        settings.push(settingValue(setting, facts)
                          .set("usual", usualValueOf(setting.name, leadingMark(setting, facts), facts.config))
                          .set("isRange", isOfGraph)
                          .set("isUsed", isOfGraph || !setting.marksInUse(facts.shaders).empty())
                          .set("isTried", anyOf(facts.config.choices, isForIt))
                          .set("isChanged", anyOf(setting.marks, isChanged)));
    };
    for (const ShaderSetting& setting : facts.tuning.settings)
        add(setting, false);
    for (const ShaderSetting& setting : facts.tuning.graphValues)
        add(setting, true);
    json::Value variants = json::Value::array();
    for (const Variant& variant : state.variants)
        variants.push(variant.name);
    return {{"settings", settings},
            {"variants", variants},
            {"variant", facts.config.variant ? facts.config.variant->name : ""},
            {"canChange", isChangeable}};
}

json::Value triedValue(const PackState& state) {
    json::Value values = json::Value::object();
    for (const Choice& choice : state.triedValues)
        values.set(choice.name, choice.value);
    return {{"variant", state.triedVariant}, {"effect", state.triedEffect}, {"values", values}};
}

json::Value estimateValue(const RenderSummary& summary) {
    json::Value screens = json::Value::array();
    for (const EstimatedScreen& screen : estimatedScreens)
        screens.push(screen.name);
    json::Value gpus = json::Value::array();
    for (const RenderSummary::Estimate& estimate : summary.estimates) {
        json::Value times = json::Value::array();
        for (const TimeRange time : estimate.times)
            times.push(rangeText(time));
        gpus.push({{"name", estimate.gpu}, {"times", times}});
    }
    json::Value passes = json::Value::array();
    for (const RenderSummary::PassTime* pass : passesByShare(summary))
        passes.push({{"name", pass->name},
                     {"share", shareText(pass->share.value_or(0))},
                     {"time", rangeText(pass->estimate.value_or(TimeRange()))},
                     {"place", pass->costlyLines.empty() ? "" : fileAndLine(pass->costlyLines.front().where)}});
    return {{"screens", screens}, {"gpus", gpus}, {"passes", passes}, {"isWhole", summary.estimatesAll}};
}

} // namespace

json::Value textsValue(const std::vector<std::string>& texts) {
    return json::Value::array({texts.begin(), texts.end()});
}

json::Value valueOf(const PackState& state, const PackLocation& location, const std::string& device, Backend backend) {
    static const json::Value scenes = sceneList();
    const Revision& drawn = state.drawn;
    return {{"stateNumber", state.stateNumber},
            {"name", drawn.plan ? drawn.analysis->facts.pack.name.text : location.shown},
            {"device", device},
            {"scenes", scenes},
            {"newest", revisionValue(state.newest)},
            {"findings", findingsValue(state, backend)},
            {"tuning", tuningValue(state, canChange(location, backend))},
            {"effects", effectsValue(state.newest)},
            {"tried", triedValue(state)},
            {"estimate", state.estimate ? estimateValue(*state.estimate) : json::Value()},
            {"checking", state.isChecking},
            {"awaitsCheck", state.awaitsCheck},
            {"problem", inPageWords(state.problem, backend)},
            {"caveats", caveatsValue(state, backend)},
            {"drawn", drawnValue(drawn)},
            {"stale", state.isStale()},
            {"reading", state.isReading},
            {"remark", state.remark}};
}

} // namespace vpfx::preview
