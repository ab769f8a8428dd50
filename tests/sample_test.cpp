// The parts of `--deep`: samples, what values are made of, and asking what the screen would show otherwise.
#include "core/deep/explore.hpp"
#include "core/deep/question.hpp"
#include "core/deep/sample_choice.hpp"
#include "core/scene/layers.hpp"
#include "tests/support/effects.hpp"

#include <numeric>

namespace vpfx::test {

namespace {

/// What the divisor of a pack's only division in the fragment shader is made of.
execute::Origins divisorIn(const Files& files) {
    const auto compiled = compiledOf(files);
    std::vector<execute::TracedOp> ops = execute::traceOrigins(*compiled, 0);
    std::erase_if(ops, [](const execute::TracedOp& one) { return one.op->kind != execute::Opcode::Div; });
    REQUIRE(ops.size() == 1);
    return ops.front().b;
}

} // namespace

TEST_CASE("sample: each pixel has a stand-in of its own stretch, and the ends and the middle stand for themselves") {
    const bool isScattered = GENERATE(false, true);
    for (const std::uint32_t length : {1U, 2U, 3U, 14U, 63U, 65U, 427U, 855U, 1080U, 5120U, 65536U}) {
        for (const std::uint32_t most : {4U, 8U, 12U, 20U, 32U}) {
            INFO(length << " pixels in " << most << " blocks");
            const execute::SampledAxis side = isScattered ? execute::SampledAxis::scattered(length, most, length * 0.37)
                                                          : execute::SampledAxis::inBlocks(length, most, length + most);
            REQUIRE(side.pixels.size() <= 2 * most);
            CHECK(std::accumulate(side.shares.begin(), side.shares.end(), 0.0) == Approx(1).margin(2.0 / length));
            std::vector<std::uint32_t> standsFor(side.pixels.size());
            for (std::uint32_t pixel = 0; pixel < length; ++pixel)
                ++standsFor.at(side.finder.nearest(pixel));
            for (std::uint32_t at = 0; at < side.pixels.size(); ++at) {
                if (side.pixels[at] >= length)
                    continue;
                CHECK(side.finder.nearest(side.pixels[at]) == at);
                CHECK(standsFor[at] == Approx(side.shares[at] * static_cast<float>(length)).margin(0.1));
            }
            for (const std::uint32_t always : {0U, most >= 8 ? length / 2 : 0, length - 1})
                CHECK(side.pixels[side.finder.nearest(always)] == always);
        }
    }
}

TEST_CASE("sample: a larger screen has no more pixels shaded, and a lazy image keeps only what was read") {
    using execute::Surface;
    CHECK(Surface::sampled({5120, 2880}, {}).texels.size() == Surface::sampled({854, 480}, {}).texels.size());
    Surface lazy = Surface::lazy({5120, 2880}, [](Surface& surface, std::uint32_t left, std::uint32_t bottom) {
        surface.texels[surface.indexOf(left, bottom)] = left + bottom;
    });
    const std::uint32_t corner = lazy.indexOf(5112, 2872);
    CHECK(lazy.texels[corner] == 5112 + 2872);
    CHECK(lazy.indexOf(5113, 2872) == corner + 1);
    CHECK(lazy.texels.size() == Surface::tileSide * Surface::tileSide);
}

TEST_CASE("sample: fifteen scattered ones come upon 99 in 100 spots of 2% of the screen's width and height") {
    constexpr int steps = 40;
    constexpr std::uint32_t count = 15;
    std::vector<execute::Surface> samples;
    samples.reserve(count);
    for (std::uint32_t seed = 0; seed < count; ++seed)
        samples.push_back(execute::Surface::sampled({854, 480}, {.seed = seed, .isScattered = true}));
    const auto hits = [](const execute::SampledAxis& side, double length, int step) {
        return anyOf(side.pixels,
                     [&](std::uint32_t pixel) { return std::abs(pixel / length - step / double{steps}) < 0.01; });
    };
    int missed = 0;
    for (int x = 1; x < steps; ++x)
        for (int y = 1; y < steps; ++y)
            missed +=
                anyOf(samples,
                      [&](const execute::Surface& one) { return hits(one.columns, 854, x) && hits(one.rows, 480, y); })
                    ? 0
                    : 1;
    CHECK(missed <= (steps - 1) * (steps - 1) / 100);
}

TEST_CASE("sample: a thinned target still has a larger share of its pixels shaded than the screen") {
    const auto shareAt = [](double scale, bool thins) {
        const execute::Sample sample = execute::Sample{execute::Sample::Dense, 0, thins}.forScale(scale);
        return static_cast<double>(execute::sampleSizes.at(sample.density).area()) / (854 * 480 * scale * scale);
    };
    for (const double scale : {0.5, 0.3, 0.25, 0.125, 0.05, 0.01}) {
        CHECK(shareAt(scale, true) < shareAt(scale, false));
        CHECK(shareAt(scale, true) > shareAt(1, true));
    }
    CHECK(shareAt(0.6, true) == shareAt(0.6, false));
}

TEST_CASE("sample: only a pack with much to do in its small targets has them thinned") {
    const std::string_view loops =
        "for (int i = 0; i < 9; i++) for (int j = 0; j < 9; j++) for (int k = 0; k < 9; k++) "
        "warmth = sin(warmth * uv.x) * cos(warmth + uv.y) + sin(uv.x * float(k));\nresult =";
    CHECK(!execute::hasHeavySmallTargets(*compiledOf(Files::twoPass())));
    CHECK(!execute::hasHeavySmallTargets(*compiledOf(Files::onePass().edit(tintFile, "result =", loops))));
    CHECK(execute::hasHeavySmallTargets(*compiledOf(Files::twoPass().edit(tintFile, "result =", loops))));
}

TEST_CASE("sample: pixels keep their neighbours for derivatives, and in scenes with large numbers") {
    const Shot noon{"noon", {}, usualWindow};
    CHECK(!execute::needsNeighbours(*compiledOf(effectOf("c *= uv.x;")), noon));
    CHECK(execute::needsNeighbours(*compiledOf(effectOf("c *= fwidth(d);")), noon));
    CHECK(execute::needsNeighbours(*compiledOf(effectOf("c *= uv.x;")), {"far", {*builtinLayer("far")}, usualWindow}));
}

TEST_CASE("lineage: it is handed on by arithmetic, variables and varyings, but not by reading an image") {
    using enum execute::ValueOrigin;
    const execute::Origins chosen = divisorIn(effectOf("float w = 1.0; if (d > 0.5) w += sunPosition.z; c.x /= w;"));
    CHECK(chosen.has(Sun));
    CHECK(!chosen.has(Moon));
    const execute::Origins read = divisorIn(effectOf("c.x /= texture(InSampler, gl_FragCoord.xy * sunPosition.z).r;"));
    CHECK(read.has(Pixel));
    CHECK(!read.has(Sun));
    CHECK(!read.has(FragCoord));
    const Files varying = effectOf("c.x /= w;", "in float w;")
                              .declare(vertexFile, "out float w;")
                              .state(vertexFile, "w = 2.0 * moonPosition.z;");
    CHECK(divisorIn(varying).has(Moon));
    CHECK(divisorIn(effectOf("c.x /= vpfx_FrameIndex;")).has(FrameIndex));
    CHECK(!divisorIn(effectOf("c.x /= vpfx_FrameIndex + 1.0;")).has(FrameIndex));
}

TEST_CASE("experiment: a change in one pass is followed to the screen, and leaves the baseline as it was") {
    const Files files = Files::twoPass()
                            .edit(tintFile, "texture(InSampler, uv)", "vec4(0.2 + 0.0 * texture(InSampler, uv).r)")
                            .edit(tintFile, "0.2 +", "exp2(-2.0 - 0.0 * uv.x) +")
                            .edit(finishFile, "tone(texture(HalfSampler, uv).rgb)",
                                  "(uv.x < 0.25 ? texture(HalfSampler, uv).rgb : tone(vec3(0.5)))");
    const auto compiled = compiledOf(files);
    execute::Ops powers;
    for (const execute::Op& op : compiled->fragmentOf(0).ops)
        if (op.kind == execute::Opcode::Exp2)
            powers.insert(&op);
    const Shot shot{"noon", {}, {854, 480}};
    execute::Experiment experiment(*compiled, shot, {});
    const auto changeByAdding = [&](float more) {
        return experiment.changeBy(0, execute::changing(powers, [more](float value) { return value + more; }));
    };
    const execute::Difference large = changeByAdding(0.2F);
    CHECK(large.moved == Approx(0.25).margin(0.04));
    CHECK(large.mostLevels == 51);
    CHECK(large.across < 0.25);
    const execute::Difference slight = changeByAdding(2.0F / 255);
    CHECK(slight.moved == 0);
    CHECK(slight.changed == Approx(large.changed));
    CHECK(changeByAdding(0).changed == 0);
}

TEST_CASE("explore: its progress only rises, and stays below the whole") {
    std::vector<double> shares;
    execute::SurveyCache memory;
    execute::explore(*compiledOf(Files::twoPass()), {}, memory, [&](double share) { shares.push_back(share); });
    REQUIRE(shares.size() > 10);
    CHECK(std::ranges::is_sorted(shares));
    CHECK(shares.back() < 1);
}

} // namespace vpfx::test
