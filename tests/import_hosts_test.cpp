#include "tests/support/twins.hpp"

namespace vpfx::test {

namespace {

Files shadertoy(std::string_view colour) {
    return Files().put(
        "toy.glsl",
        fmt::format("void mainImage(out vec4 c, in vec2 p) {{ vec2 uv = p / iResolution.xy; c = {}; }}\n", colour));
}

std::string cubeText(std::string_view head, int size, const std::function<std::string(double, double, double)>& row) {
    std::string text = fmt::format("{}\nLUT_3D_SIZE {}\n", head, size);
    const auto level = [&](int cell) { return cell % size / (size - 1.0); };
    for (int at = 0; at < size * size * size; ++at)
        text += row(level(at), level(at / size), level(at / size / size)) + '\n';
    return text;
}

} // namespace

TEST_CASE("import: an ISF filter's inputs are settings, and its credit is kept") {
    const Scratch scratch;
    const Files filter = isfFilter(
        R"("INPUTS": [{"NAME": "inputImage", "TYPE": "image"}, {"NAME": "fogColor", "TYPE": "color", "DEFAULT": [1, 0.5, 1, 1]},
        {"NAME": "shift", "TYPE": "point2D", "DEFAULT": [3, 0]}, {"NAME": "mode", "TYPE": "long", "VALUES": [1, 2], "LABELS": ["plain", "swapped"]},
        {"NAME": "isOn", "TYPE": "bool", "DEFAULT": 1}, {"NAME": "unused", "TYPE": "float"}, {"NAME": "gain", "TYPE": "float", "DEFAULT": "0.5", "MAX": 2},],)",
        "void main() { vec4 c = IMG_PIXEL(inputImage, gl_FragCoord.xy + shift) * fogColor;\n"
        "if (isOn) c *= gain * IMG_SIZE(inputImage).x / RENDERSIZE.x;\ngl_FragColor = mode == 1 ? c : c.bgra; }");
    const std::string shifted = "c = scene(uv + vec2(3.0, 0.0) * vpfx_InvViewSize) * vec3(1.0, 0.5, 1.0)";
    checkImportsAs(Files(filter).prefix("My Filter.fs", utf8Bom).withLineEnds("\r\n"), "My Filter.fs",
                   twin(shifted + " * 0.5;"));
    checkDrawsAs("pack", twin(shifted + "; c = c.bgr;"), {"--set", "isOn=off", "--set", "mode=2"});
    CHECK(contains(contentsOf("pack/shaders/settings.glsl"), "const int mode = 1; // [1 2] 1 plain, 2 swapped"));
    CHECK(!contains(contentsOf("pack/shaders/settings.glsl"), "unused"));
    CHECK(contains(contentsOf("pack/shaders/my_filter.fsh"), "// Credit: the vpfx-lint project"));
    CHECK(Json(contentsOf("pack/pack.json"))["author"].text == "the vpfx-lint project");
}

TEST_CASE("import: an ISF point that is in pixels can be moved all over the screen") {
    const Scratch scratch;
    REQUIRE(
        importFrom(isfFilter(R"("INPUTS": [{"NAME": "spot", "TYPE": "point2D"}, {"NAME": "share", "TYPE": "point2D"}])",
                             "void main() { gl_FragColor = vec4(spot.xy / RENDERSIZE, share); }"),
                   "My Filter.fs")
            .status == 0);
    const std::string settings = contentsOf("pack/shaders/settings.glsl");
    CHECK(contains(settings, " 1920.0]\nconst float spot_y"));
    CHECK(contains(settings, " 1080.0]\nconst vec2 spot"));
    CHECK(contains(settings, " 1.0]\nconst vec2 share"));
}

