#pragma once

#include "core/engine/facts.hpp"
#include "core/json/writer.hpp"

namespace vpfx {

// What `vpfx-lint settings` prints.

/// A setting is shown as its first mark that `#if` leaves on.
const SettingMark& leadingMark(const ShaderSetting& setting, const Facts& facts);
json::Value settingValue(const ShaderSetting& setting, const Facts& facts);

std::string settingsAsText(const Facts& facts, const std::vector<Variant>& variants);
std::string settingsAsJson(const Facts& facts, const std::vector<Variant>& variants);

} // namespace vpfx
