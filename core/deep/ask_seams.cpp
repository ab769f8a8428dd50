#include "core/deep/colour_table.hpp"
#include "core/deep/question.hpp"

#include <cmath>

namespace vpfx::execute {

namespace {

/// Where a read blends two slices along an axis: the middle of the nearer one's last texel. Coordinates are from 0
/// to 1.
std::optional<double> besideSeam(const ColourTable& table, const Surface& image, std::size_t axis, double coordinate) {
    constexpr double reach = 0.5 - 1.0 / 128; // in texels; a GPU places a read to a 256th of one
    const double length = axis == 0 ? image.size.width : image.size.height;
    const double texels = coordinate * length;
    const double seam = std::round(texels / table.sliceSide) * table.sliceSide;
    const bool isBetweenSlices = table.repeats || (seam > 0 && seam < length);
    if (!table.hasSeams.at(axis) || !isBetweenSlices || !(std::abs(texels - seam) < reach))
        return std::nullopt;
    return (seam + (texels < seam ? -0.5 : 0.5)) / length;
}

/// Gives each lane another corner, edge or inner point of the colour cube.
void readColourCube(const Op& read, Machine& machine) {
    const std::span<const Reg> channels = machine.program[read.writes];
    for (std::size_t channel = 0; channel < 3; ++channel)
        for (std::size_t lane = 0; channels[channel] != 0 && lane < lanes; ++lane)
            machine.setNumber(channels[channel], lane, static_cast<float>(lane >> 2 * channel & 3U) / 3);
}

/// False only if the reads ran on such colours, and kept clear of the seams.
bool mayBlendSlices(const ExaminedPass& examined, const ColourTable& table, const Ops& reads) {
    bool hasRun = false;
    bool blends = false;
    const auto isWanted = [&](const Op& op) {
        return reads.contains(&op) || (op.kind != Opcode::Gather && op.readsImage() &&
                                       examined.compiled.imageRead(examined.pass, op).isColourOfScreen());
    };
    const auto look = [&](const Op& read, Machine& machine) {
        if (!reads.contains(&read))
            return readColourCube(read, machine);
        eachLane(machine.pixelsRunning(), [&](std::size_t lane) {
            hasRun = true;
            for (std::size_t axis = 0; axis < 2; ++axis)
                blends = blends || besideSeam(table, *machine.images[read.image], axis,
                                              coordinatesOf(read, machine, lane).at(axis));
        });
    };
    const Probe probe{isWanted, look};
    PassRunner runner = examined.flat.atOwnSize().start(examined.pass, probe);
    runner.shade(spreadOver(runner.size));
    return blends || !hasRun;
}

Answer askAboutSeam(const ColourTable& table, const Ops& reads, Experiment& experiment, Flaw& flaw) {
    std::array<std::size_t, 2> blended{};
    const Probe mending = movingReads(reads, [&](const Surface& image, std::array<double, 2> at) {
        for (std::size_t axis = 0; axis < 2; ++axis) {
            if (const std::optional<double> clear = besideSeam(table, image, axis, at.at(axis))) {
                at.at(axis) = *clear;
                ++blended.at(axis);
            }
        }
        return at;
    });
    const Difference difference = experiment.changeBy(flaw.pass, mending);
    flaw.operands = {blended[1] > blended[0] ? 1.0 : 0.0, static_cast<double>(table.sliceSide),
                     static_cast<double>(difference.mostLevels)};
    return placeIfPlain(flaw, difference, experiment);
}

} // namespace

void askAboutSeams(const ExaminedPass& examined, std::vector<Question>& questions) {
    std::map<const PlannedImage*, std::map<SiteNumber, Ops>> lookUps;
    for (const TracedOp& traced : examined.ops) {
        const Op& op = *traced.op;
        if (op.kind == Opcode::Sample && (traced.a | traced.b).has(ValueOrigin::Colour))
            if (const PlannedImage& image = examined.compiled.imageRead(examined.pass, op);
                image.texture && examined.compiled.filteringOf(examined.pass, op).linear)
                lookUps[&image][op.site].insert(&op);
    }
    for (const auto& [image, bySite] : lookUps) {
        std::optional<ColourTable> table = colourTableIn(*image);
        if (!table)
            continue;
        for (const auto& [site, reads] : bySite) {
            table->repeats = examined.compiled.filteringOf(examined.pass, **reads.begin()).repeat;
            if (mayBlendSlices(examined, *table, reads))
                questions.push_back(
                    {Flaw::TableSeam, site, examined.pass, std::bind_front(askAboutSeam, *table, reads)});
        }
    }
}

} // namespace vpfx::execute
