#pragma once

#include "core/render/fault.hpp"

#include <array>
#include <bit>
#include <cstdint>

namespace vpfx::execute {

/// Sixteen blocks of 2 by 2 pixels: lane 1 is right of lane 0, and lane 2 above it.
inline constexpr std::size_t lanes = 64;
/// A bit for each lane.
using Mask = std::uint64_t;

struct alignas(64) Row : std::array<std::uint32_t, lanes> {};

constexpr Mask maskOfLane(std::size_t lane) {
    return Mask{1} << lane;
}
constexpr bool hasLane(Mask mask, std::size_t lane) {
    return (mask >> lane & 1U) != 0;
}
constexpr std::size_t firstLane(Mask mask) {
    return static_cast<std::size_t>(std::countr_zero(mask));
}

template <class Visit>
void eachLane(Mask mask, Visit visit) {
    for (; mask != 0; mask &= mask - 1)
        visit(firstLane(mask));
}

/// Beside each number is a tag: 0 if it is defined, and else where and how it stopped being so. From the top, its bits
/// are 2 of grade, 6 of chance, 4 of fault and 20 of site. The tag of a result is the largest of its operands'. The
/// chance is a hash of the lane and the site, so that of two faults that always meet, each wins in some pixels.
namespace tag {

enum Grade : std::uint32_t {
    Defined = 0,
    Infinite = 1U << 30U, ///< An ordinary value, until it makes a NaN or is stored.
    Slight = 2U << 30U,   ///< Undefined only by rounding, or in a way on which GPUs agree.
    Grave = 3U << 30U,
};
inline constexpr std::uint32_t siteBits = 20;
inline constexpr std::uint32_t mostSites = 1U << siteBits;
inline constexpr std::uint32_t chanceShift = 24;
inline constexpr std::uint32_t chanceBits = 0x3FU << chanceShift;

constexpr std::uint32_t of(Grade grade, Fault fault) {
    return grade | static_cast<std::uint32_t>(fault) << siteBits;
}
/// The site and the chance.
constexpr std::uint32_t at(std::uint32_t site, std::uint32_t lane) {
    const std::uint32_t mixed = (site * 0x9E3779B1U ^ lane * 0x85EBCA77U) * 0x2C1B3C6DU;
    return site | ((mixed ^ mixed << 11U) >> 26U) << chanceShift;
}
/// Without the chance, and so the same for all lanes.
constexpr std::uint32_t keyOf(std::uint32_t tag) {
    return tag & ~chanceBits;
}
constexpr std::uint32_t siteOf(std::uint32_t tag) {
    return tag % mostSites;
}
constexpr Fault faultOf(std::uint32_t tag) {
    return static_cast<Fault>(tag >> siteBits & 15U);
}

constexpr bool isInfinite(std::uint32_t tag) {
    return (tag & Grave) == Infinite;
}
constexpr bool isUndefined(std::uint32_t tag) {
    return tag >= Slight;
}
constexpr bool isGrave(std::uint32_t tag) {
    return tag >= Grave;
}
/// Whether faults that are made of this value are its consequences, and not mistakes of their own. Bounds that are out
/// of order do not count, since most GPUs compute those as the author meant.
constexpr bool isWrecked(std::uint32_t tag) {
    return (faultOf(tag) == Fault::Bounds ? 0 : tag) >= Grave;
}

} // namespace tag

} // namespace vpfx::execute
