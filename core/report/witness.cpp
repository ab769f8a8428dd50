#include "core/report/witness.hpp"

#include "core/text/escape.hpp"
#include "core/text/strings.hpp"

#include <cmath>
#include <fmt/format.h>

namespace vpfx {

std::string numberText(double number, Scalar scalar) {
    if (scalar != Scalar::Float)
        return scalar == Scalar::Bool ? (number != 0 ? "true" : "false") : fmt::format("{:.0f}", number);
    return std::isnan(number) ? "NaN" : fmt::format("{:.6g}", number);
}

static json::Value numberValue(double number) {
    if (!std::isfinite(number))
        return numberText(number);
    if (number == std::trunc(number) && std::abs(number) < 1e15)
        return static_cast<std::int64_t>(number);
    return number;
}

json::Value numbersValue(const std::vector<double>& numbers) {
    json::Value list = json::Value::array();
    for (const double number : numbers)
        list.push(numberValue(number));
    return list;
}

static std::string extentText(double percent) {
    if (percent == 0)
        return "";
    if (percent > 99.5)
        return ", and all over the screen";
    if (percent < 0.1)
        return ", and on under 0.1% of the screen";
    return fmt::format(", and on about {:.{}f}% of the screen", percent, percent < 1 ? 1 : 0);
}

std::string frameText(const std::optional<CountedFrame>& frame) {
    return frame ? fmt::format(", frame {} from {}", frame->number, nameOf(frame->start)) : "";
}

std::string sightingText(const Witness& witness) {
    const std::string extent = extentText(witness.share * 100);
    return fmt::format("in scene {}{}, pass {}, at pixel {},{}{}", printable(witness.scene), frameText(witness.frame),
                       quote(witness.pass), witness.x, witness.y, extent);
}

std::string shellWord(const std::string& text) {
    const auto isPlain = [](char c) {
        return isWordChar(c) || contains("-+./:,=", std::string_view(&c, 1)) || static_cast<unsigned char>(c) > 127;
    };
    if (allOf(text, isPlain))
        return text;
    // Double quotes work on Windows too, but only single ones keep a shell from reading what is inside.
    return allOf(text, [&](char c) { return isPlain(c) || c == ' ' || c == '(' || c == ')'; })
               ? '"' + text + '"'
               : '\'' + replaceAll(text, "'", "'\\''") + '\'';
}

std::string traceCommand(const std::string& pack, const Witness& witness) {
    std::vector<std::string> flags;
    std::ranges::transform(witness.sceneFlags, std::back_inserter(flags), shellWord);
    if (witness.frame)
        flags.push_back(fmt::format("--frame {} --start {}", witness.frame->number, nameOf(witness.frame->start)));
    return printable(fmt::format("vpfx-lint trace {} {} --pass {} --pixel {},{}", shellWord(pack), join(flags, " "),
                                 witness.passArgument, witness.x, witness.y));
}

} // namespace vpfx