TEST_CASE("import: an ISF filter's vertex shader is run at the screen's corners, and its lists get across") {
    const Scratch scratch;
    const Files filter =
        isfFilter(isfInput, "varying vec2 taps[2];\nvarying float gain;\nvoid main() { gl_FragColor = "
                            "(IMG_NORM_PIXEL(inputImage, taps[0]) + IMG_NORM_PIXEL(inputImage, taps[1])) * gain; }")
            .put("My Filter.vs", "varying vec2 taps[2];\nvarying float gain;\nvoid main() { isf_vertShaderInit(); vec2 "
                                 "at = vec2(isf_FragNormCoord[0], isf_FragNormCoord[1]);\n"
                                 "taps[0] = clamp(at + vec2(0.25, 0.0), 0.0, 1.0); taps[1] = at.yx; gain = 0.5; }");
    checkImportsAs(filter, "My Filter.fs", twin("c = (scene(vec2(0.25 + 0.75 * uv.x, uv.y)) + scene(uv.yx)) * 0.5;"));
    checkApproximates(Files(filter).edit("My Filter.vs", "gain = 0.5", "gain = at.x * at.y"), "My Filter.fs",
                      "`gain` at three corners");
}

TEST_CASE("import: ISF's passes may have any size up to the screen's, and its images stand upright") {
    const Scratch scratch;
    const std::string code =
        "void main() {\nif (PASSINDEX == 0) gl_FragColor = vec4(RENDERSIZE / 16.0, isf_FragNormCoord.y, 1.0);\n"
        "else gl_FragColor = IMG_THIS_PIXEL(tiny) * IMG_NORM_PIXEL(card, vec2(0.75, 0.25)); }";
    const auto filter = [&](std::string_view pass) {
        return isfFilter(fmt::format(R"({}, "IMPORTED": {{"card": {{"PATH": "Card.png"}}}}, "PASSES": [{}, {{}}])",
                                     isfInput, pass),
                         code)
            .put("Card.png", quartersPng());
    };
    checkImportsAs(filter(R"({"TARGET": "tiny", "WIDTH": 8, "HEIGHT": "$HEIGHT/10"})"), "My Filter.fs",
                   twin("c = vec3(0.5, 0.25, clamp(uv.y, 0.125, 0.875));"));
    checkApproximates(filter(R"({"TARGET": "tiny", "FLOAT": true})"), "My Filter.fs",
                      "`tiny` is stored with more than 8 bits");
    checkApproximates(filter(R"({"TARGET": "tiny", "WIDTH": "$WIDTH*2"})"), "My Filter.fs", "2 times as large");
    // It lasts, but each frame draws it before reading it.
    CHECK(importFrom(filter(R"({"TARGET": "tiny", "PERSISTENT": true})"), "My Filter.fs").status == 0);
    checkRefuses(filter(R"({"TARGET": "tiny", "WIDTH": "$DEPTH"})"), "My Filter.fs", "`$DEPTH`");
    checkRefuses(isfFilter("\n\n\"INPUTS\": [{", "void main() {}"), "My Filter.fs", "at line 3");
}

TEST_CASE(
    "import: libretro's pictures have 0 at the top, square pixels and black outside, unless a key says otherwise") {
    const Scratch scratch;
    const Files shader =
        Files().put("a.glsl", libretroShader("", "texture2D(Texture, at + vec2(0.25, 0.3 / TextureSize.y)) * at.y"));
    checkImportsAs(shader, "a.glsl", twin("c = uv.x > 0.75 ? vec3(0.0) : scene(uv + vec2(0.25, 0.0)) * (1.0 - uv.y);"));
    const auto preset = [&](std::string_view keys) {
        return Files(shader).put("presets/a.glslp", fmt::format("shaders = 1\nshader0 = \"..\\A.glsl\"\n{}", keys));
    };
    checkImportsAs(preset("wrap_mode0 = repeat"), "presets/a.glslp",
                   twin("c = scene(fract(uv + vec2(0.25, 0.0))) * (1.0 - uv.y);"));
    checkImportsAs(preset("wrap_mode0 = clamp_to_edge\nfilter_linear0 = true # smooth"), "presets/a.glslp",
                   twin("c = scene(uv + vec2(0.25, -0.3 / vpfx_ViewSize.y)) * (1.0 - uv.y);"));
    CHECK(contains(importFrom(preset(""), "presets/a.glslp").err,
                   "`../a.glsl` lies outside the effect's own folder, and was read"));
    CHECK(!contains(importFrom(preset("").put("stock.glsl", ""), "presets/a.glslp").err, "outside"));
}

