#pragma once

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
    Overflow, ///< Of what 8 bits can store.
};

enum class Scalar : std::uint8_t { Float, Int, Uint, Bool };

inline double numberFrom(std::uint32_t bits, Scalar scalar) {
    return scalar == Scalar::Float ? static_cast<double>(std::bit_cast<float>(bits))
           : scalar == Scalar::Int ? static_cast<double>(std::bit_cast<std::int32_t>(bits))
                                   : bits;
}

/// What one pass may cost for each pixel of the screen.
inline constexpr double mostReadsToPlay = 1000;
inline constexpr double mostStepsToPlay = 100'000;

struct Site {
    std::uint32_t shader = 0; ///< Twice the first pass that uses it, plus its stage.
    std::uint32_t line = 0;   ///< Of the text that was compiled.
    std::string name{};       ///< Of the operation, the variable or the function.

    std::uint32_t ordinal = 0; ///< Among the operations of that name on the line, in the order in which they run.

    auto operator<=>(const Site&) const = default; // NOLINT(modernize-use-nullptr)
    void fields(auto& io) { io(shader, line, name, ordinal); }
};

/// What the device lacks, or with no name that the shader is past `program-size`.
struct Unsupported {
    Site site;

    void fields(auto& io) { io(site); }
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

/// Of one pass, on average over the pixels of the screen.
struct Cost {
    double reads = 0;
    double steps = 0;
    bool atLeast = false; ///< It was stopped.
    Site busiest;         ///< The loop with the most turns, if there is one.
    std::string scene;

    [[nodiscard]] double weight() const { return std::max(reads / mostReadsToPlay, steps / mostStepsToPlay); }
    void fields(auto& io) { io(reads, steps, atLeast, busiest, scene); }
};

struct Exploration {
    std::vector<Sighting> sightings;
    std::vector<Cost> costs; ///< Each pass's highest.
    std::vector<Unsupported> unsupported;
    std::string unfinished; ///< Why not every scene was run to its end.

    void fields(auto& io) { io(sightings, costs, unsupported, unfinished); }
};

struct TraceStep {
    enum Kind { Value, Faulted, Folded };
    Kind kind = Value;
    Site site; ///< The name is the variable's, or the operation's.
    Scalar scalar = Scalar::Float;
    std::vector<double> values{}; ///< Or a fault's operands, or the number of turns that are left out.
    std::uint32_t loops = 0;      ///< That it lies in.
    bool undefined = false;
    Fault fault = Fault::Unset;
    Site origin{};

    void fields(auto& io) { io(kind, site, scalar, values, loops, undefined, fault, origin); }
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
