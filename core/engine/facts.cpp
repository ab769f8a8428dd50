#include "core/engine/facts.hpp"
#include "core/text/escape.hpp"
#include "core/text/failure.hpp"
#include "core/text/strings.hpp"
#include "core/text/suggest.hpp"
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

std::unique_ptr<const Pack> readAsConfigured(Archive files, const Config& config) {
    std::unique_ptr<Pack> pack = readPack(std::move(files), *config.profile, config.limits);
    if (!config.variant)
        return pack;
    checkScales(*pack, *config.variant);
    for (const TargetScale& one : config.variant->scales)
        pack->graph.setScale(one.target, one.scale);
    return pack;
}

struct Facts::Shared {
    Shared(std::unique_ptr<PackText> read, const Cancel& cancel) : text(std::move(read)) {
        text->shaders.finish(text->config.failFast, cancel);
        text->textures.finish(cancel);
        for (const Pass& pass : text->pack.graph.passes)
            links.push_back(link(text->pack, text->shaders, pass));
        markSwitchedOff(text->pack.graph, text->tuning, links);
        fates = fatesOf(text->pack.graph, [this](const Pass& pass) { return links[pass.index].coverage; });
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
