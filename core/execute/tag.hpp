#pragma once

#include "core/render/fault.hpp"

#include <array>
#include <bit>
#include <cstdint>

namespace vpfx::execute {

inline constexpr std::size_t lanes =
    64; ///< Sixteen blocks of 2 by 2 pixels: lane 1 is right of lane 0, and lane 2 above it.
using Mask = std::uint64_t;

struct alignas(64) Row : std::array<std::uint32_t, lanes> {};

/// Beside each number is a tag: 0 if it is defined, and else where and how it stopped being so. The tag of a result is
/// the largest of its operands'. Under the grade come some bits that differ from lane to lane, so that of two faults
/// that always meet, each wins in some pixels.
namespace tag {

enum Grade : std::uint32_t { Infinite = 1U << 30U, Slight = 2U << 30U, Grave = 3U << 30U };
inline constexpr std::uint32_t mostSites = 1U << 20U;

constexpr std::uint32_t of(Grade grade, Fault fault) {
    return grade | static_cast<std::uint32_t>(fault) << 20U;
}
constexpr std::uint32_t at(std::uint32_t site, std::uint32_t lane) {
    const std::uint32_t mixed = (site * 0x9E3779B1U ^ lane * 0x85EBCA77U) * 0x2C1B3C6DU;
    return site | ((mixed ^ mixed << 11U) >> 26U) << 24U;
}
/// The same for all lanes.
constexpr std::uint32_t keyOf(std::uint32_t tag) {
    return tag & 0xC0FFFFFFU;
}
constexpr std::uint32_t siteOf(std::uint32_t tag) {
    return tag % mostSites;
}
constexpr Fault faultOf(std::uint32_t tag) {
    return static_cast<Fault>(tag >> 20U & 15U);
}

} // namespace tag

template <class Visit>
void eachLane(Mask mask, Visit visit) {
    for (; mask != 0; mask &= mask - 1)
        visit(static_cast<std::size_t>(std::countr_zero(mask)));
}

} // namespace vpfx::execute