TEST_CASE("import: a libretro shader may move its quad, and take large source pixels") {
    const Scratch scratch;
    checkImportsAs(
        Files().put("a.glsl",
                    libretroShader("", "vec4(at, 1.0, 1.0)", "MVPMatrix * VertexCoord * vec4(0.5, 0.5, 1.0, 1.0)")),
        "a.glsl",
        twin("vec2 at = uv * 2.0 - 0.5;\nc = at == clamp(at, 0.0, 1.0) ? vec3(at.x, 1.0 - at.y, 1.0) : vec3(0.0);"));
    const Files doubling = Files()
                               .put("a.glsl", libretroShader("", "vec4(TextureSize / 40.0, 0.0, 1.0)"))
                               .put("a.glslp", "shaders = 1\nshader0 = a.glsl\nscale_type0 = source\nscale0 = 2");
    checkApproximates(doubling, "a.glslp", "--pixel-size");
    REQUIRE(importFrom(doubling, "a.glslp", {"--no-deep", "--pixel-size", "4"}).status == 0);
    checkDrawsAs("pack", twin("c = vec3(18.0, 10.0, 0.0) / 40.0;"));
}

TEST_CASE("import: libretro's presets refer to others") {
    const Scratch scratch;
    const Files files = Files()
                            .put("a.glsl", "#pragma parameter GAIN \"Gain\" 0.1 0.0 1.0 0.25\n" +
                                               libretroShader("uniform float GAIN, neverSet;",
                                                              "texture2D(Texture, at) * GAIN + neverSet"))
                            .put("base.glslp", "shaders = 1\nshader0 = a.glsl\nGAIN = 0.2")
                            .put("mine.glslp", "#reference \"base.glslp\"\nGAIN = \"0.6\"");
    checkImportsAs(files, "mine.glslp", twin("c *= 0.6;"));
    CHECK(contains(contentsOf("pack/shaders/settings.glsl"),
                   "const float GAIN = 0.6; // [0.0 0.25 0.5 0.6 0.75 1.0] Gain"));
    const Files twice = Files(files).edit("base.glslp", "shaders = 1", "shaders = 2\nshader1 = a.glsl");
    checkImportsAs(twice, "mine.glslp", twin("c *= 0.36;"));
    checkRefuses(Files(files).prefix("base.glslp", "#reference \"mine.glslp\"\n"), "mine.glslp", "refers to itself");
    checkRefuses(Files(files).edit("base.glslp", "a.glsl", "/etc/a.glsl"), "mine.glslp", "lies outside");
    checkRefuses(Files(files).edit("base.glslp", "shaders = 1", "shaders = 2"), "mine.glslp", "no `shader1`");
}

TEST_CASE("import: Shadertoy's channels have their own sizes, and what it has beside the scene is said") {
    const Scratch scratch;
    checkImportsAs(shadertoy("textureLod(iChannel0, p / iChannelResolution[0].xy, 0.0) * fract(iTime + 0.5)"),
                   "toy.glsl", twin("c *= 0.5;"));
    checkImportsAs(shadertoy("texture(iChannel0, uv) * (vec3(p, 0.5) / iResolution).z * iChannelResolution[0].z"),
                   "toy.glsl", twin("c *= 0.5;"));
    checkApproximates(shadertoy("textureLod(iChannel0, uv, 4.0)"), "toy.glsl", "mipmaps");
    checkApproximates(shadertoy("texture(iChannel0, uv) * iMouse.x"), "toy.glsl", "`iMouse`");
    checkApproximates(shadertoy("texture(iChannel1, uv * 3.0)"), "toy.glsl", "noise stands in");
    CHECK(Json(contentsOf("pack/pack.json"))["textures/ichannel1/wrap"].text == "repeat");
    checkImportsAs(
        Files()
            .put("old.frag",
                 "uniform sampler2D tex;\nvoid main() { gl_FragColor = texture2D(tex, gl_TexCoord[1].st); }")
            .put("old.vert",
                 "void main() { gl_TexCoord[1] = min(gl_MultiTexCoord0, 0.5); gl_Position = ftransform(); }"),
        "old.frag", twin("c = scene(uv * 0.5);"));
}

