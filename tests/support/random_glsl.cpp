#include "tests/support/random_glsl.hpp"

#include <fmt/format.h>

namespace vpfx::test {

std::size_t RandomGlsl::below(std::size_t bound) {
    if (choices_.empty())
        return dice_() % bound;
    const auto choice = static_cast<unsigned char>(choices_.front());
    choices_.remove_prefix(1);
    return choice % bound;
}

std::string RandomGlsl::expand(const std::vector<std::string_view>& patterns, int depth) {
    std::string text;
    const std::string counter = fmt::format("c{}", ++loops_);
    for (const char c : patterns[below(patterns.size())])
        if (c == '#')
            text += counter;
        else if (c == '@')
            text += helper_;
        else
            text += c >= 'A' && c <= 'Z' ? make(c, depth - 1) : std::string(1, c);
    return text;
}

std::string RandomGlsl::make(char kind, int depth) {
    const bool leaf = depth <= 0;
    switch (kind) {
    case 'F':
        return leaf ? expand({"x", "p.x", "p.y", "v.y", "0.375", "s.f", "a[1]"}, 0)
                    : expand({"(F + F)", "(F - F)", "(F * F)", "sin(F)", "abs(F)", "min(F, F)", "mix(F, F, 0.25)",
                              "(B ? F : F)", "dot(V, V)", "length(V)", "a[I & 3]", "v[(I & 7) % 3]",
                              "(float(I & 7) / 8.0)", "(F / (2.0 + cos(F)))"},
                             depth);
    case 'V':
        return leaf ? expand({"v", "v.zxy", "vec3(p, x)", "s.w[1].xyx"}, 0)
                    : expand({"(V * F)", "(V - V)", "cross(V, V)", "vec3(F, F, F)", "(mat3(V, V, V) * V)",
                              "(V * mat3(V, v, V))", "max(V, F)"},
                             depth);
    case 'I':
        return leaf ? expand({"n", "k", "3", "s.i"}, 0)
                    : expand({"(I + I)", "(I * I)", "(I ^ I)", "((I & 255) / 3)", "((I & 255) % 7)", "(I >> 1)",
                              "(B ? I : I)", "max(I, I)", "int(uint(I) >> 29)", "(-I)"},
                             depth);
    case 'B':
        return expand(leaf ? std::vector<std::string_view>{"(n < k)", "((n & 1) == 0)"}
                           : std::vector<std::string_view>{"(I < I)", "((I & 3) == 1)", "(B && B)", "(B || B)", "(!B)",
                                                           "(B ^^ B)"},
                      depth);
    default:
        // lavapipe 22 is wrong where pixels leave a `do` loop at different turns, so here they do not.
        if (!leaf && below(3) != 0)
            return expand({"S S", "S S S", "if (B) { S }", "if (B) { S } else { S }",
                           "for (int # = 0; # < (n & 3) + 1; #++) { S if (B) continue; k += #; if (B) break; S }",
                           "{ int # = 2; do { S } while (--# > 0); }", "{ int # = 0; while (#++ < 3 && B) { S } }",
                           "switch (I & 3) { case 0: S case 1: S break; default: S break; case 3: S }",
                           "if (B && B) return sin(F);"},
                          depth);
        return expand({"x = sin(F);", "v = sin(V);", "v.zx = cos(V).xy;", "k = I & 1023;", "a[I & 3] = cos(F);",
                       "s.f = sin(F); s.i = I & 15;", "s.w[I & 1] = sin(V).xy;", "v[(I & 7) % 3] = sin(F);",
                       helper_.empty() ? "x = -x;" : "{ float #; v.y = @(p, n, x, #); s.f = #; }"},
                      2);
    }
}

std::string RandomGlsl::program(const std::string& name) {
    constexpr std::string_view locals = "int k = n / 2; vec3 v = vec3(p, 0.5); float a[4] = float[](0.1, p.y, 0.3, "
                                        "p.x); Parts s = Parts(p.x, 2, vec2[](p, p.yx));";
    helper_.clear();
    const std::string helper = fmt::format(
        "float {}_h(vec2 p, int n, inout float x, out float y) {{ {} y = p.x; {} y = v.x; return sin(x); }}\n", name,
        locals, make('S', 2));
    helper_ = name + "_h";
    const std::string first = make('S', 3);
    return helper + fmt::format("float {}(vec2 p, int n) {{ {} float x = p.x; {} {} return x + v.x + v.y + v.z + a[n & "
                                "3] + s.f + float(k & 7) / 8.0; }}\n",
                                name, locals, first, make('S', 3));
}

} // namespace vpfx::test
