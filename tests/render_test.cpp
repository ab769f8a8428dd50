#include "core/scene/scene_values.hpp"
#include "core/scene/world.hpp"
#include "tests/support/program.hpp"

namespace vpfx::test {

#if VPFX_RENDER

namespace {

using Colour = std::array<double, 3>;

Colour screenshotAt(std::size_t x, std::size_t y) {
    return {static_cast<double>(8 + x * 15), static_cast<double>(10 + y * 30), 90};
}

Outcome render(const Files& files, Words flags) {
    Image shot = Image::blank(16, 8);
    for (std::size_t at = 0; at < shot.area() * 3; ++at)
        shot.at(at / 3 % 16, at / 48)[at % 3] = static_cast<std::uint8_t>(screenshotAt(at / 3 % 16, at / 48)[at % 3]);
    writeFile("shot.png", encodePng(shot));
    fs::remove_all("demo");
    files.saveAs("demo");
    flags.insert(flags.begin(), {"render", "demo", "--device", "lavapipe", "--output", "out.png"});
    return runCli(flags);
}

/// Renders over a 16 by 8 screenshot. `expected` takes the column, and the row from the top.
void checkPixels(const Files& files, const std::function<Colour(std::size_t, std::size_t)>& expected,
                 const Words& flags = {"--input", "shot.png"}) {
    const Scratch scratch;
    for (const std::string& device : devices) {
        Words all = flags;
        all.insert(all.end(), {"--device", device});
        const Outcome outcome = render(files, all);
        INFO(device << outcome.out << outcome.err);
        const Image picture = pictureIn("out.png");
        double worst = 0;
        for (std::size_t at = 0; at < picture.area(); ++at) {
            const Colour wanted = expected(at % picture.width, at / picture.width);
            for (std::size_t channel = 0; channel < 3; ++channel)
                worst = std::max(worst, std::abs(picture.pixels[at * 4 + channel] - wanted[channel]));
        }
        CHECK(worst <= 1.5);
        fs::remove("out.png");
    }
}

/// The two-pass sample at full scale, with a second pass that writes this colour.
Files showing(std::string_view rgb, std::string_view declarations = "") {
    return Files::twoPass()
        .edit(graphFile, "0.5", "1")
        .edit(tintFile, "0.9", "1.0")
        .declare(finishFile, declarations)
        .edit(finishFile, "vec4(tone(texture(HalfSampler, uv).rgb) + (grain - 0.5) / 32.0, 1.0)",
              fmt::format("vec4({}, 0.0)", rgb));
}

auto everywhere(Colour colour) {
    return [colour](std::size_t, std::size_t) { return colour; };
}

/// `Half` is the scene's depth, and `Grain` is whatever is given.
Files showingDepth(std::string_view rgb, std::string_view other = R"("texture": "Grain")") {
    return showing(rgb)
        .edit(graphFile, R"("target": "demo:half")", R"("target": "vulkanpostfx:scene_depth")")
        .edit(graphFile, R"("texture": "Grain")", other);
}

} // namespace

TEST_CASE("render: orientation and sizes and filters are the game's") {
    checkPixels(showing("texture(HalfSampler, uv).rgb"), screenshotAt);
    checkPixels(showing("uv.y, gl_FragCoord.y * vpfx_InvViewSize.y, 0.0"), [](std::size_t, std::size_t y) {
        const double up = 255 * (7.5 - static_cast<double>(y)) / 8;
        return Colour{up, up, 0};
    });
    checkPixels(
        showing("vec2(textureSize(HalfSampler, 0)) / 255.0, 0.0").edit(graphFile, R"("scale": 1)", R"("scale": 0.3)"),
        everywhere({5, 2, 0}));
    checkPixels(showing("texture(HalfSampler, vec2(0.5)).rgb"), everywhere({120.5, 115, 90}));
    checkPixels(showing("texture(HalfSampler, uv).rgb * 0.25").edit(tintFile, "result = ", "result = 9.0 + "),
                everywhere({64, 64, 64}));
    checkPixels(showing("vec3(texture(GrainSampler, vec2(1.3, 0.1)).r)"),
                everywhere({136, 136, 136})); // the top row's second texel
}

TEST_CASE("render: the screen as an input is the scene before the first pass") {
    checkPixels(showing("texture(HalfSampler, uv).rgb")
                    .edit(tintFile, "result = ", "result = 0.0 * ")
                    .editAll(graphFile, "\"demo:half\"", "\"minecraft:main\""),
                screenshotAt);
}

TEST_CASE("render: varyings are miswired as in the game") {
    Files files =
        showing("uv, 0.0").declare(vertexFile, "out vec2 first;").state(vertexFile, "first = vec2(0.2, 0.4);");
    checkPixels(files, everywhere({51, 102, 0}));
}

TEST_CASE("render: every kind of block is supplied") {
    checkPixels(showing("vec3(vpfx_Time, ScreenSize.x, CameraBlockPos.y) / 255.0", "#moj_import <globals.glsl>"),
                everywhere({33, 16, 65}), {"--input", "shot.png", "--time", "33"});
    checkPixels(showing("vpfx_HeldLightColor"), everywhere({255, 158, 71}), {"--size", "4x4", "--scene", "torch"});
    checkPixels(showing("vec3(Out.x, Half.y, Grain.x) / 255.0",
                        "layout(std140) uniform SamplerInfo { vec2 Out; vec2 Half; vec2 Grain; };"),
                everywhere({16, 8, 4}));
    checkPixels(
        showing("Tint * Amount", "layout(std140) uniform Look { float Amount; vec3 Tint; };")
            .edit(
                graphFile, R"("id": "finish",)",
                R"("id": "finish", "uniforms": {"Look": [{"type": "float", "value": 0.5}, {"type": "vec3", "value": [2, 0.8, 0]}]},)"),
        everywhere({255, 102, 0}));
}

TEST_CASE("render: vpfx_WorldPositionFromRaw gives back the true position") {
    const SceneValues conditions = sceneValuesFor(Overlay(), {{48, 27}});
    const auto truth = [&](std::size_t x, std::size_t y) {
        const Vec3 ray = normalised(
            conditions.matrix("InverseViewProjectionMatrix")
                .apply({(static_cast<double>(x) + 0.5) / 24 - 1, 1 - (static_cast<double>(y) + 0.5) / 13.5, 1}));
        const std::optional<Hit> hit = World::get().trace(usualView, ray);
        const Vec3 point = usualView + ray * (hit ? hit->distance : 0);
        return hit ? Colour{127.5 + 127.5 * std::sin(point.x), 127.5 + 127.5 * std::sin(point.y),
                            127.5 + 127.5 * std::sin(point.z)}
                   : Colour{};
    };
    checkPixels(showingDepth("texture(HalfSampler, uv).r == 0.0 ? vec3(0.0) : 0.5 + 0.5 * "
                             "sin(vpfx_WorldPositionFromRaw(HalfSampler, uv))"),
                truth, {"--size", "48x27"});
}

TEST_CASE("render: the shadow map and the light volume agree with the world") {
    // At noon the top of the lamp on the post, at y 66, is what the sun sees there.
    Files shadow = showingDepth("(texture(GrainSampler, p.xy * 0.5 + 0.5).r - p.z) * 512.0 / 10.0, 0.0, 0.0",
                                R"("target": "vulkanpostfx:shadow_depth")");
    checkPixels(shadow.state(finishFile,
                             "vec4 p = shadowViewProjection * vec4(vec3(92.5, 62.0, -45.5) - vpfx_CameraPos, 1.0);"),
                everywhere({102, 0, 0}), {"--size", "2x2"});
    const std::string light = "vpfx_SampleColoredLightVolumeTrilinear(GrainSampler, vec3";
    checkPixels(showingDepth("step(0.5, " + light + "(92.5, 65.5, -45.5)).r), " + light + "(115.0, 70.0, -25.0)).rg",
                             R"("texture": "colored_light_volume")"),
                everywhere({255, 0, 0}), {"--size", "2x2"});
}

TEST_CASE("render: the held light's functions give the worked values") {
    const Words torch{"--size", "2x2", "--scene", "torch"};
    // 0.3 screen heights from the hand, with edges at 0.04 and 0.95: 1 - S(0.2857) = 0.8017. The outer edge is never
    // under 0.42.
    checkPixels(showing("vpfx_HeldLightRadialMask(vec2(0.68, 0.42), 1.0), vpfx_HeldLightRadialMask(vec2(0.68, 0.49), "
                        "0.0), float(vpfx_hasHeldLight())"),
                everywhere({204.4, 127.5, 255}), torch);
    // Black at the hand: k = 1, a = b = 0.9, so the sum is 0.792 L; the two moves are by 0.486 and 0.18.
    checkPixels(showing("vpfx_applyHeldLightGlow(vec2(0.68, 0.72), vec3(0.0))"), everywhere({185.2, 122.3, 59.1}),
                torch);
    checkPixels(showing("vpfx_applyHeldLightGlow(vec2(0.68, 0.72), vec3(0.2, 0.4, 0.6))"), everywhere({51, 102, 153}),
                {"--size", "2x2"});
}

TEST_CASE("render: the light volume's functions give the worked values") {
    const Words tiny{"--size", "2x2"};
    // The camera is at (100.5, 65.6, -40.5).
    checkPixels(showing("abs(vpfx_ColoredLightVolumeOrigin()) / 255.0"), everywhere({76.5, 53, 64.5}), tiny);
    // Slice 6 is the third tile of the second row.
    checkPixels(
        showing(
            "vpfx_ColoredLightVolumeAtlasUv(vec3(3.0, 6.9, 10.0)), vpfx_DecodeColoredLightVolume(vec3(1.0)).r / 10.0"),
        everywhere({67.5 / 128 * 255, 42.5 / 128 * 255, 187.6}), tiny);
    // The lamp at (92.5, 65.5, -45.5) and the hut's light voxel (10, 8, 12), whose middle is (92.25, 65.75, -45.75).
    const Vec3 light = Vec3{1.2, 0.85, 0.45} * std::pow(1 - std::sqrt(3 * 0.0625) / 14, 2) +
                       Vec3{1, 0.7, 0.36} * std::pow(1 - length({7.75, 0.25, 4.75}) / 14, 2);
    const Vec3 wanted = light * (0.55 * length(light) * 255 / 2);
    const auto sampling = [](std::string_view call) {
        return showingDepth(fmt::format("vpfx_SampleColoredLightVolume{} / 2.0", call),
                            R"("texture": "colored_light_volume")");
    };
    checkPixels(sampling("Nearest(GrainSampler, vec3(92.5, 65.5, -45.5))"), everywhere({wanted.x, wanted.y, wanted.z}),
                tiny);
    checkPixels(sampling("Trilinear(GrainSampler, vec3(91.5, 65.0, -46.5))"),
                everywhere({wanted.x, wanted.y, wanted.z}), tiny);
    checkPixels(sampling("Nearest(GrainSampler, vec3(76.0, 65.5, -50.5))"), everywhere({0, 0, 0}), tiny);
}

TEST_CASE("render: without Vulkan it falls back and says so, but never for a reference or a named device") {
    const Scratch scratch;
    Files::onePass().saveAs("demo");
    const Environment none("VK_ICD_FILENAMES", "/nonexistent.json");
    const Outcome fallen = runCli({"render", "demo", "--size", "32x18"});
    CHECK(fallen.status == 0);
    CHECK(contains(fallen.err, "drawing on the built-in device"));
    CHECK(runCli({"render", "demo", "--expect", "preview.png"}).status == 2);
    CHECK(runCli({"render", "demo", "--device", "lavapipe"}).status == 2);
    CHECK(runCli({"render", "demo", "--expect", "preview.png", "--device", "builtin", "--tolerance", "0"}).status == 0);
}

TEST_CASE("render: NaN is laid to the pass that makes it with a count and a pixel") {
    const Scratch scratch;
    const Outcome outcome = render(showing("texture(HalfSampler, uv).rgb")
                                       .edit(tintFile, "1.0;", "1.0 / distance(gl_FragCoord.xy, vec2(3.5, 1.5));"),
                                   {"--input", "shot.png", "--select", "R"});
    CHECK(outcome.codes() == "R102");
    CHECK(contains(outcome.out, "pass `tint` writes NaN or infinity to 1 pixel, such as x 3, y 6"));
}

TEST_CASE("render: a discard matters in a custom target and not on the screen") {
    const Scratch scratch;
    const Words flags{"--input", "shot.png"};
    CHECK(contains(render(Files::twoPass().state(tintFile, "if (uv.x < 0.5) discard;"), flags).out,
                   "leaves 16 pixels of `demo:half` unwritten"));
    CHECK(render(Files::twoPass().state(finishFile, "if (uv.x < 0.5) discard;"), flags).codes().empty());
    CHECK(pictureIn("out.png").at(2, 3)[1] == screenshotAt(2, 3)[1]);
}

TEST_CASE("render: a pack with errors leaves the earlier picture") {
    const Scratch scratch;
    writeFile("out.png", "earlier");
    const Files broken = Files::onePass().state(tintFile, "nope;");
    CHECK(render(broken, {}).status == 1);
    CHECK(render(broken, {"--ignore", "S"}).status == 2);
    CHECK(contentsOf("out.png") == "earlier");
}

TEST_CASE("render: dumps and frames and the sheet are written") {
    const Scratch scratch;
    const Outcome outcome = render(
        Files::twoPass().edit(graphFile, "\"tint\"", "\"../up\"").edit(tintFile, "0.9", "fract(vpfx_FrameIndex / 2.0)"),
        {"--size", "64x36", "--frames", "2", "--output", "f{frame}.png", "--dump", "passes", "--sheet", "sheet.png",
         "--format", "json"});
    CHECK(contentsOf("f0001.png") != contentsOf("f0002.png"));
    CHECK(pictureIn("passes/01-.._up.png").width == 32);
    CHECK(contentsOf("passes/02-finish.png") == contentsOf("f0002.png"));
    CHECK(pictureIn("sheet.png").width > 4 * 64);
    const Json report(outcome.out);
    CHECK(contains(report["packs/0/render/device"].text, "llvmpipe"));
    CHECK(report["packs/0/render/target_bytes"].number == 32 * 18 * 4);
    CHECK(report["packs/0/render/passes/1/gpu_ms"].number > 0);
}

TEST_CASE("render: a reference passes within the tolerance and else gives a difference image") {
    const Scratch scratch;
    const Files shifted = showing("texture(HalfSampler, uv).rgb + (uv.x < 0.5 ? 4.0 / 255.0 : 0.0)");
    CHECK(render(shifted, {"--input", "shot.png", "--expect", "shot.png", "--tolerance", "4"}).status == 0);
    CHECK_FALSE(fs::exists("out.diff.png"));
    CHECK(contains(render(shifted, {"--input", "shot.png", "--expect", "shot.png", "--tolerance", "3"}).out,
                   "in 64 pixels, by up to 4"));
    CHECK(pictureIn("out.diff.png").at(0, 0)[0] > 150);
    CHECK(contains(render(shifted, {"--size", "9x9", "--expect", "shot.png"}).out, "is 9x9, but"));
    CHECK(render(shifted, {"--expect", "out.png"}).status == 2);
}

TEST_CASE("render: limits of ours and of the device are findings") {
    const Scratch scratch;
    CHECK(render(Files::onePass(), {"--size", "16000x16000"}).codes() == "Z106");
    CHECK(render(Files::onePass(), {"--size", "40000x1"}).codes() == "C001");
}

TEST_CASE("render: bad options are status 2 with advice") {
    const Scratch scratch;
    CHECK(contains(render(Files::onePass(), {"--scene", "nihgt"}).err, "did you mean `night`?"));
    CHECK(contains(render(Files::onePass(), {"--scene", "rain:2"}).err, "from 0 to 1"));
    CHECK(contains(render(Files::onePass(), {"--size", "big"}).err, "like 1280x720"));
    CHECK(contains(render(Files::onePass(), {"--input", "demo/pack.json"}).err, "Save it as a PNG"));
    CHECK(contains(render(Files::onePass(), {"--device", "no such card"}).err, "llvmpipe"));
}

TEST_CASE("smoke: without a driver linting works and the smoke run says what to install") {
    const Environment noDrivers("VK_ICD_FILENAMES", "/no/such/driver.json");
    const Environment noNewDrivers("VK_DRIVER_FILES", "/no/such/driver.json");
    const std::string pack = toText(fixture("valid/one_pass"));
    CHECK(runCli({pack}).status == 0);
    const Outcome outcome = runCli({"--smoke", pack});
    CHECK(outcome.status == 2);
    CHECK(contains(outcome.err, "mesa-vulkan-drivers"));
}

TEST_CASE("smoke: without the loader linting works and the smoke run says what to install") {
    const Scratch scratch;
    Files::onePass().saveAs("demo");
    writeFile("libraries/libvulkan.so.1", "not a library");
    CHECK(runShell("LD_LIBRARY_PATH=libraries \"$VPFX\" demo").status == 0);
    const Outcome outcome = runShell("LD_LIBRARY_PATH=libraries \"$VPFX\" --smoke demo");
    CHECK(outcome.status == 2);
    CHECK(contains(outcome.err, "Vulkan, which is not installed"));
}

TEST_CASE("smoke: a pack that runs out of time does not stop the next") {
    const Scratch scratch;
    for (const char* name : {"first", "second"})
        Files::from(fixture("invalid/R101/pack")).saveAs(name);
    CHECK(runCli({"--smoke", "--no-deep", "--device", "lavapipe", "--timeout", "1"}).codes() == "R101 R101");
}

TEST_CASE("smoke: a renderer whose pack ran out of time draws the next") {
    Renderer renderer(toPath(VPFX_PROGRAM));
    renderer.open("lavapipe");
    const auto isDrawnWithin = [&](const Files& files, double seconds) {
        const AnalysisPointer analysis = sharedWorkspace().analyse(files.archive(), {});
        const EncodedPlanPointer plan = planFor(analysis->facts.linked().value(), {}, sharedWorkspace().compiler);
        RenderResult result;
        return renderer.draw(plan, {.shot = {.name = "noon", .size = {480, 270}}, .timeout = seconds}, result)
            .has_value();
    };
    CHECK(!isDrawnWithin(Files::from(fixture("invalid/R101/pack")), 0.5));
    CHECK(isDrawnWithin(Files::twoPass(), 600));
}

TEST_CASE("smoke: a driver that crashes is a finding") {
    const Scratch scratch;
    // Running out of processor time kills the worker with a signal in the middle of the pass, as a crash does.
    const Outcome outcome =
        runShell(fmt::format("ulimit -t {}; \"$VPFX\" --smoke --no-deep --device lavapipe --timeout 600 '{}'",
                             VPFX_SANITIZED ? 12 : 3, toText(fixture("invalid/R101/pack"))));
    CHECK(contains(outcome.out, "error[R101]: the graphics driver crashed on pass `tint`"));
}

TEST_CASE("smoke: the init templates render without a finding") {
    const Scratch scratch;
    for (const char* name : {"minimal", "multipass", "depth", "settings", "trail"})
        REQUIRE(runCli({"init", name, "--template", name}).status == 0);
    CHECK(runCli({"--smoke", "--device", "lavapipe", "--size", "96x54", "--fail-on", "note"}).status == 0);
}

TEST_CASE("smoke: the working packs are sound in every scene and the validation layers say nothing") {
    const Scratch scratch;
    const Environment layers("VK_INSTANCE_LAYERS", "VK_LAYER_KHRONOS_validation");
    const Environment synchronization("VK_LAYER_ENABLES",
                                      "VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT");
    const auto sheetOf = [](const fs::path& pack) {
        return runShell(fmt::format(
            "\"$VPFX\" render '{}' --device lavapipe --size 96x54 --sheet sheet.png --fail-on warning --select R",
            toText(pack)));
    };
    for (const fs::directory_entry& pack : fs::directory_iterator(fixture("valid"))) {
        const Outcome outcome = sheetOf(pack.path());
        INFO(outcome.out);
        CHECK(outcome.status == 0);
        CHECK(outcome.err == "wrote sheet.png\n");
    }
    Files::twoPass().state(finishFile, "if (uv.x < 0.5) discard;").saveAs("discards");
    CHECK(sheetOf("discards").err == "wrote sheet.png\n");
    // The layers are really on: they object to a vertex output that the game would wire to another type.
    Files::onePass()
        .declare(vertexFile, "flat out ivec3 first;")
        .state(vertexFile, "first = ivec3(1);")
        .saveAs("miswired");
    CHECK(contains(sheetOf("miswired").err, "Validation"));
}

#endif

} // namespace vpfx::test