TEST_CASE("import: a .cube is applied as its table says") {
    const Scratch scratch;
    const auto asFile = [](const std::string& text) { return Files().put("My Grade.CUBE", text); };
    const auto turned = [](double r, double g, double b) { return fmt::format("{}\t{} {}", g, b, 1 - r); };
    checkImportsAs(asFile(cubeText("# made for a test\nTITLE \"Turned\"", 5, turned)).withLineEnds("\r\n"),
                   "My Grade.CUBE", twin("c = vec3(c.g, c.b, 1.0 - c.r);"));
    CHECK(Json(contentsOf("pack/pack.json"))["name"].text == "Turned");
    checkImportsAs(asFile(cubeText("DOMAIN_MIN 0 0 0\nDOMAIN_MAX 2 2 0.5", 2, turned)), "My Grade.CUBE",
                   twin("c = vec3(c.g / 2.0, c.b * 2.0, 1.0 - c.r / 2.0);"));
    checkImportsAs(
        asFile(cubeText("", 2,
                        [](double r, double g, double b) { return fmt::format("{} {} {}", r * 1.5, g - 0.25, b); })),
        "My Grade.CUBE", twin("c = vec3(c.r * 1.5, c.g - 0.25, c.b);"));
    checkImportsAs(asFile("LUT_1D_SIZE 3\n0 1 0\n1 0.5 0\n1 0 1\n"), "My Grade.CUBE",
                   twin("c = vec3(c.r * 2.0, 1.0 - c.g, c.b * 2.0 - 1.0);"));
    checkRefuses(asFile("LUT_3D_SIZE 2\n0 0 0\n"), "My Grade.CUBE", "has 1 colour, and its size asks for 8");
    checkRefuses(asFile("LUT_3D_SIZE 2\n0,5 0,5 0,5\n"), "My Grade.CUBE", "line 2");
    checkRefuses(asFile("LUT_3D_SIZE 4000\n"), "My Grade.CUBE", "from 2 to 129");
}

TEST_CASE("import: a .cube's keywords count in any case, and one that is not known is listed") {
    const Scratch scratch;
    const auto with = [](std::string_view head) {
        return Files().put(
            "a.cube", cubeText(head, 2, [](double r, double g, double b) { return fmt::format("{} {} {}", b, g, r); }));
    };
    checkImportsAs(with("Domain_Max 2 2 2"), "a.cube", twin("c = c.bgr * 0.5;"));
    checkImportsAs(with("LUT_IN_VIDEO_RANGE"), "a.cube", twin("c = (64.0 + 876.0 * c.bgr) / 1023.0;"));
    checkImportsAs(with("lut_out_video_range"), "a.cube", twin("c = (1023.0 * c.bgr - 64.0) / 876.0;"));
    checkImportsAs(with("LUT_IN_VIDEO_RANGE\nLUT_OUT_VIDEO_RANGE"), "a.cube", twin("c = c.bgr;"));
    checkApproximates(with("GAMMA 2.2"), "a.cube", "`GAMMA` in `a.cube` is not known here");
    checkRefuses(with("DOMAIN_MIN 0 0 0 0"), "a.cube", "should have only 3 numbers");
}

TEST_CASE("import: a shader's conditions see its own host's macros, and not Vulkan's") {
    const Scratch scratch;
    const auto either = [](std::string_view condition) {
        return fmt::format("#if {}\n#define GAIN 0.8\n#else\n#define GAIN 0.3\n#endif\n", condition);
    };
    const std::string toy = either("defined GL_ES && HW_PERFORMANCE == 1 && __VERSION__ == 300 && !defined VULKAN");
    checkImportsAs(shadertoy("texture(iChannel0, uv) * GAIN").prefix("toy.glsl", toy), "toy.glsl", twin("c *= 0.8;"));
    const std::string plain =
        "uniform sampler2D scene;\nvarying vec2 uv;\nvoid main() { gl_FragColor = texture2D(scene, uv) * GAIN; }\n";
    checkImportsAs(Files().put("a.frag", "// No gl_Position, and no mainImage.\n" +
                                             either("defined GL_ES || defined VULKAN") + plain),
                   "a.frag", twin("c *= 0.3;"));
    checkImportsAs(Files().put("a.frag", "#version 100\n" + either("defined GL_ES") + plain), "a.frag",
                   twin("c *= 0.8;"));
}

