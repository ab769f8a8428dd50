#pragma once

#include "core/deep/experiment.hpp"
#include "core/deep/flat_scene.hpp"
#include "core/deep/origins.hpp"
#include "core/render/deep_result.hpp"

#include <set>

namespace vpfx::execute {

// A defined value is a flaw only if the picture depends on it, so each is put to the test: it is changed, and the
// screen is drawn again.

enum class Answer {
    Fine,
    Flawed,
    NotHere, ///< It was not run in this scene, or did not show. Another may tell.
};

/// Whether one site of one pass has one kind of flaw.
struct Question {
    Flaw::Kind kind;
    SiteNumber site;
    std::size_t pass;
    /// The flaw comes with its kind, site, scene and pass, and is given the rest.
    std::function<Answer(Experiment&, Flaw&)> ask;
};

/// The first scene, made flat, at each size that is asked for.
class FlatScenes {
public:
    FlatScenes(const Compiled& compiled, const Shot& first) : compiled_(compiled), first_(first) {}

    FlatScene& atSize(Size screen);
    FlatScene& atOwnSize() { return atSize(first_.size); }

private:
    const Compiled& compiled_;
    const Shot& first_;
    std::map<std::pair<std::uint32_t, std::uint32_t>, FlatScene> scenes_;
};

/// A pass that is searched for flaws.
struct ExaminedPass {
    const Compiled& compiled;
    std::size_t pass;
    std::vector<TracedOp> ops;
    FlatScenes& flat; ///< For a quick look, which spares most passes the question.
};

using Ops = std::set<const Op*>;

/// The operations that pass a test, by site.
std::map<SiteNumber, Ops> opsBySite(const ExaminedPass& examined, const std::function<bool(const TracedOp&)>& test);

/// `ops` must outlive it.
Probe probeOf(const Ops& ops, Probe::Visit after);
/// One that changes each of their results.
Probe changing(const Ops& ops, std::function<float(float)> change);

/// Where a lane reads an image, from 0 to 1 across and up.
std::array<double, 2> coordinatesOf(const Op& read, const Machine& machine, std::size_t lane);

/// One under which each of these reads takes its texels from another place. `move` is given the image and the
/// coordinates, from 0 to 1.
using MoveRead = std::function<std::array<double, 2>(const Surface&, std::array<double, 2>)>;
Probe movingReads(const Ops& reads, MoveRead move);

/// Gives the flaw the pixel that differs most, and the share that differs. Flawed if there is any.
Answer placeFlaw(Flaw& flaw, const Difference& difference, const Compiled& compiled, const Shot& shot);
inline Answer placeFlaw(Flaw& flaw, const Difference& difference, const Experiment& experiment) {
    return placeFlaw(flaw, difference, experiment.compiled, experiment.shot);
}
/// Likewise, but only if some pixel differs plainly.
inline Answer placeIfPlain(Flaw& flaw, const Difference& difference, const Experiment& experiment) {
    return difference.moved > 0 ? placeFlaw(flaw, difference, experiment) : Answer::NotHere;
}

/// As `placeFlaw`, with what it does to the screen if these operations, which give colours, give others.
Answer placeIfColourShows(const Ops& ops, Experiment& experiment, Flaw& flaw);

void askAboutCorners(const ExaminedPass& examined, std::vector<Question>& questions);
void askAboutHalfTexels(const ExaminedPass& examined, std::vector<Question>& questions);
void askAboutLights(const ExaminedPass& examined, std::vector<Question>& questions);
void askAboutVaryings(const ExaminedPass& examined, std::vector<Question>& questions);
void askAboutFrames(const ExaminedPass& examined, std::vector<Question>& questions);
void askAboutAxes(const ExaminedPass& examined, std::vector<Question>& questions);
void askAboutSeams(const ExaminedPass& examined, std::vector<Question>& questions);
void askAboutBlurs(const ExaminedPass& examined, std::vector<Question>& questions);
void askAboutQuotients(const ExaminedPass& examined, std::vector<Question>& questions);
void askAboutHashes(const ExaminedPass& examined, std::vector<Question>& questions);
/// For a sum that a survey saw swallow a pixel's step: whether that shows, and which built-in value is to blame.
Answer askAboutLostDigits(SiteNumber site, Experiment& experiment, Flaw& flaw);

} // namespace vpfx::execute
