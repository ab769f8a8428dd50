#include "core/deep/blur_finder.hpp"
#include "core/deep/question.hpp"
#include "core/text/strings.hpp"

#include <cmath>

namespace vpfx::execute {

namespace {

/// What the pixels that were followed found at one site.
struct UnevenSite {
    Ops ops;
    std::vector<double> weights;
    std::set<const BlurFinder*> finders;
};

} // namespace

void askAboutBlurs(const ExaminedPass& examined, std::vector<Question>& questions) {
    const Program& fragment = examined.compiled.fragmentOf(examined.pass);
    // A blur of an earlier frame loses some of it on purpose.
    const auto mayBeBlurred = [&](const Op& op) {
        return op.readsImage() && examined.compiled.imageRead(examined.pass, op).isColourOfScreen() &&
               !examined.compiled.plan->passes[examined.pass].bindings[op.image].showsEarlierFrames;
    };
    if (std::ranges::count_if(fragment.ops, mayBeBlurred) < (fragment.loopSites.empty() ? 3 : 1))
        return;

    // Three pixels far apart, in even and odd rows and columns. Weights that differ between them are a pattern.
    std::vector<BlurFinder> finders;
    for (const std::size_t lane : {0U, 39U, 58U})
        finders.emplace_back(lane, mayBeBlurred);
    const Probe following{[](const Op& op) { return !operation(op.kind).controls; },
                          [&](const Op& op, Machine& machine) {
                              if (&machine.program == &fragment)
                                  for (BlurFinder& finder : finders)
                                      finder.follow(op, machine);
                          }};
    PassRunner runner = examined.flat.atOwnSize().start(examined.pass, following);
    runner.shade(spreadOver(runner.size));
    if (wasCutShort(runner))
        return;

    std::map<SiteNumber, UnevenSite> sites;
    for (const BlurFinder& finder : finders) {
        for (const auto& [op, weights] : finder.uneven()) {
            UnevenSite& site = sites[op->site];
            site.ops.insert(op);
            site.weights.push_back(weights);
            site.finders.insert(&finder);
        }
    }
    for (const auto& [number, site] : sites) {
        const auto [least, most] = std::ranges::minmax(site.weights);
        if (site.finders.size() == finders.size() && most - least < 0.005)
            questions.push_back({Flaw::UnevenBlur, number, examined.pass,
                                 [ops = site.ops, weights = least](Experiment& experiment, Flaw& flaw) {
                                     flaw.operands = {weights};
                                     const auto even = [&](float sum) { return static_cast<float>(sum / weights); };
                                     const Difference change = experiment.changeBy(flaw.pass, changing(ops, even));
                                     return placeIfPlain(flaw, change, experiment);
                                 }});
    }
}

} // namespace vpfx::execute