TEST_CASE("import: an ISF buffer has just the size that its formula gives, on any screen") {
    const Scratch scratch;
    const auto [formula, pixels] = GENERATE(
        table<std::string, std::string>({{"floor($WIDTH / 7.0)", "floor(size.x / 7.0)"},
                                         {"ceil($WIDTH / 23)", "ceil(size.x / 23.0)"},
                                         {"floor(32.0 * $HEIGHT / $WIDTH)", "floor(32.0 * size.y / size.x)"},
                                         {"min($WIDTH / 2, 40)", "min(floor(size.x / 2.0), 40.0)"},
                                         {"max(8, floor($WIDTH * $share))", "max(8.0, floor(size.x * 0.0625))"}}));
    const Files filter = isfFilter(
        fmt::format(
            R"("INPUTS": [{{"NAME": "share", "TYPE": "float", "DEFAULT": 0.0625}}], "PASSES": [{{"TARGET": "grid", "WIDTH": "{}"}}, {{}}])",
            formula),
        "void main() { gl_FragColor = PASSINDEX == 0 ? vec4(mod(floor(gl_FragCoord.x), 2.0), RENDERSIZE.x / 50.0, 0.0, "
        "1.0) : IMG_THIS_PIXEL(grid); }");
    const Files expected =
        twin(fmt::format("vec2 size = vpfx_ViewSize;\nfloat n = {};\n"
                         "c = vec3(1.0 - abs(mod(clamp(uv.x * n - 0.5, 0.0, n - 1.0), 2.0) - 1.0), n / 50.0, 0.0);",
                         pixels));
    checkImportsAs(filter, "My Filter.fs", expected);
    checkDrawsAs("pack", expected, {}, "131x203");
}

TEST_CASE("import: an ISF filter's varying needs its vertex shader, whose extension may be in any case") {
    const Scratch scratch;
    const Files filter = isfFilter(
        isfInput, "varying vec2 texCoord;\nvoid main() { gl_FragColor = IMG_NORM_PIXEL(inputImage, texCoord); }");
    checkRefuses(filter, "My Filter.fs", "needs `texCoord` from its own vertex shader");
    checkImportsAs(
        Files(filter).put(
            "MY FILTER.VS",
            "varying vec2 texCoord;\nvoid main() { isf_vertShaderInit(); texCoord = isf_FragNormCoord * 0.5; }"),
        "My Filter.fs", twin("c = scene(uv * 0.5);"));
}

TEST_CASE("import: a key of ISF's or libretro's that is not known is listed") {
    const Scratch scratch;
    const std::string code = "void main() { gl_FragColor = vec4(0.5); }";
    CHECK(importFrom(isfFilter(R"("vsn": "1", "CATEGORIES": ["Blur"], "PASSES": [{"main": "main"}])", code),
                     "My Filter.fs")
              .status == 0);
    checkApproximates(isfFilter(R"("BLENDING": "add")", code), "My Filter.fs",
                      "`BLENDING` in `My Filter.fs` is not known");
    checkApproximates(isfFilter(R"("PASSES": [{"FILTER": "NEAREST"}])", code), "My Filter.fs", "`FILTER`");
    checkApproximates(isfFilter(R"("PASSES": [{"MAIN": "other"}])", code), "My Filter.fs", "names the function");
    checkApproximates(isfFilter(R"("ISFVSN": "3.0")", code), "My Filter.fs", "version `3.0` of ISF");

    const auto preset = [](std::string_view keys) {
        return Files()
            .put("a.glsl", libretroShader("", "vec4(0.5)"))
            .put("a.glslp", fmt::format("shaders = 1\nshader0 = a.glsl\n{}", keys));
    };
    const Outcome spare = importFrom(preset("feedback_pass = 0\nfilter_linear7 = true\nOLD_GAIN = 2"), "a.glslp");
    CHECK(spare.status == 0);
    CHECK(contains(spare.err, "sets `OLD_GAIN`, which none of its shaders has"));
    checkApproximates(preset("rotate0 = true"), "a.glslp", "`rotate0` in `a.glslp` is not known");
    checkRefuses(preset("scale_type0 = original"), "a.glslp", "the scale type `original`");
}

