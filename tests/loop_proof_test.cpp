#include "core/execute/value_range.hpp"
#include "core/glsl/counted_loop.hpp"
#include "tests/support/packs.hpp"

#include <bit>
#include <limits>

namespace vpfx::test {

namespace {

using execute::ValueRange;
using LoopFate = glsl::CountedLoop::Outcome;

constexpr float infinite = std::numeric_limits<float>::infinity();

/// Of the first loop. Nothing if it is not counted.
std::optional<LoopFate> fateOfLoop(std::string_view statements) {
    const auto unit = glsl::read(fmt::format("in float x; void main() {{ {} }}", statements), {}, defaultProfile(), {});
    StepBudget steps(1'000'000);
    glsl::Dataflow flow(*unit, steps);
    const glsl::Node* loop = findIf(unit->nodes, [](const glsl::Node& node) { return node.kind == glsl::Node::Loop; });
    const std::optional<glsl::CountedLoop> counted = asCountedLoop(flow, *loop);
    return counted ? std::optional(counted->outcome(steps)) : std::nullopt;
}

ValueRange justFloat(float value) {
    return ValueRange::only(std::bit_cast<std::uint32_t>(value));
}

} // namespace

TEST_CASE("loop proof: what becomes of a counter") {
    CHECK(fateOfLoop("for (int i = 0; i < 3; i++) {}") == LoopFate::MayEnd);
    CHECK(fateOfLoop("for (int i = 0; i < 3; i += 0) {}") == LoopFate::StandsStill);
    CHECK(fateOfLoop("for (float t = 1.0; 0.0 < t; t = t + 0.5) {}") == LoopFate::MovesAway);
    CHECK(fateOfLoop("for (int i = 1; 0 < i; i++) {}") == LoopFate::MayEnd); // it wraps round
    CHECK(fateOfLoop("for (int i = 0; i != 7; i += 2) {}") == LoopFate::StepsOver);
    CHECK(fateOfLoop("for (int i = 0; i != 7; i += 3) {}") == LoopFate::MayEnd); // an odd step meets every number
    CHECK(fateOfLoop("for (float t = 0.0; t != 1.0; t += 0.1) {}") == LoopFate::StepsOver);
    CHECK(fateOfLoop("for (float t = 0.0; t != 1.0; t += 0.125) {}") == LoopFate::MayEnd);
    CHECK(fateOfLoop("for (float t = 1.0; t < 9.0; t -= 0.5) t *= -2.0;") == LoopFate::MayEnd);
    CHECK(fateOfLoop("float t = 0.0; while (t != 1.0) t += 0.1;") == LoopFate::StepsOver);
    CHECK(fateOfLoop("float t = 0.0; while (t < 1.0) t += 0.1;") == LoopFate::MayEnd);
    CHECK(fateOfLoop("float t = 0.0; do t -= 0.1; while (t < 1.0);") == LoopFate::MovesAway);
    CHECK(!fateOfLoop("for (float t = x; t < 1.0; t -= 0.5) {}"));
    CHECK(!fateOfLoop("for (float t = 0.0; t < x; t -= 0.5) {}"));
}

TEST_CASE("loop proof: a range grows to zero or infinity, and holds what it held") {
    CHECK(widened({}, justFloat(2)) == justFloat(2));
    CHECK(widened(justFloat(2), justFloat(2)) == justFloat(2));
    CHECK(widened(ValueRange::between(2, 3), ValueRange::between(1, 3)) == ValueRange::between(0, 3));
    CHECK(widened(ValueRange::between(2, 3), ValueRange::between(-1, 4)) == ValueRange::between(-infinite, infinite));
    CHECK(widened(ValueRange::between(2, 3), ValueRange::anything()) == ValueRange::anything());
}

TEST_CASE("loop proof: an operation's range holds every result, and is given up where one may be NaN") {
    using execute::Opcode;
    const ValueRange zero = justFloat(0);
    const ValueRange negative = ValueRange::between(-infinite, 0);
    CHECK(rangeOf(Opcode::Sub, negative, justFloat(1), zero) == ValueRange::between(-infinite, -1));
    CHECK(rangeOf(Opcode::Abs, ValueRange::between(-3, 2), zero, zero) == ValueRange::between(0, 3));
    CHECK(!rangeOf(Opcode::Less, negative, justFloat(1), zero).canBe(false));
    CHECK(rangeOf(Opcode::Less, negative, justFloat(-1), zero).canBe(false));
    CHECK(rangeOf(Opcode::Mul, negative, zero, zero) == ValueRange::anything());
    CHECK(rangeOf(Opcode::Sub, negative, negative, zero) == ValueRange::anything());
    CHECK(rangeOf(Opcode::Div, justFloat(1), negative, zero) == ValueRange::anything());
}

} // namespace vpfx::test
