#pragma once

#include "core/render/fault.hpp"

#include <cstdint>
#include <map>
#include <stdexcept>

#include <vector>

namespace vpfx::execute {

/// One number for each pixel of a tile. Register 0 is always zero, and stands for an absent operand.
using Reg = std::uint32_t;

/// A step of a shader whose calls are written out and whose vectors are taken apart. Truth is 1 or 0.
struct Op {
    // clang-format off
    enum Kind : std::uint8_t {
        // `to` is computed from `a`, `b` and `c`.
        Copy, Bits, Select, Either, Both,
        Add, Sub, Mul, Div, Negate, Abs, Floor, Ceil, Trunc, Round, Min, Max, Clamp, Smooth,
        Sqrt, InverseSqrt, InverseLength, Pow, Exp2, Log2, Sin, Cos, Atan2,
        Less, LessEqual, Equal, IsNan, IsInf,
        IntAdd, IntSub, IntMul, IntDiv, UintDiv, IntMod, UintMod, IntLess, UintLess, IntEqual,
        IntMin, UintMin, IntMax, UintMax, IntClamp, UintClamp,
        And, Or, Xor, ShiftLeft, ShiftRight, UintShiftRight,
        ToInt, ToUint, FromInt, FromUint,
        Derivative, ///< Along x if `detail` is 1, and y if it is 2.
        Bound,      ///< The index `a`, kept below `b`.
        Table,      ///< Word `a` of the table that starts at `detail`.
        Pick,       ///< Register `a` of the list.
        Width, Height, ///< Of the image `detail`.
        // These write the list, from the image `detail` at `a`, `b`.
        Sample, Fetch, ///< For Fetch, `c` is the level.
        // A variable's registers change only in the lanes that are running.
        Declare, Store,
        Scatter, ///< `b` goes to register `a` of the list.
        // Lanes wait in a mask, `detail`, from a Leave to its Join. When none runs, the program goes on at `jump`.
        Leave, LeaveIf, LeaveUnless, Join,
        Loop, Repeat, ///< Of the loop `detail`. The list of a Repeat is the state that could end it.
        Count,        ///< `detail` instructions and `jump` texture reads.
        Note,         ///< For `trace`: the list is the value of the note `detail`.
    };
    // clang-format on
    Kind kind;
    Reg to = 0;
    Reg a = 0;
    Reg b = 0;
    Reg c = 0;
    std::uint32_t detail = 0;
    std::uint32_t jump = 0;
    std::uint32_t site = 0;
    std::uint32_t listBegin = 0; ///< Unless said above, the list is the operands that a fault shows.
    std::uint32_t listSize = 0;

    [[nodiscard]] bool writesList() const { return kind == Sample || kind == Fetch || kind == Scatter; }
    [[nodiscard]] bool leaves() const { return kind == Leave || kind == LeaveIf || kind == LeaveUnless; }
};

/// A register that is filled from outside, or read afterwards.
struct Port {
    enum Kind { Constant, Uniform, Smooth, Linear, Flat, FragCoord, FrontFacing, VertexIndex, Position, Output };
    Kind kind;
    Reg reg;
    std::uint32_t index = 0;   ///< A constant's bits, a uniform's offset, or four times a location plus a component.
    std::uint32_t binding = 0; ///< Of a uniform.
};

/// What `trace` calls a value.
struct Note {
    std::string name;
    Scalar scalar;
};

/// Mask 0 holds the discarded lanes.
struct Program {
    std::vector<Op> ops;
    std::vector<Reg> lists;
    std::vector<std::uint32_t> tables;
    std::vector<Port> ports;
    std::vector<Note> notes;
    std::vector<std::uint32_t> loopSites;
    std::uint32_t registers = 1;
    std::uint32_t masks = 1;
    std::uint32_t outputSite = 0;
};

/// The places of a pack at which a fault can be made, each with a number.
class Sites {
public:
    std::uint32_t numberOf(const Site& site) {
        const auto [known, fresh] = numbers_.try_emplace(site, static_cast<std::uint32_t>(sites_.size()));
        if (fresh)
            sites_.push_back(site);
        return known->second;
    }
    const Site& operator[](std::uint32_t number) const { return sites_[number]; }
    [[nodiscard]] std::size_t size() const { return sites_.size(); }

private:
    std::vector<Site> sites_;
    std::map<Site, std::uint32_t> numbers_;
};

/// A shader that the device cannot run.
struct CannotRun {
    Unsupported what;
};

} // namespace vpfx::execute
