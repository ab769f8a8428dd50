#pragma once

#include "core/engine/diagnostic.hpp"
#include "core/json/writer.hpp"
#include "core/render/fault.hpp"

namespace vpfx {

/// As GLSL would spell it, to six digits; `inf` and `NaN` for what it cannot.
std::string numberText(double number, Scalar scalar = Scalar::Float);
json::Value numbersValue(const std::vector<double>& numbers);

/// ", frame 3 from black"; or nothing.
std::string frameText(const std::optional<CountedFrame>& frame);
/// "in pass `blur`, scene night, at pixel 3,4 and on about 50% of the screen".
std::string sightingText(const Witness& witness);
/// The command that shows it again.
std::string traceCommand(const std::string& pack, const Witness& witness);
/// One argument for a shell.
std::string shellWord(const std::string& text);

} // namespace vpfx
