#include "core/engine/fault_words.hpp"

#include "core/text/escape.hpp"
#include "core/text/strings.hpp"

#include <cmath>
#include <fmt/format.h>

namespace vpfx {

namespace {

using Operands = std::vector<double>;

std::string numbersInMessage(const Operands& operands) {
    std::vector<std::string> parts;
    std::ranges::transform(operands, std::back_inserter(parts), numberInMessage);
    return join(parts, ", ");
}

/// The operation with its numbers, where they are its own operands.
std::string withNumbers(const Culprit& culprit, const Operands& operands) {
    const glsl::Node& node = culprit.node;
    const std::string name = culprit.name();
    if (!isWordChar(name[0]) && operands.size() == 2)
        return fmt::format("`{} {} {}`", numberInMessage(operands[0]), name, numberInMessage(operands[1]));
    if (node.calls("normalize") && operands.size() > 1)
        return fmt::format("`normalize(vec{}({}))`", operands.size(), numbersInMessage(operands));
    const bool areItsOwn =
        node.kind == glsl::Node::Construct
            ? operands.size() == 1
            : !node.symbol && !node.calls("dot") && !node.calls("inverse") && operands.size() == node.children.size();
    return areItsOwn && !operands.empty() ? fmt::format("`{}({})`", name, numbersInMessage(operands)) : quote(name);
}

std::string describeBounds(const Culprit& culprit, const Operands& operands) {
    if (operands.size() != 3 || culprit.node.symbol)
        return quote(culprit.name()) + " has its bounds in the wrong order";
    if (culprit.node.calls("clamp"))
        return fmt::format("the lower bound of `clamp`, {}, is above its upper bound, {}", numberInMessage(operands[1]),
                           numberInMessage(operands[2]));
    if (operands[0] == operands[1])
        return fmt::format("both edges of `smoothstep` are {}", numberInMessage(operands[0]));
    return fmt::format("the edges of `smoothstep` fall, from {} to {}", numberInMessage(operands[0]),
                       numberInMessage(operands[1]));
}

/// A fetch gives its texel, and then either its level or the image's size.
std::string describeRange(const Culprit& culprit, const Operands& operands) {
    const std::string name = quote(culprit.name());
    if (culprit.node.kind != glsl::Node::Call)
        return operands.size() == 2
                   ? fmt::format("the index {} is outside 0 to {}", numberInMessage(operands[0]), operands[1] - 1)
                   : "an index is out of range";
    if (operands.size() == 4)
        return fmt::format("{} reads texel {} of an image that is {}x{}", name,
                           numbersInMessage({operands[0], operands[1]}), operands[2], operands[3]);
    if (operands.size() == 3)
        return fmt::format("{} reads level {} of an image that has only level 0", name, operands[2]);
    return name + " reads outside its image";
}

std::string describeNan(const Culprit& culprit, const Operands& operands) {
    if (!culprit.node.isExpression())
        return fmt::format("{} is given NaN (not a number), made of a number too large for a float",
                           quote(culprit.name()));
    if (culprit.node.calls("mod") && operands.size() == 2 && operands[1] == 0)
        return withNumbers(culprit, operands) + " has no defined result";
    const bool showsInfinity = anyOf(operands, [](double operand) { return std::isinf(operand); });
    return "an infinity becomes NaN (not a number) in " + withNumbers(culprit, showsInfinity ? operands : Operands());
}

} // namespace

std::string numberInMessage(double number) {
    if (std::isnan(number))
        return "NaN";
    if (std::isinf(number))
        return number < 0 ? "-infinity" : "infinity";
    if (number == std::trunc(number) && std::abs(number) < 1e10)
        return fmt::format("{:.0f}", number + 0.0);               // the sum turns -0 into 0
    const bool isNearOne = std::abs(std::abs(number) - 1) < 1e-3; // where the last digits are the fault
    return fmt::format("{:.{}g}", number, isNearOne ? 8 : 4);
}

std::string_view codeOf(Fault fault) {
    switch (fault) {
    case Fault::Unset: return "U101";
    case Fault::NoReturn: return "U102";
    case Fault::Domain:
    case Fault::NotANumber:
    case Fault::Infinite:
    case Fault::BadConstant: return "U103";
    case Fault::Bounds: return "U104";
    case Fault::Range: return "U105";
    case Fault::Derivative: return "U106";
    case Fault::Whole: return "U107";
    case Fault::Endless: return "U108";
    case Fault::Overflow: return "U109";
    case Fault::Precision: return "U111";
    case Fault::NotRun: break;
    }
    return "U112";
}

std::string describe(Fault fault, const Culprit& culprit, const Operands& operands) {
    const std::string name = quote(culprit.name());
    switch (fault) {
    case Fault::Unset: return name + " is used before it is set";
    case Fault::NoReturn: return name + " ends without returning a value";
    case Fault::BadConstant: return describe(Fault::Domain, culprit, constantsOutsideDomain(culprit.node));
    case Fault::Domain:
        return withNumbers(culprit, operands) +
               (culprit.node.calls("tanh") ? " is NaN (not a number) on some GPUs" : " has no defined result");
    case Fault::NotANumber: return describeNan(culprit, operands);
    case Fault::Infinite:
        return culprit.node.isExpression() ? withNumbers(culprit, operands) + " is infinite, and ends up in the picture"
                                           : name + " is given an infinite colour";
    case Fault::Bounds: return describeBounds(culprit, operands);
    case Fault::Range: return describeRange(culprit, operands);
    case Fault::Derivative: return name + " compares neighbouring pixels, but some of them have gone another way";
    case Fault::Whole: return "GPUs disagree on " + withNumbers(culprit, operands);
    case Fault::Precision:
        return fmt::format("in {}, the large number swallows the difference between neighbouring pixels",
                           withNumbers(culprit, operands));
    case Fault::Endless: return "this loop does not end";
    case Fault::Overflow: return numbersInMessage(operands) + " is stored, but a target holds only 0 to 1";
    case Fault::NotRun: break;
    }
    return "this is grey in place of what the built-in device could not run";
}

} // namespace vpfx
