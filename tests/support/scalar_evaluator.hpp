#pragma once

#include "core/glsl/unit.hpp"

#include <map>

namespace vpfx::test {

/// Runs the GLSL that RandomGlsl writes, for one pixel, by walking its tree. It shares no code with the built-in
/// device, and knows nothing of SPIR-V. It throws std::logic_error at anything else.
class ScalarEvaluator {
public:
    /// All the numbers of a vector, a matrix, an array or a struct, in order.
    using Value = std::vector<double>;
    enum class Precision { Float, Double };

    explicit ScalarEvaluator(Precision precision) : precision_(precision) {}

    Value call(const glsl::Symbol& function, const std::vector<Value>& arguments);

private:
    enum class Ending { Normal, Break, Continue, Return };

    Ending run(const glsl::Node& statement);
    Ending runLoop(const glsl::Node& loop);
    Ending runSwitch(const glsl::Node& choice);

    Value valueOf(const glsl::Node& node);
    Value unrounded(const glsl::Node& node);
    Value callWithOutputs(const glsl::Node& node);
    Value binary(const glsl::Node& node);
    /// Where in the value of its first child the numbers that a field or an index picks are.
    std::vector<std::size_t> picked(const glsl::Node& selector);
    std::vector<double*> storageOf(const glsl::Node& target);
    Value store(const glsl::Node& target, Value value);

    Precision precision_;
    std::map<const glsl::Symbol*, Value> variables_; ///< GLSL has no recursion, so each needs one place.
    Value result_;
};

} // namespace vpfx::test
