#pragma once

#include "core/engine/diagnostic.hpp"
#include "core/json/json.hpp"

#include <cmath>
#include <cstdint>

namespace vpfx::minecraft {

/// Something in a JSON file that the game objects to.
struct JsonFault {
    Place place;
    std::string message;
    std::string help;
    std::optional<Edit> mend{};
};

/// Null for a member that is absent, and for `null`, which the game takes for that.
inline const json::Node* memberOf(const json::Node& object, std::string_view key) {
    const json::Node* member = object.find(key);
    return member && !member->is(json::Type::Null) ? member : nullptr;
}

/// As the game takes any number for a whole one: without its fraction, and wrapped to 32 bits.
inline std::int32_t wholeNumberOf(const json::Node& number) {
    constexpr double range = 4294967296.0;
    const double wrapped = std::isfinite(number.number) ? std::fmod(std::trunc(number.number), range) : 0;
    return static_cast<std::int32_t>(static_cast<std::int64_t>(wrapped));
}

} // namespace vpfx::minecraft
