#include "core/deep/steps.hpp"

#include "core/text/strings.hpp"

#include <cmath>

namespace vpfx::execute {

namespace {

constexpr std::uint32_t tilesAlongDiagonal = 4;
constexpr int fewestPixels = 4; // of those; one row or one column has two of them

bool compares(Opcode kind) {
    return kind == Opcode::Less || kind == Opcode::LessEqual || kind == Opcode::Equal;
}

bool takesStep(Opcode kind) {
    using enum Opcode;
    return compares(kind) || has(std::array{Floor, Ceil, Trunc, Round, ToInt, ToUint}, kind);
}

/// For a comparison, how far apart its two sides are.
double steppedValue(const Op& op, const Machine& machine, std::size_t lane) {
    return static_cast<double>(machine.numberAt(op.a, lane)) - (compares(op.kind) ? machine.numberAt(op.b, lane) : 0);
}

/// Sixteen blocks in a row on a diagonal, so that a pattern that repeats along either axis is met.
Tile diagonalTile(Size size, std::uint32_t number) {
    Tile tile = Tile::at(0, 0);
    for (std::uint32_t lane = 0; lane < lanes; ++lane) {
        const auto along = [&](std::uint32_t side, std::uint32_t inBlock) {
            const std::uint32_t blocks = (side + 1) / 2;
            return 2 * ((blocks * (2 * number + 1) / (2 * tilesAlongDiagonal + 1) + lane / 4) % blocks) + inBlock;
        };
        tile.x[lane] = along(size.width, lane % 2);
        tile.y[lane] = along(size.height, lane / 2 % 2);
    }
    return tile;
}

void readPattern(Pattern pattern, const Op& read, Machine& machine) {
    const Surface& image = *machine.images[read.image];
    eachLane(machine.flow.active, [&](std::size_t lane) {
        const std::array<double, 2> at = coordinatesOf(read, machine, lane);
        const auto texel = [&](double coordinate, double side) {
            return machine.filtering[read.image].linear && read.kind == Opcode::Sample
                       ? coordinate * side
                       : std::floor(coordinate * side + 0.002);
        };
        const double row = texel(at[1], image.size.height);
        const double upAndDown = std::abs(row - 14 * std::floor(row / 14) - 7);
        double phase = 0.13 * texel(at[0], image.size.width) + 0.29 * (pattern == Pattern::Ridges ? row : upAndDown);
        for (const Reg channel : machine.program[read.writes]) {
            const double ridge = 2 * std::abs(phase - std::floor(phase) - 0.5);
            const double value = pattern == Pattern::Ridges ? ridge : std::floor(ridge + 0.5);
            if (channel != 0)
                machine.setNumber(channel, lane, static_cast<float>(image.isDepth ? 0.002 + 0.01 * value : value));
            phase += pattern == Pattern::Ridges ? 0.2 : 0;
        }
    });
}

Probe showing(Pattern pattern, const Compiled& compiled, std::size_t pass, double error) {
    const auto readsPicture = [pattern, &compiled, pass](const Op& op) {
        return pattern != Pattern::Flat && op.readsImage() && !compiled.imageRead(pass, op).texture;
    };
    Probe probe{readsPicture, std::bind_front(readPattern, pattern)};
    probe.varyingError = error;
    return probe;
}

/// One run of one operation.
struct TakenStep {
    const Op* op;
    Mask pixels;
    Row first; ///< Its first operand.
    std::array<double, lanes> values;
    Row results;

