#include "core/deep/find_flaws.hpp"

#include "core/deep/question.hpp"

namespace vpfx::execute {

namespace {

std::vector<Question> questionsAbout(const Compiled& compiled, const Shot& first,
                                     const std::function<bool(std::size_t pass)>& isAsked) {
    FlatScenes flat(compiled, first);
    std::vector<Question> questions;
    for (std::size_t pass = 0; pass < compiled.plan->passes.size(); ++pass) {
        if (compiled.obstacleTo(pass) || !isAsked(pass))
            continue;
        const ExaminedPass examined{compiled, pass, traceOrigins(compiled, pass), flat};
        for (const auto drawUp : {askAboutCorners, askAboutHalfTexels, askAboutLights, askAboutVaryings, askAboutFrames,
                                  askAboutAxes, askAboutSeams, askAboutBlurs, askAboutQuotients, askAboutHashes})
            drawUp(examined, questions);
    }
    return questions;
}

} // namespace

FoundFlaws findFlaws(const Compiled& compiled, const std::vector<Shot>& shots, bool thinsSmallTargets,
                     const std::function<bool(std::size_t pass)>& isAsked) {
    FoundFlaws result;
    std::vector<Question> open = questionsAbout(compiled, shots.front(), isAsked);
    std::set<std::pair<Flaw::Kind, SiteNumber>> found;
    bool sawAll = compiled.obstacles().empty();
    const auto isFound = [&](const Question& question) { return found.contains({question.kind, question.site}); };
    const auto settles = [&](const Question& question, Experiment& experiment) {
        Flaw flaw{question.kind, compiled.sites[question.site], experiment.shot.name,
                  static_cast<std::uint32_t>(question.pass)};
        try {
            const Answer answer = question.ask(experiment, flaw);
            if (answer == Answer::Flawed) {
                result.flaws.push_back(std::move(flaw));
                found.insert({question.kind, question.site});
            }
            return answer != Answer::NotHere;
        } catch (const Experiment::TooHeavy&) { // which U110 reports
            sawAll = false;
            return true;
        }
    };
    for (std::uint32_t scene = 0; scene < shots.size() && !open.empty(); ++scene) {
        Experiment experiment(compiled, shots[scene], {Sample::Sparse, scene, thinsSmallTargets});
        std::erase_if(open,
                      [&](const Question& question) { return isFound(question) || settles(question, experiment); });
    }
    for (const Question& question : open)
        if (question.kind == Flaw::SineHash && sawAll && !isFound(question))
            result.unseenHashes.push_back(compiled.sites[question.site]);
    return result;
}

} // namespace vpfx::execute
