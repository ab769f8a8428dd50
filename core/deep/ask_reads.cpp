// Where a pass reads its inputs: U113 and U117.
#include "core/deep/question.hpp"

#include <cmath>

namespace vpfx::execute {

namespace {

/// The reads that pass a test, by the image that they read, if that has the screen's shape.
std::map<const PlannedImage*, Ops> readsByImage(const ExaminedPass& examined,
                                                const std::function<bool(const TracedOp&)>& test) {
    std::map<const PlannedImage*, Ops> reads;
    for (const TracedOp& traced : examined.ops) {
        if (!traced.op->readsImage() || !test(traced))
            continue;
        if (const PlannedImage& image = examined.compiled.imageRead(examined.pass, *traced.op); image.isScreenShaped())
            reads[&image].insert(traced.op);
    }
    return reads;
}

/// How much of one side of an image is read.
struct ReadRange {
    double low = 1;
    double high = 0;

    void add(double coordinate) {
        low = std::min(low, std::max(coordinate, 0.0));
        high = std::max(high, std::min(coordinate, 1.0));
    }
    [[nodiscard]] double size() const { return high - low; }
    /// Whether it is about this share of the side, at either end.
    [[nodiscard]] bool isEnd(double share) const {
        const bool touchesEnd = std::min(low, 1 - high) < 0.2 * share + 0.01;
        return touchesEnd && size() > 0.6 * share && size() < std::min(1.4 * share + 0.05, (1 + share) / 2);
    }
};

Answer askAboutCorner(const PlannedImage& image, const Ops& reads, Experiment& experiment, Flaw& flaw) {
    ReadRange across;
    ReadRange up;
    const auto noteReach = [&](const Op& op, Machine& machine) {
        eachLane(machine.pixelsRunning(), [&](std::size_t lane) {
            const std::array<double, 2> at = coordinatesOf(op, machine, lane);
            across.add(at[0]);
            up.add(at[1]);
        });
    };
    experiment.watch(flaw.pass, probeOf(reads, noteReach), {});
    if (across.size() < 0)
        return Answer::NotHere;
    // The pixel's place may have been divided by the screen's size, or by the input's.
    const double scale = experiment.compiled.outputOf(flaw.pass).scale;
    for (const double share : {scale / image.scale, scale})
        if (share < 1 && across.isEnd(share) && up.isEnd(share) &&
            (flaw.operands.empty() || std::abs(share - across.size()) < std::abs(flaw.operands[0] - across.size())))
            flaw.operands = {share};
    return flaw.operands.empty() ? Answer::Fine : placeIfColourShows(reads, experiment, flaw);
}

Answer askAboutHalfTexel(const Ops& read, Experiment& experiment, Flaw& flaw) {
    const auto isHalf = [](double texels) { return std::abs(std::abs(texels) - 0.5) < 0.05; };
    const Tile* tile = nullptr;
    Mask hasRead = 0;
    bool isRepeated = false;
    std::size_t off = 0;
    std::size_t others = 0;
    const auto noteOffsets = [&](const Op& op, Machine& machine) {
        const Size size = machine.images[op.image]->size;
        isRepeated = isRepeated || (hasRead & machine.pixelsRunning()) != 0;
        hasRead |= machine.pixelsRunning();
        eachLane(machine.pixelsRunning(), [&](std::size_t lane) {
            const std::array<double, 2> at = coordinatesOf(op, machine, lane);
            const double across = at[0] * size.width - (tile->x[lane] + 0.5);
            const double up = at[1] * size.height - (tile->y[lane] + 0.5);
            if (!isHalf(across) || !isHalf(up))
                ++others;
            else if (++off == 1)
                flaw.operands = {std::copysign(0.5, across), std::copysign(0.5, up)};
        });
    };
    const auto beginTile = [&](const SampledTile& next) {
        tile = &next.tile;
        hasRead = 0;
    };
    const auto mayBeOff = [&](const PassRunner&, const Shaded&) { return !isRepeated && (off > 0 || others == 0); };
    experiment.watch(flaw.pass, probeOf(read, noteOffsets), {beginTile, mayBeOff});
    if (off + others == 0)
        return Answer::NotHere;
    // The coordinates may be clamped along the borders, of which a sample holds more than its share.
    return isRepeated || off < 4 * others ? Answer::Fine : placeIfColourShows(read, experiment, flaw);
}

} // namespace

void askAboutCorners(const ExaminedPass& examined, std::vector<Question>& questions) {
    if (examined.compiled.outputOf(examined.pass).scale == 1)
        return;
    const auto isByPixel = [](const TracedOp& read) {
        return read.a.has(ValueOrigin::FragCoord) && read.b.has(ValueOrigin::FragCoord);
    };
    for (const auto& entry : readsByImage(examined, isByPixel))
        questions.push_back({Flaw::OneCorner, (*entry.second.begin())->site, examined.pass,
                             [entry](Experiment& experiment, Flaw& flaw) {
                                 return askAboutCorner(*entry.first, entry.second, experiment, flaw);
                             }});
}

void askAboutHalfTexels(const ExaminedPass& examined, std::vector<Question>& questions) {
    const auto fragmentReads =
        readsByImage(examined, [](const TracedOp& read) { return read.stage == Stage::Fragment; });
    for (const auto& [image, reads] : fragmentReads) {
        const Op& first = **reads.begin();
        if (reads.size() == 1 && first.kind == Opcode::Sample &&
            examined.compiled.outputOf(examined.pass).isScreenShaped() &&
            image->scale == examined.compiled.outputOf(examined.pass).scale)
            questions.push_back(
                {Flaw::HalfTexel, first.site, examined.pass, std::bind_front(askAboutHalfTexel, reads)});
    }
}

} // namespace vpfx::execute