    /// The same for `x < y` as for `y < x`.
    [[nodiscard]] Hash hashOfSizes() const {
        Row sizes;
        for (std::size_t lane = 0; lane < lanes; ++lane)
            sizes[lane] = std::bit_cast<std::uint32_t>(static_cast<float>(std::abs(values[lane])));
        return hashOf(sizes);
    }
};
/// By the tile, the operation's place in its program, and which time it was that it ran there.
using TakenSteps = std::map<std::tuple<std::uint32_t, std::ptrdiff_t, std::size_t>, TakenStep>;

TakenSteps stepsTaken(const Ops& steps, std::size_t pass, FlatScene& scene, const Probe& shown) {
    constexpr std::size_t mostTimesNoted = 4;
    TakenSteps taken;
    std::map<const Op*, std::size_t> times;
    std::uint32_t tile = 0;
    Probe noting = shown;
    noting.wants = [&](const Op& op) { return steps.contains(&op) || shown.wants(op); };
    noting.after = [&](const Op& op, Machine& machine) {
        if (op.readsImage())
            return shown.after(op, machine);
        const std::size_t time = times[&op]++;
        if (time >= mostTimesNoted)
            return;
        TakenStep step{&op, machine.pixelsRunning(), machine.values[op.a], {}, machine.values[op.to]};
        for (std::size_t lane = 0; lane < lanes; ++lane)
            step.values[lane] = steppedValue(op, machine, lane);
        taken.emplace(std::tuple(tile, &op - machine.program.ops.data(), time), step);
    };
    PassRunner runner = scene.start(pass, noting);
    for (; tile < tilesAlongDiagonal && !wasCutShort(runner); ++tile) {
        times.clear();
        runner.shade(diagonalTile(runner.size, tile));
    }
    return taken;
}

std::vector<Shaded> drawnOn(Pattern pattern, const Compiled& compiled, std::size_t pass, FlatScene& scene,
                            double error) {
    const Probe patterned = showing(pattern, compiled, pass, error);
    PassRunner runner = scene.start(pass, patterned);
    std::vector<Shaded> tiles;
    for (std::uint32_t tile = 0; tile < tilesAlongDiagonal && !wasCutShort(runner); ++tile)
        tiles.push_back(runner.shade(diagonalTile(runner.size, tile)));
    return tiles;
}

bool changesOn(Pattern pattern, const Compiled& compiled, std::size_t pass, FlatScene& scene) {
    const std::vector<Shaded> high = drawnOn(pattern, compiled, pass, scene, varyingErrorOfGpus);
    const std::vector<Shaded> low = drawnOn(pattern, compiled, pass, scene, -varyingErrorOfGpus);
    int pixels = 0;
    for (std::size_t tile = 0; tile < std::min(high.size(), low.size()); ++tile) {
        Mask moved = high[tile].written ^ low[tile].written;
        eachLane(high[tile].written & low[tile].written, [&](std::size_t lane) {
            for (std::uint32_t shift = 0; shift < 32; shift += 8) {
                const auto levelIn = [&](const Shaded& one) {
                    return static_cast<int>(one.texels[lane] >> shift & 255U);
                };
                moved |=
                    std::abs(levelIn(high[tile]) - levelIn(low[tile])) > Difference::plainLevels ? maskOfLane(lane) : 0;
            }
        });
        pixels += std::popcount(moved);
    }
    return pixels >= fewestPixels;
}

} // namespace

bool mayChangePicture(const Compiled& compiled, std::size_t pass, FlatScene& scene) {
    return changesOn(Pattern::Ridges, compiled, pass, scene) || changesOn(Pattern::Zigzags, compiled, pass, scene);
}

Ops stepsOnVaryings(const std::vector<TracedOp>& ops) {
    Ops steps;
    for (const TracedOp& traced : ops)
        if (const Origins both = traced.a | traced.b;
            takesStep(traced.op->kind) && both.has(ValueOrigin::Varying) && !both.has(ValueOrigin::SineHash))
            steps.insert(traced.op);
    return steps;
}

Jumps findJumps(Pattern pattern, const Ops& steps, const Compiled& compiled, std::size_t pass, FlatScene& scene) {
    const TakenSteps high = stepsTaken(steps, pass, scene, showing(pattern, compiled, pass, varyingErrorOfGpus));
    const TakenSteps low = stepsTaken(steps, pass, scene, showing(pattern, compiled, pass, -varyingErrorOfGpus));
    Jumps jumps;
    Ops run;
    std::map<SiteNumber, std::array<Mask, tilesAlongDiagonal>> jumped;
    for (const auto& [key, step] : high) {
        run.insert(step.op);
        const auto other = low.find(key);
        if (other == low.end())
            continue;
        eachLane(step.pixels & other->second.pixels, [&, &step = step, tile = std::get<0>(key)](std::size_t lane) {
            // Minus zero is no other result than zero.
            if (step.results[lane] << 1U == other->second.results[lane] << 1U)
                return;
            const SiteNumber number = step.op->site;
            JumpingSite* site = findIf(jumps.sites, [&](const JumpingSite& one) { return one.site == number; });
            site = site ? site : &jumps.sites.emplace_back(JumpingSite{number, pass});
            site->value = std::bit_cast<float>(step.first[lane]);
            site->widestMove = std::max(site->widestMove, std::abs(step.values[lane] - other->second.values[lane]));
            if (site->ops.insert(step.op).second)
                site->inputs.insert(step.hashOfSizes());
            jumped[number].at(tile) |= maskOfLane(lane);
        });
    }
    std::erase_if(jumps.sites, [&](const JumpingSite& site) {
        int pixels = 0;
        for (const Mask mask : jumped[site.site])
            pixels += std::popcount(mask);
        return pixels < fewestPixels;
    });
    jumps.ranAll = run.size() == steps.size();
    return jumps;
}

void settleStep(const Op& op, Machine& machine, double reach) {
    eachLane(machine.flow.active, [&](std::size_t lane) {
        const double value = steppedValue(op, machine, lane);
        double step = op.kind == Opcode::Round ? std::floor(value) + 0.5 : std::round(value);
        step = compares(op.kind) ? 0 : step;
        if (!(std::abs(value - step) <= reach) || std::abs(step) > 1e9)
            return;
        if (compares(op.kind))
            machine.values[op.to][lane] = op.kind == Opcode::Less ? 0 : 1;
        else if (op.kind == Opcode::ToInt || op.kind == Opcode::ToUint)
            machine.values[op.to][lane] = static_cast<std::uint32_t>(static_cast<std::int32_t>(step));
        else
            machine.setNumber(op.to, lane, static_cast<float>(std::ceil(step)));
    });
}

} // namespace vpfx::execute
