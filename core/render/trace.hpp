#pragma once

#include "core/image/size.hpp"
#include "core/render/fault.hpp"
#include "core/render/site.hpp"
#include "core/scene/start.hpp"

#include <array>
#include <optional>
#include <string>
#include <vector>

namespace vpfx {

/// Where a value stopped being defined.
struct FaultOrigin {
    Fault fault = Fault::Unset;
    Site site;
    std::size_t pass = 0;
    std::size_t framesAgo = 0;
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
    std::optional<CountedFrame> frame; ///< If the pack reads earlier frames.

    void fields(auto& io) { io(steps, size, stored, ending, instructions, reads, unsupported, frame); }
};

} // namespace vpfx
