#include "core/glsl/inference.hpp"
#include "core/glsl/influence.hpp"
#include "tests/support/packs.hpp"

namespace vpfx::test {

namespace {

/// A shader in which `probe(x)` marks the expression under test.
struct Probed {
    explicit Probed(std::string_view statements, std::string_view declarations = "", std::size_t mostSteps = 1'000'000)
        : unit(glsl::read(
              fmt::format("in float t; out vec4 colour; float probe(float v) {{ return v; }}\n{}\nvoid main() {{ {} }}",
                          declarations, statements),
              {}, defaultProfile(), {})),
          steps(mostSteps), flow(*unit, steps) {}

    [[nodiscard]] const glsl::Node& probed() const { return (*unit->global("probe")->uses.at(0))[0]; }

    /// The last token of each definition that reaches it, sorted.
    std::string reaching() {
        std::set<std::string> ends;
        for (const glsl::Dataflow::ReachingDefinition& reach : flow.reaching(*variableOf(probed())))
            ends.emplace(reach.definition->kind == glsl::Definition::Unset
                             ? "unset"
                             : unit->tokens[reach.definition->node->last].text);
        return join(Words(ends.begin(), ends.end()), " ");
    }
    bool probedMatters() { return matters(flow, probed()); }

    std::shared_ptr<const glsl::Unit> unit;
    StepBudget steps;
    glsl::Dataflow flow;
};

std::optional<double> literalBehind(std::string_view statements, std::string_view declarations = "") {
    Probed shader(statements, declarations);
    glsl::Inference<double> literals(shader.flow, [](const glsl::Node& node, glsl::Inference<double>& /*known*/) {
        return node.kind == glsl::Node::Literal ? uniformValue(node) : std::nullopt;
    });
    return literals.of(shader.probed());
}

} // namespace

TEST_CASE("dataflow: definitions reach a use through branches, loops and jumps") {
    CHECK(Probed("float a = 1.; a = 2.; probe(a);").reaching() == "2.");
    CHECK(Probed("float a; if (t > 0.) a = 1.; probe(a);").reaching() == "1. unset");
    CHECK(Probed("float a; if (t > 0.) a = 1.; else a = 2.; probe(a);").reaching() == "1. 2.");
    CHECK(Probed("float a = 1.; if (t > 0.) { a = 2.; return; } probe(a);").reaching() == "1.");
    CHECK(Probed("float a = 1.; if (false) a = 2.; probe(a);").reaching() == "1.");
    CHECK(Probed("float a = 1.; while (t > 0.) { probe(a); a = 2.; }").reaching() == "1. 2.");
    CHECK(Probed("float a = 1.; do { a = 2.; } while (t > 0.); probe(a);").reaching() == "2.");
    CHECK(Probed("float a = 1.; switch (int(t)) { case 0: a = 2.; case 1: a = 3.; break; } probe(a);").reaching() ==
          "1. 3.");
}

TEST_CASE("dataflow: components, elements and members are followed apart") {
    CHECK(Probed("vec2 a; a.x = 1.; a.y = 2.; probe(a.x);").reaching() == "1.");
    CHECK(Probed("float a[2]; a[0] = 1.; probe(a[1]);").reaching() == "unset");
    CHECK(Probed("float a[2]; a[int(t)] = 1.; probe(a[1]);").reaching() == "1. unset");
    CHECK(Probed("S s; s.b = 1.; probe(s.a);", "struct S { float a, b; };").reaching() == "unset");
}

TEST_CASE("dataflow: a global is followed into and out of calls") {
    CHECK(Probed("g = 1.; set(); probe(g);", "float g; void set() { g = 2.; }").reaching() == "2.");
    CHECK(Probed("g = 1.; use(); g = 2.;", "float g; void use() { probe(g); }").reaching() == "1.");
}

TEST_CASE("dataflow: a value matters if it comes to a condition or a stored colour") {
    CHECK(Probed("float a = probe(t); colour = vec4(a);").probedMatters());
    CHECK(Probed("if (probe(t) > 0.) discard;").probedMatters());
    CHECK(Probed("fill(colour.r, probe(t));", "void fill(out float a, float b) { a = b; }").probedMatters());
    CHECK(!Probed("float a = probe(t); a = 1.; colour = vec4(a);").probedMatters());
    CHECK(!Probed("colour = vec4(t, t, t, probe(t));").probedMatters());
    CHECK(!Probed("same(probe(t)); colour = vec4(same(1.));", "float same(float a) { return a; }").probedMatters());
}

TEST_CASE("dataflow: a fact is carried through variables and calls only where all sources agree") {
    CHECK(literalBehind("float a = 3.; float b = same(a); probe(b);", "float same(float a) { return a; }") == 3);
    CHECK(literalBehind("float a; fill(a); probe(a);", "void fill(out float a) { a = 3.; }") == 3);
    CHECK(literalBehind("float a = 3.; if (t > 0.) a = 3.; probe(a);") == 3);
    CHECK(!literalBehind("float a = 3.; if (t > 0.) a = 4.; probe(a);"));
}

TEST_CASE("dataflow: it stops when its steps are spent") {
    CHECK_THROWS_AS(Probed("float a = probe(t); float b = a; colour = vec4(b);", "", 20).probedMatters(), OutOfSteps);
}

} // namespace vpfx::test
