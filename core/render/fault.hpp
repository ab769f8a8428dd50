#pragma once

#include "core/glsl/node_index.hpp"
#include "core/pack/flow.hpp"

#include <array>
#include <bit>
#include <cstdint>
#include <string>
#include <vector>

namespace vpfx {

// What the built-in device finds, as plain data for the rules and the report.

enum class Fault : std::uint8_t {
    Unset,
    NoReturn,
    Domain,
    NotANumber, ///< Made of an infinity.
    Infinite,   ///< And stored so.
    Bounds,
    Range,
    Derivative,
    Whole,
    Precision,
    Endless,
    Overflow,    ///< Of what 8 bits can store.
    BadConstant, ///< A NaN that the compiler worked out. Its site is where it is used.
    NotRun,      ///< No fault: the value comes from a pass that the device could not run.
};

enum class Scalar : std::uint8_t { Float, Int, Uint, Bool };

inline double numberFrom(std::uint32_t bits, Scalar scalar) {
    switch (scalar) {
    case Scalar::Float: return std::bit_cast<float>(bits);
    case Scalar::Int: return std::bit_cast<std::int32_t>(bits);
    case Scalar::Uint:
    case Scalar::Bool: break;
    }
    return bits;
}

/// What one pass may cost for each pixel of the screen.
inline constexpr double mostReadsToPlay = 1000;
inline constexpr double mostStepsToPlay = 100'000;

/// An operation, a declaration or a statement of one of a pack's shaders.
struct Site {
    std::uint32_t shader = 0; ///< Twice the first pass that uses it, plus 1 for a fragment shader.
    NodeIndex node = noNode;

    auto operator<=>(const Site&) const = default; // NOLINT(modernize-use-nullptr)
};

/// Why the device does not run a shader.
struct Unsupported {
    enum Kind {
        Operation,
        OddNumbers, ///< Of other than 32 bits.
        TooLarge,   ///< Past `program-size`.
        NoSites,    ///< It can be drawn, but its faults would have no place.
    };
    Kind kind = Operation;
    Site site;
};

/// A fault that reached the screen or decided a branch.
struct Sighting {
    Fault fault = Fault::Unset;
    Site site;
    bool slight = false; ///< Rounding, or equal edges.
    bool lone = false;   ///< At one pixel; for an infinity, along a thin line too.
    bool decides = false;
    std::string scene;
    std::uint32_t pass = 0;
    std::uint32_t x = 0; ///< In the pass's target, from the top left.
    std::uint32_t y = 0;
    std::vector<double> operands;
    double share = 0; ///< Of the screen.

    void fields(auto& io) { io(fault, site, slight, lone, decides, scene, pass, x, y, operands, share); }
};

/// A value that is defined, but is very likely not what its author meant, and without which the picture is another.
struct Flaw {
    enum Kind : std::uint8_t {
        LostDigits,    ///< Its operands are the sum's.
        SineHash,      ///< Its site is the product that magnifies the sine.
        OneCorner,     ///< Its operand is the share of the input's width and height that is read.
        Banding,       ///< Its operand is the most levels by which a pixel moves.
        MirroredLight, ///< Its operands are the division's.
        BentVarying,   ///< Its operands are a corner's value, and what the clamp makes of it.
        HalfTexel,     ///< Its operands are how far the read is from the pixel, in texels.
        FrameTimed,
    };
    Kind kind = LostDigits;
    Site site;
    std::string scene{};
    std::uint32_t pass = 0;
    std::uint32_t x = 0; ///< In the pass's target, from the top left.
    std::uint32_t y = 0;
    std::vector<double> operands{};
    double share = 0;      ///< Of the screen.
    std::string builtin{}; ///< The built-in value at fault, if there is one, without `vpfx_`.
    double builtinSize = 0;

    void fields(auto& io) { io(kind, site, scene, pass, x, y, operands, share, builtin, builtinSize); }
};

/// Of one pass, on average over the pixels of the screen.
struct Cost {
    double reads = 0;
    double steps = 0;
    bool atLeast = false; ///< It was stopped.
    bool isSpent = false; ///< A pixel passed `pixel-steps`.
    bool isStuck = false; ///< A pixel was caught in a loop that does not end.
    bool isGuess = false; ///< It was not run, or a stand-in for a pass that was not run steered it.
    Site busiest{};       ///< The loop with the most turns, if there is one.
    std::string scene{};

    [[nodiscard]] double weight() const { return std::max(reads / mostReadsToPlay, steps / mostStepsToPlay); }
    void fields(auto& io) { io(reads, steps, atLeast, isSpent, isStuck, isGuess, busiest, scene); }
};

/// The RGBA8 pixels of the screen that `--deep` shaded in one scene. They lie at the same places in every run.
using SampledPicture = std::vector<std::uint32_t>;

struct Exploration {
    enum Ending { Finished, OutOfSteps, OutOfTime, OutOfMemory };

    std::vector<Sighting> sightings;
    std::vector<Flaw> flaws;
    std::vector<Site> unseenHashes; ///< The magnified sines that changed no pixel in any scene.
    std::vector<Cost> costs;        ///< Each pass's highest.
    std::vector<Unsupported> unsupported;
    std::vector<Site> edgesNotFalling;    ///< Each `smoothstep` whose edges rose or met at some pixel.
    std::vector<SampledPicture> pictures; ///< One for each scene, if every pass ran to its end in all of them.
    Ending ending = Finished;
    std::size_t passesRun = 0; ///< By the surveys of all scenes together.
    double seconds = 0;        ///< Of the processor's time.

    void fields(auto& io) {
        io(sightings, flaws, unseenHashes, costs, unsupported, edgesNotFalling, pictures, ending, passesRun, seconds);
    }
};

/// Where a value stopped being defined.
struct FaultOrigin {
    Fault fault = Fault::Unset;
    Site site;
    std::size_t pass = 0;
};

struct TraceStep {
    enum Kind { Value, Faulted, Folded };
    Kind kind = Value;
    Site site;
    std::uint32_t loops = 0; ///< That it lies in.
    std::optional<FaultOrigin> origin{};

    std::string name{}; ///< Of a Value.
    Scalar scalar = Scalar::Float;
    std::vector<double> values{};
    std::vector<double> operands{}; ///< Of what Faulted.
    std::size_t turnsLeftOut = 0;   ///< Of a loop that is Folded.

    void fields(auto& io) { io(kind, site, loops, origin, name, scalar, values, operands, turnsLeftOut); }
};

/// What one pass did for one pixel.
struct Trace {
    std::vector<TraceStep> steps;
    Size size;
    std::array<std::uint8_t, 4> stored{};
    enum Ending { Stored, Discarded, Missed, Endless, Spent } ending = Stored;
    std::uint64_t instructions = 0;
    std::uint64_t reads = 0;
    std::vector<Unsupported> unsupported;

    void fields(auto& io) { io(steps, size, stored, ending, instructions, reads, unsupported); }
};

} // namespace vpfx
