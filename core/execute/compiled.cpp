#include "core/execute/compiled.hpp"

#include "core/execute/tag.hpp"
#include "core/system/parallel.hpp"
#include "core/system/wire.hpp"
#include "core/text/strings.hpp"

#include <utility>

namespace vpfx::execute {

namespace {

/// `numbers` has the new number for each old one.
void renumberSites(Program& program, std::span<const SiteNumber> numbers) {
    for (Op& op : program.ops)
        op.site = numbers[op.site];
    for (SiteNumber& site : program.loopSites)
        site = numbers[site];
    program.outputSite = numbers[program.outputSite];
}

} // namespace

Compiled::Compiled(std::shared_ptr<const RenderPlan> source, std::unique_ptr<Compiled> earlier)
    : plan(std::move(source)), stages_(plan->stages.size()), readLater_(plan->passes.size()),
      writers_(plan->images.size()) {
    if (earlier && earlier->plan->limits.programSize == plan->limits.programSize)
        takeUnchangedStages(*earlier);
    earlier.reset();
    translateStages();
    for (std::size_t pass = 0; pass < plan->passes.size(); ++pass)
        if (!isKeepingPass(pass))
            writers_[plan->passes[pass].output].push_back(pass);
    std::vector<bool> isRead;
    for (const PlannedImage& image : plan->images)
        isRead.push_back(image.framesBack > 0);
    for (std::size_t pass = plan->passes.size(); pass-- > 0;) {
        readLater_[pass] = isRead[plan->passes[pass].output] && !isKeepingPass(pass);
        for (const PlannedBinding& binding : plan->passes[pass].bindings)
            if (binding.kind == PlannedBinding::Sampler)
                isRead[binding.image] = true;
    }
}

void Compiled::takeUnchangedStages(Compiled& earlier) {
    for (std::size_t at = 0; at < std::min(stages_.size(), earlier.stages_.size()); ++at)
        if (!earlier.stages_[at].obstacle && encode(plan->stages[at]) == encode(earlier.plan->stages[at]))
            stages_[at] = std::move(earlier.stages_[at]);
}

Compiled::Translated Compiled::translateAlone(const PlannedStage& stage) const {
    Translated result;
    Sites own = sites;
    if (stage.sites.instructions.empty())
        result.obstacle = {Unsupported::NoSites, {stage.shader}};
    try {
        result.program = translate(stage, own, plan->limits.programSize);
    } catch (const CannotRun& refusal) {
        result.obstacle = refusal.what;
    }
    for (SiteNumber number = 0; number < own.size(); ++number)
        result.sites.push_back({own[number], number});
    return result;
}

/// Its sites get the numbers that they have in the whole pack.
void Compiled::joinSites(Translated& stage) {
    std::vector<SiteNumber> numbers;
    for (NumberedSite& one : stage.sites) {
        numbers.resize(std::max<std::size_t>(numbers.size(), one.number + 1));
        const SiteNumber old = std::exchange(one.number, sites.numberOf(one.site));
        numbers[old] = one.number;
    }
    renumberSites(stage.program, numbers);
}

void Compiled::translateStages() {
    sites.numberOf({}); // a stand-in's tag needs a site, even if nothing can be translated
    inParallel(stages_.size(), [&](std::size_t at) {
        if (stages_[at].sites.empty())
            stages_[at] = translateAlone(plan->stages[at]);
    });
    for (std::size_t at = 0; at < stages_.size(); ++at) {
        joinSites(stages_[at]);
        if (sites.size() > tag::mostSites)
            stages_[at] = {.obstacle = Unsupported{Unsupported::TooLarge, {plan->stages[at].shader}}};
    }
}

std::optional<std::size_t> Compiled::lastWriter(std::size_t image, std::size_t beforePass) const {
    const auto later = std::ranges::lower_bound(writers_[image], beforePass);
    return later == writers_[image].begin() ? std::nullopt : std::optional(*std::prev(later));
}

std::optional<Unsupported> Compiled::obstacleTo(std::size_t pass) const {
    const PlannedPass& planned = plan->passes[pass];
    return stages_[stages_[planned.vertex].obstacle ? planned.vertex : planned.fragment].obstacle;
}

std::vector<Unsupported> Compiled::obstacles() const {
    std::vector<Unsupported> all;
    for (const Translated& stage : stages_) {
        const std::optional<Unsupported>& obstacle = stage.obstacle;
        if (obstacle && !anyOf(all, [&](const Unsupported& one) { return one.site.shader == obstacle->site.shader; }))
            all.push_back(*obstacle);
    }
    return all;
}

} // namespace vpfx::execute
