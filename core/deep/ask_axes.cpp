#include "core/deep/question.hpp"
#include "core/execute/frame_values.hpp"
#include "core/text/strings.hpp"

#include <cmath>

namespace vpfx::execute {

namespace {

/// Where one pixel of a pass reads the pictures of the screen, by read and in order.
using Coordinates = std::map<const Op*, std::vector<std::array<double, 2>>>;

/// Runs one pixel on screens that are 1, 3 or 9 times as long on one side. It then has the same place on each.
class StretchedScreens {
public:
    StretchedScreens(const ExaminedPass& examined, const Ops& reads) : examined_(examined), reads_(reads) {}

    [[nodiscard]] bool canDiffer() {
        const auto asksSize = [](const TracedOp& one) {
            return one.op->kind == Opcode::Width || one.op->kind == Opcode::Height;
        };
        return anyOf(examined_.ops, asksSize) ||
               readsChange(examined_.compiled, examined_.pass, sceneFor(0, 1).uniforms, sceneFor(0, 3).uniforms) ||
               readsChange(examined_.compiled, examined_.pass, sceneFor(0, 1).uniforms, sceneFor(1, 3).uniforms);
    }

    /// Of the nth time that the read ran. NaN if it did not.
    double coordinate(const Op* read, std::size_t nth, std::size_t axis, std::size_t stretchedAxis,
                      std::uint32_t times) {
        const auto [known, isNew] = runs_.try_emplace({times == 1 ? 0 : stretchedAxis, times});
        if (isNew)
            known->second = run(stretchedAxis, times);
        const std::vector<std::array<double, 2>>& all = known->second[read];
        return nth < all.size() ? all[nth][axis] : NAN;
    }

private:
    static constexpr Size usual{960, 544}; // which can be halved five times

    FlatScene& sceneFor(std::size_t axis, std::uint32_t times) {
        return examined_.flat.atSize({usual.width * (axis == 0 ? times : 1), usual.height * (axis == 1 ? times : 1)});
    }

    Coordinates run(std::size_t axis, std::uint32_t times) {
        constexpr std::size_t mostTimesNoted = 16;
        const Size size = examined_.compiled.outputOf(examined_.pass).sizeOn(usual);
        std::array pixel{size.width * 3 / 8, size.height * 5 / 7};
        pixel.at(axis) = pixel.at(axis) * times + times / 2;
        const std::size_t lane = pixel[1] % 2 * 2 + pixel[0] % 2;
        Coordinates noted;
        const Probe noting = probeOf(reads_, [&](const Op& read, Machine& machine) {
            if (hasLane(machine.pixelsRunning(), lane) && noted[&read].size() < mostTimesNoted)
                noted[&read].push_back(coordinatesOf(read, machine, lane));
        });
        PassRunner runner = sceneFor(axis, times).start(examined_.pass, noting);
        runner.shade({std::array{pixel[0] & ~1U, pixel[0] | 1U}, std::array{pixel[1] & ~1U, pixel[1] | 1U}});
        return noted;
    }

    const ExaminedPass& examined_;
    const Ops& reads_;
    std::map<std::pair<std::size_t, std::uint32_t>, Coordinates> runs_; ///< By the stretched axis, and how many times.
};

/// Whether a part of the read's coordinate shrinks as one over the other side, and its own side changes nothing.
bool stepsByOtherAxis(const Op* read, std::size_t axis, StretchedScreens& screens) {
    constexpr double leastStep = 1e-4;
    constexpr double slack = 0.05;
    const std::size_t other = 1 - axis;
    for (std::size_t nth = 0; !std::isnan(screens.coordinate(read, nth, axis, axis, 1)); ++nth) {
        const auto at = [&](std::size_t stretched, std::uint32_t times) {
            return screens.coordinate(read, nth, axis, stretched, times);
        };
        const double change = at(other, 3) - at(other, 1);
        const double tolerance = slack * std::abs(change);
        if (std::abs(change) > leastStep && std::abs(at(axis, 3) - at(axis, 1)) < tolerance &&
            std::abs(at(other, 9) - at(other, 3) - change / 3) < tolerance)
            return true;
    }
    return false;
}

} // namespace

void askAboutAxes(const ExaminedPass& examined, std::vector<Question>& questions) {
    std::vector<const Op*> inOrder;
    for (const TracedOp& traced : examined.ops)
        if (traced.stage == Stage::Fragment && traced.op->readsImage() && traced.op->kind != Opcode::Fetch &&
            examined.compiled.imageRead(examined.pass, *traced.op).isScreenShaped())
            inOrder.push_back(traced.op);
    const Ops reads(inOrder.begin(), inOrder.end());
    StretchedScreens screens(examined, reads);
    if (reads.empty() || !screens.canDiffer())
        return;
    for (std::size_t axis = 0; axis < 2; ++axis) {
        std::vector<const Op*> wrong;
        std::ranges::copy_if(inOrder, std::back_inserter(wrong),
                             [&](const Op* read) { return stepsByOtherAxis(read, axis, screens); });
        if (wrong.empty())
            continue;
        questions.push_back({Flaw::OtherAxis, wrong.front()->site, examined.pass,
                             [axis, ops = Ops(wrong.begin(), wrong.end())](Experiment& experiment, Flaw& flaw) {
                                 flaw.operands = {static_cast<double>(axis)};
                                 return placeIfColourShows(ops, experiment, flaw);
                             }});
    }
}

} // namespace vpfx::execute
