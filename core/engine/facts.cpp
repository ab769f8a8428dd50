#include "core/engine/facts.hpp"
#include "core/text/strings.hpp"

namespace vpfx {

struct Facts::Shared {
    Shared(std::unique_ptr<PackText> read, const Cancel& cancel) : text(std::move(read)) {
        text->shaders.finish(text->config.failFast, cancel);
        text->textures.finish(cancel);
        for (const Pass& pass : text->pack.graph.passes)
            links.push_back(link(text->pack, text->shaders, pass));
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
