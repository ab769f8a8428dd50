// Packs that read an earlier frame, through the commands.
#include "tests/support/effects.hpp"
#include "tests/support/twins.hpp"

namespace vpfx::test {

namespace {

constexpr std::string_view blendFile = "shaders/blend.fsh";

/// The statements set `c`, from this frame's colour `now` and the last one's `past`.
Files trailOf(std::string_view statements) {
    return Files::trail().put(
        blendFile,
        fmt::format("#version 150\nuniform sampler2D InSampler, PastSampler;\nin vec2 uv;\nout vec4 result;\n"
                    "void main() {{\nvec3 now = texture(InSampler, uv).rgb, past = texture(PastSampler, uv).rgb, "
                    "c;\n{}\nresult = vec4(c, 1.0);\n}}\n",
                    statements));
}

constexpr std::string_view halfAndHalf = "c = mix(now, past, 0.5);";

Image frameOn(const std::string& device, const Words& flags) {
    Words arguments{"render", "pack", "--device", device, "--size", "72x40", "--output", "frame.png"};
    arguments.insert(arguments.end(), flags.begin(), flags.end());
    REQUIRE(runCli(arguments).status == 0);
    return pictureIn("frame.png");
}

} // namespace

TEST_CASE("earlier frames: a kept target holds the last frame, and a swapped one the frame before that") {
    const Scratch scratch;
    trailOf(halfAndHalf).saveAs("pack");
    checkFrameDrawsAs("pack", 1, twin("c *= 0.5;"));
    checkFrameDrawsAs("pack", 3, twin("c *= 0.875;"));
    checkDrawsAs("pack", twin(""));
    checkDrawsAs("pack", twin("c = 0.5 * c + 0.5;"), {"--warm-up", "0", "--start", "white"});
    trailOf(halfAndHalf).edit(graphFile, "persistent", "ping_pong").saveAs("swapped");
    checkFrameDrawsAs("swapped", 2, twin("c *= 0.5;"));
    checkFrameDrawsAs("swapped", 3, twin("c *= 0.75;"));
}

TEST_CASE("earlier frames: every device carries them alike") {
    const Scratch scratch;
    const std::string kind = GENERATE("persistent", "history");
    const std::string keeper = GENERATE("discard;", "if (uv.x > 0.3) discard; result = vec4(uv, 0.0, 1.0);");
    trailOf(
        "c = max(now.gbr * fract(vpfx_Time * 7.0), texture(PastSampler, uv + vec2(0.03, 0.0)).rgb * 0.9 + 0.0 * past);")
        .edit(graphFile, "persistent", kind)
        .put("shaders/keep.fsh",
             fmt::format("#version 150\nin vec2 uv;\nout vec4 result;\nvoid main() {{ {} }}\n", keeper))
        .saveAs("pack");
    for (const Words& flags :
         {Words{"--warm-up", "0"}, Words{"--warm-up", "5"}, Words{"--warm-up", "2", "--start", "white"}}) {
        const Image expected = frameOn("builtin", flags);
        for (const std::string& device : devices)
            CHECK(largestDistance(frameOn(device, flags), expected) <= 2);
    }
    CHECK(largestDistance(frameOn("builtin", {"--warm-up", "0"}), frameOn("builtin", {"--warm-up", "5"})) > 16);
}

TEST_CASE("earlier frames: a fault of a later frame has a witness that `trace` shows") {
    const Scratch scratch;
    const Files files = trailOf("c = vec3(0.5 * past.r + 0.25, now.gb * sqrt(abs(past.r - 0.25) - 0.05));");
    const Diagnostic found = lintOf(files, deeply()).diagnostics.at(1); // after the note on its fixed share
    REQUIRE(found.code == "U103");
    const Witness witness = found.witness.value_or(Witness());
    CHECK(witness.frame == CountedFrame{2, Start::Black});
    files.saveAs("pack");
    const auto traceOf = [&](const std::string& frame) {
        return runCli({"trace", "pack", "--pass", "blend", "--pixel", fmt::format("{},{}", witness.x, witness.y),
                       "--frame", frame, "--start", "black"})
            .out;
    };
    CHECK(contains(traceOf("2"), "U103"));
    CHECK(!contains(traceOf("1"), "U103"));
}

TEST_CASE("earlier frames: what never fades is U118, and a fade by the frame is S126") {
    const auto [statements, grades] = GENERATE(table<std::string, std::string>({
        {"c = mix(now, past, 0.98);", "U118"},
        {"c = max(now, past);", "U118"},
        {"c = uv.x < 0.1 ? past : now;", "U118"},
        {"c = uv.x < 0.005 ? past : now * 0.9;", ""},
        {"c = mix(now, past, 0.5);", "S126?"},
        {"c = mix(now, past, exp(-20.0 * vpfx_DeltaTime));", ""},
        {"c = uv.x < 0.1 ? now : texture(PastSampler, uv - vec2(0.02, 0.0)).rgb + 0.0 * past;",
         ""}, // it moves off the screen
    }));
    INFO(statements);
    CHECK(gradesOf(lintOf(trailOf(statements), deeply())) == grades);
}

TEST_CASE("earlier frames: the fixes make a target keep its pixels") {
    const Scratch scratch;
    const std::string keepingPass(Span{Files::trail().at(graphFile).find("    {\n      \"id\": \"keep\""),
                                       Files::trail().at(graphFile).find("    {\n      \"id\": \"blend\"")}
                                      .of(Files::trail().at(graphFile)));
    const Files unkept = trailOf(halfAndHalf).edit(graphFile, R"("persistent": true)", "");
    const auto [code, files] = GENERATE_REF(table<std::string, Files>({
        {"S109", unkept},
        {"G110", trailOf(halfAndHalf).edit(graphFile, "persistent", "history").edit(graphFile, keepingPass, "")},
        {"G017", Files(unkept).edit(graphFile, keepingPass, "")},
    }));
    INFO(code);
    CHECK(contains(codesOf(lintOf(files)), code));
    const Files fixed = fixedFiles(files, {}, Safety::Unsafe);
    CHECK(!lintOf(fixed).reaches(Severity::Warning));
    fixed.saveAs("pack");
    checkFrameDrawsAs("pack", 3, twin("c *= 0.875;"));
}

} // namespace vpfx::test
