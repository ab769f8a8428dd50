#include "core/engine/facts.hpp"
#include "core/text/escape.hpp"
#include "core/text/failure.hpp"
#include "core/text/strings.hpp"
#include "core/text/suggest.hpp"
#include "core/tuning/graph_values.hpp"
#include "core/tuning/switched_off.hpp"

namespace vpfx {

void checkScales(const Pack& pack, const Variant& variant) {
    std::vector<std::string> ids;
    for (const Target& target : pack.graph.targets())
        ids.push_back(target.id.text);
    for (const TargetScale& one : variant.scales)
        if (!pack.customTarget(one.target) && !pack.graph.passes.empty())
            throw Failure("{}: the pack has no target {}; {}", one.source, quote(one.target),
                          didYouMean(nearest(one.target, ids), "write an id from the graph's `targets`, in quotes"));
}

/// With the scales of the config's variant.
static std::unique_ptr<Pack> readAsConfigured(std::shared_ptr<const Archive> files, const Reading& reading,
                                              const Config& config) {
    std::unique_ptr<Pack> pack = reading.game->format->read(std::move(files), reading, config.limits);
    if (!config.variant)
        return pack;
    checkScales(*pack, *config.variant);
    for (const TargetScale& one : config.variant->scales)
        pack->graph.setScale(one.target, one.scale);
    return pack;
}

static Tuning tuningOf(const Pack& pack, const Config& config, const Tuning* marks) {
    Tuning tuning = marks ? marks->unchosen() : Tuning(pack);
    tuning.graphValues.clear(); // which are each reading's own
    tuning.choose(config.allChoices(), pack.archive);
    return tuning;
}

PackText::PackText(std::shared_ptr<const Archive> files, Config chosen, UnitCache& units, CompileService* compiler,
                   const Cancel& cancel, Shared shared)
    : config(std::move(chosen)),
      readings(config.reading ? std::vector{*config.reading}
                              : formatOf(*files).readingsOf(*files, config.wanted, config.limits)),
      read_(readAsConfigured(std::move(files), readings.front(), config)),
      tuned_(tuningOf(*read_, config, shared.marks)),
      shaders(pack, config.limits, {tuning.substitutions(), config.openShaders, shared.change}, units, compiler,
              cancel),
      textures(pack, config.limits, compiler) {
    tuned_.graphValues = graphValuesOf(pack.graph, shaders, tuning);
    tuned_.choose(config.allChoices(), pack.archive);
    hasOtherValues = setChosenValues(read_->graph, tuning);
}

void PackText::requireKnownChoices() const {
    for (const Choice& choice : config.allChoices()) {
        const auto knowsIt = [&](const std::unique_ptr<PackText>& other) { return other->tuning.find(choice.name); };
        if (pack.archive.opened() && !anyOf(others, knowsIt)) // else a finding says why there are no files
            tuning.check(choice, pack.archive);
    }
}

struct Facts::Shared {
    Shared(std::unique_ptr<PackText> read, const Cancel& cancel) : text(std::move(read)) {
        text->shaders.finish(text->config.failFast, cancel);
        text->textures.finish(cancel);
        linkPasses();
        if (text->read_->chooseBackEnd(anyOf(links, declaresPassBlock)))
            linkPasses();
        markSwitchedOff(text->pack.graph, text->tuning, links);
        fates = fatesOf(text->pack.graph, [this](const Pass& pass) { return links[pass.index].coverage; });
    }

    void linkPasses() {
        links.clear();
        for (const Pass& pass : text->pack.graph.passes)
            links.push_back(link(text->pack, text->shaders, pass));
    }

    static bool declaresPassBlock(const Link& link) {
        return anyOf(link.bindings, [](const Binding& binding) {
            return binding.source == Binding::FromPass || binding.source == Binding::Sizes;
        });
    }

    std::unique_ptr<PackText> text;
    std::vector<Link> links;
    std::vector<Fate> fates;
    mutable std::mutex mutex;
    mutable std::map<std::string, Lookalike> lookalikes;
};

Facts::Facts(std::unique_ptr<PackText> text, const Cancel& cancel)
    : shared_(std::make_shared<const Shared>(std::move(text), cancel)), config(shared_->text->config),
      pack(shared_->text->pack), graph(pack.graph), tuning(shared_->text->tuning), shaders(shared_->text->shaders),
      textures(shared_->text->textures) {}

const std::vector<Fate>& Facts::fates() const {
    return shared_->fates;
}

const std::vector<Link>& Facts::links() const {
    return shared_->links;
}

const Lookalike& Facts::lookalike(const std::string& missing) const {
    const std::lock_guard lock(shared_->mutex);
    const auto [known, fresh] = shared_->lookalikes.try_emplace(missing);
    if (fresh && shared_->lookalikes.size() <= config.limits.guesses)
        known->second = findLookalike(pack.archive, missing);
    return known->second;
}

} // namespace vpfx