TEST_CASE("import: a parameter's line that RetroArch cannot read leaves its uniform at 0, and is said") {
    const Scratch scratch;
    const std::string line = GENERATE(std::string(" #pragma parameter LIFT \"Lift\" 0.5 0 1"),
                                      "#pragma parameter LIFT \"" + std::string(64, 'a') + "\" 0.5 0 1");
    const Files shader =
        Files().put("a.glsl", line + '\n' + libretroShader("uniform float LIFT;", "texture2D(Texture, at) + LIFT"));
    CHECK(contains(importFrom(shader, "a.glsl").err, "RetroArch cannot read the line"));
    checkDrawsAs("pack", twin(""));
}

TEST_CASE("import: a nearest read on an edge takes the later texel, whatever its last digits") {
    const Scratch scratch;
    const auto readAt = [](std::string_view place) {
        return Files().put("a.glsl", libretroShader("", fmt::format("texture2D(Texture, at + vec2({}, 0.0))", place)));
    };
    const Files next =
        twin("c = uv.x + vpfx_InvViewSize.x > 1.0 ? vec3(0.0) : scene(uv + vec2(vpfx_InvViewSize.x, 0.0));");
    checkImportsAs(readAt("0.5 / TextureSize.x - 0.0000002"), "a.glsl", next);
    checkImportsAs(readAt("0.5 / TextureSize.x + 0.0000002"), "a.glsl", next);
    checkImportsAs(readAt("0.499 / TextureSize.x"), "a.glsl", twin(""));
}

TEST_CASE("import: a pass of half the size snaps its nearest reads to 1/256 of a texel") {
    const Scratch scratch;
    const std::string nudge = GENERATE("-0.001", "0.001");
    const Files preset =
        Files()
            .put("a.glsl", libretroShader("", fmt::format("texture2D(Texture, at + {} / TextureSize)", nudge)))
            .put("a.glslp", "shaders = 1\nshader0 = a.glsl\nscale_type0 = source\nscale0 = 0.5");
    checkImportsAs(preset, "a.glslp",
                   twin("c = scene((floor(gl_FragCoord.xy / 2.0) * 2.0 + vec2(1.5, 0.5)) * vpfx_InvViewSize);"));
}

TEST_CASE("import: a search for edges is a difference only after an sRGB buffer") {
    const Scratch scratch;
    const auto preset = [](std::string_view keys) {
        return Files()
            .put("copy.glsl", libretroShader("", "texture2D(Texture, at)"))
            .put("search.glsl", libretroShader("float run() { float x = 0.0; for (int i = 0; i < 4; ++i) "
                                               "if (texture2D(Texture, at + x).r > 0.5) x += 0.1; return x; }",
                                               "vec4(run())"))
            .put("a.glslp",
                 fmt::format("shaders = 3\nshader0 = copy.glsl\nshader1 = copy.glsl\nshader2 = search.glsl\n{}", keys));
    };
    CHECK(importFrom(preset(""), "a.glslp").status == 0);
    checkApproximates(preset("srgb_framebuffer0 = true"), "a.glslp", "has been through an sRGB buffer");
}

TEST_CASE("init: the lut template changes nothing until its picture is graded") {
    const Scratch scratch;
    REQUIRE(runCli({"init", "grade", "--template", "lut"}).status == 0);
    CHECK(runCli({"grade", "--fail-on", "note", "--no-deep"}).status == 0);
    checkDrawsAs("grade", twin(""));
    Image table = pictureIn("grade/textures/lut.png");
    for (std::size_t at = 0; at < table.pixels.size(); at += 4)
        std::swap(table.pixels[at], table.pixels[at + 2]);
    writeFile("grade/textures/lut.png", encodePng(table));
    checkDrawsAs("grade", twin("c = c.bgr;"));
}

} // namespace vpfx::test
