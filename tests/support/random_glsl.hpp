#pragma once

#include <random>
#include <string>
#include <vector>

namespace vpfx::test {

/// Writes functions whose every value is defined. Only whole numbers steer them, so that rounding cannot send two
/// devices different ways, and their floats stay small.
class RandomGlsl {
public:
    explicit RandomGlsl(unsigned seed) : dice_(seed) {}
    /// Each byte makes one choice, for a fuzzer to steer. Dice make the rest.
    explicit RandomGlsl(std::string_view choices) : dice_(static_cast<unsigned>(choices.size())), choices_(choices) {}

    /// `float NAME(vec2 p, int n)`, and a helper before it.
    std::string program(const std::string& name);

private:
    std::size_t below(std::size_t bound);
    /// One of the patterns, with each `F`, `V`, `I` and `B` made an expression, and each `S` some statements.
    std::string expand(const std::vector<std::string_view>& patterns, int depth);
    std::string make(char kind, int depth);

    std::mt19937 dice_;
    std::string_view choices_;
    std::string helper_;
    int loops_ = 0;
};

} // namespace vpfx::test
