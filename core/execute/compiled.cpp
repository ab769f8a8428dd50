#include "core/execute/compiled.hpp"

#include "core/execute/tag.hpp"
#include "core/system/parallel.hpp"
#include "core/text/strings.hpp"

namespace vpfx::execute {

namespace {

/// Gives a program that was translated with sites of its own the numbers that those have in the whole pack.
void renumberSites(Program& program, const Sites& own, Sites& all) {
    std::vector<SiteNumber> numbers;
    numbers.reserve(own.size());
    for (SiteNumber site = 0; site < own.size(); ++site)
        numbers.push_back(all.numberOf(own[site]));
    for (Op& op : program.ops)
        op.site = numbers[op.site];
    for (SiteNumber& site : program.loopSites)
        site = numbers[site];
    program.outputSite = numbers[program.outputSite];
}

} // namespace

Compiled::Compiled(std::shared_ptr<const RenderPlan> source)
    : plan(std::move(source)), programs_(plan->stages.size()), obstacles_(plan->stages.size()),
      readLater_(plan->passes.size()), writers_(plan->images.size()) {
    translateStages();
    for (std::size_t pass = 0; pass < plan->passes.size(); ++pass)
        writers_[plan->passes[pass].output].push_back(pass);
    std::vector<bool> isRead(plan->images.size());
    for (std::size_t pass = plan->passes.size(); pass-- > 0;) {
        readLater_[pass] = isRead[plan->passes[pass].output];
        for (const PlannedBinding& binding : plan->passes[pass].bindings)
            if (binding.kind == PlannedBinding::Sampler)
                isRead[binding.image] = true;
    }
}

void Compiled::translateStages() {
    sites.numberOf({}); // a stand-in's tag needs a site, even if nothing can be translated
    std::vector<Sites> ownSites(programs_.size(), sites);
    inParallel(programs_.size(), [&](std::size_t at) {
        const PlannedStage& stage = plan->stages[at];
        if (stage.sites.instructions.empty())
            obstacles_[at] = {Unsupported::NoSites, {stage.shader}};
        try {
            programs_[at] = translate(stage, ownSites[at], plan->limits.programSize);
        } catch (const CannotRun& refusal) {
            obstacles_[at] = refusal.what;
        }
    });
    for (std::size_t at = 0; at < programs_.size(); ++at) {
        renumberSites(programs_[at], ownSites[at], sites);
        if (sites.size() > tag::mostSites) {
            obstacles_[at] = {Unsupported::TooLarge, {plan->stages[at].shader}};
            programs_[at] = {};
        }
    }
}

std::optional<std::size_t> Compiled::lastWriter(std::size_t image, std::size_t beforePass) const {
    const auto later = std::ranges::lower_bound(writers_[image], beforePass);
    return later == writers_[image].begin() ? std::nullopt : std::optional(*std::prev(later));
}

std::optional<Unsupported> Compiled::obstacleTo(std::size_t pass) const {
    const PlannedPass& planned = plan->passes[pass];
    return obstacles_[planned.vertex] ? obstacles_[planned.vertex] : obstacles_[planned.fragment];
}

std::vector<Unsupported> Compiled::obstacles() const {
    std::vector<Unsupported> all;
    for (const std::optional<Unsupported>& obstacle : obstacles_)
        if (obstacle && !anyOf(all, [&](const Unsupported& one) { return one.site.shader == obstacle->site.shader; }))
            all.push_back(*obstacle);
    return all;
}

} // namespace vpfx::execute
