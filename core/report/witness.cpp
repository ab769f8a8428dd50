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

json::Value numbersValue(const std::vector<double>& numbers) {
    json::Value list = json::Value::array();
    for (const double number : numbers)
        list.push(!std::isfinite(number) ? json::Value(numberText(number))
                  : number == std::trunc(number) && std::abs(number) < 1e15
                      ? json::Value(static_cast<std::int64_t>(number))
                      : json::Value(number));
    return list;
}

std::string sightingText(const Witness& witness) {
    const double percent = witness.share * 100;
    const std::string extent = witness.share == 0 ? ""
                               : percent > 99.5   ? ", and all over the screen"
                               : percent < 0.1
                                   ? ", and on under 0.1% of the screen"
                                   : fmt::format(", and on about {:.{}f}% of the screen", percent, percent < 1 ? 1 : 0);
    return fmt::format("in scene {}, pass {}, at pixel {},{}{}", printable(witness.scene), quote(witness.pass),
                       witness.x, witness.y, extent);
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
    return printable(fmt::format("vpfx-lint trace {} {} --pass {} --pixel {},{}", shellWord(pack), join(flags, " "),
                                 witness.passArgument, witness.x, witness.y));
}

} // namespace vpfx
