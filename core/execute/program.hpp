#pragma once

#include "core/execute/operations.hpp"
#include "core/render/site.hpp"

#include <cstdint>
#include <map>
#include <memory>
#include <span>
#include <vector>

namespace vpfx::execute {

/// One number for each pixel of a tile. Register 0 is always zero, and stands for an absent operand.
using Reg = std::uint32_t;
/// A Site's number among the pack's Sites.
using SiteNumber = std::uint32_t;

/// A stretch of a program's `lists` or `tables`.
struct List {
    std::uint32_t begin = 0;
    std::uint32_t size = 0;
};

/// A step of a shader whose calls are written out and whose vectors are taken apart. operations.hpp says which fields
/// each kind has.
struct Op {
    static constexpr std::uint32_t noLoop = ~0U;

    Opcode kind = Opcode::Count;
    Reg to = 0;
    Reg a = 0;
    Reg b = 0;
    Reg c = 0;
    SiteNumber site = 0;
    List reads{};
    List writes{};
    List shown{}; ///< The arguments that a fault shows, if this is one step of a GLSL function.
    List table{};
    std::uint32_t image = 0; ///< By its binding.
    std::uint32_t channel = 0;
    std::uint32_t mask = 0;
    std::uint32_t innermostMask = 0; ///< Of those that are open after it. Its Join is the next at which lanes can wake.
    std::uint32_t jump = 0;
    std::uint32_t loop = noLoop;
    std::uint32_t steps = 0;
    std::uint32_t textureReads = 0;
    std::uint32_t note = 0;

    [[nodiscard]] bool leaves() const {
        return kind == Opcode::Leave || kind == Opcode::LeaveIf || kind == Opcode::LeaveUnless;
    }
    [[nodiscard]] bool readsImage() const {
        return kind == Opcode::Sample || kind == Opcode::Gather || kind == Opcode::Fetch;
    }
};

/// A register that is filled from outside, or read afterwards.
struct ExternalReg {
    enum Kind { Constant, Uniform, Smooth, Linear, Flat, FragCoord, FrontFacing, VertexIndex, Position, Output };
    Kind kind;
    Reg reg = 0;
    std::uint32_t bits = 0;    ///< Of a constant.
    std::uint32_t binding = 0; ///< Of a uniform.
    std::uint32_t offset = 0;  ///< Of a uniform, in bytes.
    std::uint32_t slot = 0;    ///< Of any other: four times its location, plus its component.

    [[nodiscard]] bool isResult() const { return kind == Output || kind == Position; }
    [[nodiscard]] bool comesFromTriangle() const {
        return kind == Smooth || kind == Linear || kind == Flat || kind == FragCoord || kind == FrontFacing;
    }
};

/// What `trace` calls a value.
struct Note {
    std::string name;
    Scalar scalar;
};

class LoopProver;

/// Mask 0 holds the discarded lanes, and the last operation joins it.
struct Program {
    std::vector<Op> ops;
    std::vector<Reg> lists;
    std::vector<std::uint32_t> tables;
    std::vector<ExternalReg> externals;
    std::vector<Note> notes;
    std::vector<SiteNumber> loopSites;
    std::uint32_t registers = 1;
    std::uint32_t masks = 1;
    SiteNumber outputSite = 0;
    std::shared_ptr<const LoopProver> loopProver; ///< Null without a loop.

    [[nodiscard]] std::span<const Reg> operator[](List list) const { return {lists.data() + list.begin, list.size}; }
    std::span<Reg> operator[](List list) { return {lists.data() + list.begin, list.size}; }
    List keep(std::span<const Reg> regs) {
        const List list{static_cast<std::uint32_t>(lists.size()), static_cast<std::uint32_t>(regs.size())};
        lists.insert(lists.end(), regs.begin(), regs.end());
        return list;
    }
};

/// The sites of a pack's programs, each with a number that is small enough for a tag.
class Sites {
public:
    SiteNumber numberOf(const Site& site) {
        const auto [known, isNew] = numbers_.try_emplace(site, static_cast<SiteNumber>(sites_.size()));
        if (isNew)
            sites_.push_back(site);
        return known->second;
    }
    const Site& operator[](SiteNumber number) const { return sites_[number]; }
    [[nodiscard]] std::size_t size() const { return sites_.size(); }

private:
    std::vector<Site> sites_;
    std::map<Site, SiteNumber> numbers_;
};

/// A shader that the device cannot run.
struct CannotRun {
    Unsupported what;
};

} // namespace vpfx::execute
