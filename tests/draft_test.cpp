#include "core/scene/layers.hpp"
#include "core/shader/draft_shader.hpp"
#include "core/vulkan/drafts.hpp"
#include "tests/support/effects.hpp"

namespace vpfx::test {

namespace {

/// A constant as a number, in vectors, in an argument, folded with others, and in a second function.
constexpr std::string_view manyUses = R"(c = mix(c, vec3(K, 0.25, K * 0.5), K) * dim(K);
c.g += uv.x < K ? textureLod(InSampler, vec2(K), K).b * 0.25 : 0.0;
for (int i = 0; i < 3; ++i) c[i] = max(c[i], K * K * 0.5);)";

Files withConstant(std::string_view value, std::string_view statements = manyUses) {
    return effectOf(statements,
                    fmt::format("const float K = {};\nfloat dim(float by) {{ return 1.0 - by * K; }}", value));
}

Spirv fragmentOf(const Files& files) {
    const AnalysisPointer analysis = sharedWorkspace().analyse(files.archive(), {});
    return analysis->facts.links().front().fragment->result()->spirv;
}

} // namespace

TEST_CASE("drafts: a loose shader serves for each value of its floats, and for no other change") {
    const Spirv first = fragmentOf(withConstant("0.31"));
    const DraftShader loose = DraftShader::between(first, fragmentOf(withConstant("0.47"))).value();
    const DraftShader::Values values = loose.valuesFor(fragmentOf(withConstant("0.625"))).value();
    CHECK(has(values, 0x3F200000U)); // 0.625
    CHECK(has(values, 0x3EA00000U)); // half of it

    for (const auto& [from, to] : {std::pair("0.25", "0.26"), {"i < 3", "i < 2"}, {"max(", "min("}})
        CHECK(!loose.valuesFor(fragmentOf(withConstant("0.31").editAll(tintFile, from, to))));
    CHECK(!DraftShader::between(first, first));
    CHECK(!DraftShader::between(first, fragmentOf(withConstant("0.47").edit(tintFile, "max(", "min("))));
}

TEST_CASE("drafts: a table that must be constant is not loosened") {
    constexpr std::string_view table = "const float[2] both = float[](K, 0.75); c *= both[int(uv.x * 1.9)];";
    CHECK(!DraftShader::between(fragmentOf(withConstant("0.31", table)), fragmentOf(withConstant("0.47", table))));
}

#if VPFX_RENDER
TEST_CASE("drafts: a drag keeps to one shader, and only a drag is given it") {
    Drafts drafts;
    const auto follow = [&](const char* value, bool allowsDraft) {
        return drafts.follow(0, fragmentOf(withConstant(value)), allowsDraft);
    };
    CHECK(follow("0.31", true).values.empty());
    const Fragment draft = follow("0.47", true);
    CHECK(!draft.values.empty());
    CHECK(follow("0.25", true).values.empty()); // the shader has a 0.25 of its own
    CHECK(follow("0.83", true).code == draft.code);
    CHECK(follow("0.12", false).code == fragmentOf(withConstant("0.12")));
}

TEST_CASE("drafts: each of a drag looks like its exact picture") {
    Renderer renderer(toPath(VPFX_PROGRAM));
    renderer.open("lavapipe");
    const auto draw = [&](const EncodedPlanPointer& plan, bool allowsDraft) {
        const DrawRequest drawRequest{
            .shot = {"noon", {*builtinLayer("noon")}, {48, 27}}, .timeout = 120, .allowsDraft = allowsDraft};
        RenderResult rendering;
        return renderer.draw(plan, drawRequest, rendering).value().after;
    };
    for (const char* value : {"0.31", "0.47", "0.25", "0.83", "0.12"}) {
        const AnalysisPointer analysis = sharedWorkspace().analyse(withConstant(value).archive(), {});
        const EncodedPlanPointer plan = planFor(analysis->drawable().value(), {}, sharedWorkspace().compiler);
        const Image draft = draw(plan, true);
        const Image exact = draw(plan, false);
        INFO(value);
        CHECK(largestDistance(draft, exact) <= 1);
    }
}
#endif

} // namespace vpfx::test
