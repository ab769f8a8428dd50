#pragma once

#include "core/glsl/unit.hpp"

#include <span>

namespace vpfx::glsl {

enum class Folding { ConstOnly, UnchangedVariables };

/// Gives the node its value, if its children's values fix it.
void fold(Node& node, Unit& unit, Folding folding);

/// What a scalar or vector operation gives if its children have these values; nothing if that is not known.
std::optional<Constant> resultOf(const Node& node, std::span<const Constant> operands);

/// Whether it is one in GLSL's sense, given which of its children are.
bool isConstantExpression(const Node& node);

double literalValue(std::string_view number);
Type::Base literalBase(std::string_view number);

/// One component, with the rounding of its type. Nothing where GLSL leaves the result undefined.
std::optional<double> applyOperator(std::string_view op, double a, double b, Type::Base base);
double applyUnary(std::string_view op, double a, Type::Base base);

} // namespace vpfx::glsl
