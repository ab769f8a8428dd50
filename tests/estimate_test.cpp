#include "core/deep/workload.hpp"
#include "tests/support/effects.hpp"

namespace vpfx::test {

namespace {

Work workOfOnlyPass(std::string_view statements, Size screen = {1920, 1080}) {
    const FrameWork frame = execute::countWork(*compiledOf(effectOf(statements)), {"noon", {}, screen});
    REQUIRE(frame.size() == 1);
    return frame.front().all;
}

constexpr std::string_view longBlur = "for (int i = 0; i < 40; i++)\n"
                                      "    c += 0.01 * texture(InSampler, uv + sin(uv * float(i))).rgb;\n"
                                      "c *= d + 0.5;";

} // namespace

TEST_CASE("estimate: the slowest of arithmetic, reading and memory sets a pass's time") {
    constexpr Gpu gpu{.name = "", .lanes = 1000, .textureUnits = 100, .gigahertz = 1, .gigabytesASecond = 10};
    const Work light{.fewestOperations = 1e9, .mostOperations = 2e9, .reads = 1e7, .bytes = 1e6};
    CHECK(estimateTime(light, gpu).lowMs == Approx(1));
    CHECK(estimateTime(light, gpu).highMs == Approx(4.02));
    Work reading = light;
    reading.reads = 5e8;
    CHECK(estimateTime(reading, gpu).lowMs == Approx(5));
    Work moving = light;
    moving.bytes = 7e7;
    CHECK(estimateTime(moving, gpu).lowMs == Approx(7));
    CHECK(estimateTime(FrameWork{{light, {}}, {moving, {}}}, gpu).highMs == Approx(4.02 + 14.02));
}

TEST_CASE("estimate: work is counted for the pixels that do it") {
    constexpr double pixels = 1920.0 * 1080;
    CHECK(workOfOnlyPass("c *= d;").reads == Approx(2 * pixels).epsilon(0.001));
    CHECK(workOfOnlyPass("c *= d;").bytes == Approx(3 * 4 * pixels).epsilon(0.001));
    CHECK(workOfOnlyPass(longBlur).reads == Approx(42 * pixels).epsilon(0.001));
    CHECK(workOfOnlyPass(longBlur, {3840, 2160}).reads == Approx(4 * 42 * pixels).epsilon(0.001));
    CHECK(workOfOnlyPass("c *= d; if (uv.x < 0.25) c += texture(InSampler, uv.yx).rgb;").reads ==
          Approx(2.25 * pixels).epsilon(0.03));
}

TEST_CASE("estimate: what no pixel changes counts only towards the high end") {
    const Work plain = workOfOnlyPass("c *= vpfx_Time;");
    const Work hoisted = workOfOnlyPass("c *= sin(cos(vpfx_Time));");
    CHECK(hoisted.fewestOperations == Approx(plain.fewestOperations));
    CHECK(hoisted.mostOperations > plain.mostOperations);
}

TEST_CASE("estimate: render gives ranges for three GPUs and two screens, and a heavy pass's costliest line") {
    const Scratch scratch;
    const auto renderAs = [](const std::string& format) {
        return runCli({"render", "demo", "--device", "builtin", "--size", "32x18", "--format", format}).out;
    };
    effectOf(longBlur).saveAs("demo");
    const Json report(renderAs("json"));
    CHECK(report["packs/0/render/passes/0/costliest_lines/0/line"].number == 9);
    CHECK(report["packs/0/render/passes/0/costliest_lines/0/share"].number > 0.8);
    const std::vector<json::Node>& times = report["packs/0/render/estimate/times"].children;
    REQUIRE(times.size() == 6);
    for (const json::Node& time : times)
        CHECK(time.find("low_ms")->number < time.find("high_ms")->number);
    CHECK(times[1].find("low_ms")->number == Approx(4 * times[0].find("low_ms")->number).epsilon(0.02));
    CHECK(times[4].find("high_ms")->number < times[0].find("low_ms")->number);
    const std::string text = renderAs("text");
    INFO(text);
    CHECK(contains(text, "an estimate"));
    CHECK(contains(text, "demo/shaders/tint.fsh:9  c += 0.01"));

    effectOf("c *= d + 0.5;").saveAs("demo");
    CHECK(!contains(renderAs("text"), "costliest"));
}

} // namespace vpfx::test
