#include "core/formats/vpfx/host_names.hpp"
#include "tests/support/twins.hpp"

namespace vpfx::test {

namespace {

constexpr std::string_view irisVertex = "#version 120\nvarying vec2 texcoord;\nvoid main() { gl_Position = "
                                        "ftransform(); texcoord = gl_MultiTexCoord0.xy; }\n";

Files irisPack(std::string_view top, std::string_view body) {
    return Files().put("shaders/final.vsh", irisVertex).put("shaders/final.fsh", irisFragment(top, body));
}

Files withProgram(Files pack, const std::string& name, std::string_view top, std::string_view body) {
    return pack.put("shaders/" + name + ".vsh", irisVertex).put("shaders/" + name + ".fsh", irisFragment(top, body));
}

} // namespace

TEST_CASE("import: Iris's programs run in order, and each reads the buffers as the last one left them") {
    const Scratch scratch;
    Files pack = irisPack("uniform sampler2D gaux3, colortex1, colortex5;",
                          "gl_FragColor = vec4(c.r, texture2D(gaux3, texcoord).g, texture2D(colortex1, texcoord).b * "
                          "0.5 + texture2D(colortex5, texcoord).b, 1.0);");
    pack = withProgram(pack, "deferred", "", "/* DRAWBUFFERS:0 */\ngl_FragData[0] = c.bgra;");
    pack =
        withProgram(pack, "composite2", "",
                    "/* DRAWBUFFERS:603 */\ngl_FragData[0] = 1.0 - c;\ngl_FragData[1] = c * 0.5;\ngl_FragData[2] = c;");
    pack.put("shaders/composite10.fsh",
             "#version 330 compatibility\nuniform sampler2D colortex6;\nin vec2 texcoord;\n/* RENDERTARGETS: 12,6 */\n"
             "layout(location = 1) out vec3 kept;\nlayout(location = 0) out vec4 other;\n"
             "void main() { other = vec4(1.0); kept = texture(colortex6, texcoord).rgb * 0.5; }\n");
    checkImportsAs(pack, ".", twin("c = vec3(c.b * 0.5, (1.0 - c.g) * 0.5, 0.5);"));
    // No pass draws the two buffers that nothing reads.
    CHECK(Json(contentsOf("pack/post_effect/main.json"))["passes"].children.size() == 5);
}

TEST_CASE("import: Iris's options are settings, even one that changes which buffers are drawn") {
    const Scratch scratch;
    const Files pack =
        withProgram(irisPack("uniform sampler2D colortex2;", "gl_FragColor = c + texture2D(colortex2, texcoord);"),
                    "composite", "#include \"/Lib/My Options.glsl\"",
                    "#ifdef GLOW\n/* DRAWBUFFERS:20 */\ngl_FragData[0] = vec4(0.25);\ngl_FragData[1] = c * "
                    "GAIN;\n#else\n/* DRAWBUFFERS:0 */\ngl_FragData[0] = c.bgra * GAIN;\n#endif")
            .put(
                "shaders/Lib/My Options.glsl",
                "#ifndef OPTIONS\n#define OPTIONS\n//#define GLOW\n#define GAIN 0.5 // How bright [0.25 0.5]\n#endif\n")
            .put("shaders/lang/en_US.lang", "option.GLOW=Soft glow\n");
    checkImportsAs(pack, ".", twin("c = c.bgr * 0.5;"));
    checkDrawsAs("pack", twin("c = c * 0.25 + 0.25;"), {"--set", "GLOW=on", "--set", "GAIN=0.25"});
    const Json settings(runCli({"settings", "pack", "--format", "json"}).out);
    CHECK(settings["settings"].children.size() == 2);
    CHECK(settings["settings/0/label"].text == "Soft glow");
    CHECK(settings["settings/1/label"].text == "How bright");
}

TEST_CASE("import: Iris's own formulas for depth, positions and shadows come out right") {
    const Scratch scratch;
    constexpr std::string_view top =
        "uniform sampler2D depthtex0, shadowtex0;\nuniform mat4 gbufferProjection, gbufferProjectionInverse, "
        "gbufferModelViewInverse, shadowModelView, shadowProjection;\n"
        "float depthAt(sampler2D depth, vec2 at) { return texture2D(depth, at).r; }";
    const std::string toView = "float z = depthAt(depthtex0, texcoord);\nvec4 v = gbufferProjectionInverse * "
                               "vec4(vec3(texcoord, z) * 2.0 - 1.0, 1.0);\nv /= v.w;\n";
    const std::string twinView = "vec3 v = vpfx_ViewPositionFromRaw(DepthSampler, uv);\n";
    checkImportsAs(irisPack(top, toView + "vec4 back = gbufferProjection * v;\ngl_FragColor = z == 1.0 ? c : vec4(-v.z "
                                          "/ 64.0, (0.5 - 0.5 * back.z / back.w) * 20.0, v.x / 20.0, 1.0);"),
                   ".", twin(twinView + "if (d > 0.0) c = vec3(-v.z / 64.0, d * 20.0, v.x / 20.0);"));
    checkImportsAs(
        irisPack(top,
                 toView +
                     "vec3 s = (shadowProjection * shadowModelView * gbufferModelViewInverse * v).xyz * 0.5 + 0.5;\n"
                     "gl_FragColor = c * (z == 1.0 || s.z - 0.002 <= texture2D(shadowtex0, s.xy).r ? 1.0 : 0.3);"),
        ".",
        twin(twinView + "vec4 s = shadowViewProjection * gbufferModelViewInverse * vec4(v, 1.0);\n"
                        "c *= d == 0.0 || s.z + 0.002 >= texture(ShadowSampler, s.xy * 0.5 + 0.5).r ? 1.0 : 0.3;"));
    checkImportsAs(irisPack("uniform sampler2DShadow shadow;",
                            "gl_FragColor = c * shadow2D(shadow, vec3(texcoord, 0.0)).r * (1.0 "
                            "- shadow2D(shadow, vec3(texcoord, 1.5)).r);"),
                   ".", twin(""));
}

TEST_CASE("import: shaders.properties gives uniforms, textures and sizes, and switches programs off") {
    const Scratch scratch;
    Files pack = irisPack("#define MODE 2 // [1 2]\n//#define BLOOM\n#ifdef BLOOM\n#endif\nuniform vec2 pair;\nuniform "
                          "int count;\nuniform bool isWide;\nuniform "
                          "sampler2D colortex4, colortex7;",
                          "gl_FragColor = vec4(pair.x * c.r, texture2D(colortex4, texcoord + 1.0).g, isWide ? "
                          "float(count) / 10.0 + texture2D(colortex7, texcoord).b : 0.0, 1.0);");
    pack = withProgram(pack, "composite", "", "/* DRAWBUFFERS:0 */\ngl_FragData[0] = vec4(0.0);");
    pack = withProgram(pack, "composite1", "", "/* DRAWBUFFERS:7 */\ngl_FragData[0] = vec4(gl_FragCoord.y / 40.0);");
    pack.put("shaders/tex/Quarters.png", quartersPng())
        .put("shaders/shaders.properties",
             "# if this were a directive, it would not end\nuniform.vec2.pair = vec2(share, \\\n 0)\n"
             "#if MODE == 2\nvariable.float.share = if(viewWidth > 1000, 1, between(sunAngle, 0.2, 0.3), 1/2, "
             "0)\n#else\nvariable.float.share = 0\n#endif\n"
             "uniform.int.count = max(1, 7 % 4, 2)\nuniform.bool.isWide = aspectRatio > 1 && !(gbufferModelView.3.3 == "
             "0)\n"
             "texture.composite.gaux1 = tex/Quarters.png\nprogram.composite.enabled = BLOOM\nsize.buffer.colortex7 = "
             "1.0 0.5\n");
    checkImportsAs(pack, ".",
                   twin("c = vec3(0.5 * c.r, step(0.5, uv.x), 0.3 + clamp(uv.y * 20.0, 0.5, 19.5) / 40.0);"));
}

TEST_CASE("import: shaders.properties knows a pack's options, and none of its other macros") {
    const Scratch scratch;
    const auto [top, condition] = GENERATE(table<std::string, std::string>(
        {{"const int shadowMapResolution = 2048; // [1024 2048]", "#if shadowMapResolution >= 2048"},
         {"const int steps = 4; // [2 4]", "#if steps == 0"},
         {"#define STEPS 4", "#ifndef STEPS"},
         {"#define SOFT", "#ifndef SOFT"},
         {"#define SOFT\n#ifdef SOFT\n#endif", "#ifdef SOFT"},
         {"#if 0\n#define STEPS -4 // [-4 2]\n#endif", "#if STEPS < 0"},
         {"", "#if IRIS_VERSION >= 10800 && defined MC_OS_WINDOWS && !defined MC_OS_MAC"}}));
    checkImportsAs(irisPack(top + "\nuniform float gain;", "gl_FragColor = c * gain;")
                       .put("shaders/shaders.properties",
                            condition + "\nuniform.float.gain 0.8\n#else\nuniform.float.gain: 0.3\n#endif\n"),
                   ".", twin("c *= 0.8;"));
}

TEST_CASE("import: Iris's && and || bind alike in a uniform, and as in C in a program's condition") {
    const Scratch scratch;
    checkImportsAs(irisPack("uniform float gain;", "gl_FragColor = c * gain;")
                       .put("shaders/shaders.properties", "uniform.float.gain = if(true || true && false, 0.3, "
                                                          "0.8)\nprogram.final.enabled = true || true && false\n"),
                   ".", twin("c *= 0.8;"));
}

TEST_CASE(
    "import: the programs that run are the Overworld's, but for those that a condition or the profile switches off") {
    const Scratch scratch;
    const Files pack = withProgram(
        withProgram(irisPack("", "gl_FragColor = 1.0 - c;"), "surface/composite", "", "gl_FragColor = c.bgra;"),
        "surface/final", "#define LEVEL 1 // [1 2]", "gl_FragColor = c * 0.8;");
    const auto with = [&](std::string_view dimensions, std::string_view properties = "") {
        return Files(pack)
            .put("shaders/dimension.properties", dimensions)
            .put("shaders/shaders.properties", properties);
    };
    checkImportsAs(with("dimension.surface = the_end minecraft:overworld"), ".", twin("c = c.bgr * 0.8;"));
    checkImportsAs(with("dimension.surface = the_end"), ".", twin("c = 1.0 - c;"));
    checkImportsAs(with("dimension.surface *", "program.composite.enabled = false"), "shaders/surface/final.fsh",
                   twin("c = c.bgr * 0.8;"));
    checkImportsAs(with("dimension.surface *", "program.surface/composite.enabled = NO_OPTION"), ".",
                   twin("c = c.bgr * 0.8;"));
    checkImportsAs(with("dimension.surface *", "program.surface/composite.enabled = false"), ".", twin("c *= 0.8;"));
    checkImportsAs(with("dimension.surface *", "profile.LOW = LEVEL=1 !program.surface/composite"), ".",
                   twin("c *= 0.8;"));
    checkImportsAs(with("dimension.surface *", "profile.HIGH = LEVEL:2 !program.surface/composite"), ".",
                   twin("c = c.bgr * 0.8;"));
}

TEST_CASE("import: what an Iris pack asks for is done, harmless or listed") {
    const Scratch scratch;
    const Files plain = irisPack("", "gl_FragColor = c;");
    const auto with = [&](std::string_view properties) {
        return Files(plain).put("shaders/shaders.properties", properties);
    };
    CHECK(importFrom(with("sun = true\nscreen.A = B\nshadowTerrain = false\nscale.final = 1.0 0 "
                          "0\nblend.gbuffers_water = ONE ONE ONE ONE"),
                     ".")
              .status == 0);
    checkApproximates(with("clouds = off"), ".",
                      "`clouds` in `shaders.properties` changes how the game draws the world");
    checkApproximates(with("brandNew = 1"), ".", "`brandNew` in `shaders.properties` is not known");
    checkApproximates(with("scale.final = 1.0 0.5 0"), ".", "`scale.final`");
    checkApproximates(with("flip.composite_pre.colortex0 = true"), ".", "`flip.composite_pre.colortex0`");
    checkApproximates(Files(plain).put("shaders/gbuffers_water.vsh", ""), ".", "1 geometry program");
    checkApproximates(irisPack("#ifdef IRIS_BRAND_NEW\n#endif", "gl_FragColor = c;"), ".",
                      "`IRIS_BRAND_NEW` is named like a macro");
    checkApproximates(irisPack("#ifdef IRIS_FEATURE_SSBO\n#endif", "gl_FragColor = c;")
                          .put("shaders/shaders.properties", "iris.features.optional = SSBO"),
                      ".", "Iris's `SSBO`");
    checkApproximates(irisPack("uniform sampler2D shadowtex0;\n/* SHADOWRES:512 */",
                               "gl_FragColor = texture2D(shadowtex0, texcoord);"),
                      ".", "`shadowMapResolution`");
    CHECK(contains(importFrom(Files(plain).put("shaders/final_old.fsh", ""), ".").err,
                   "`final_old.fsh` has the name of none"));

    const std::string tilted = "const float sunPathRotation = -30.0;\nuniform vec3 sunPosition;";
    CHECK(importFrom(irisPack(tilted, "gl_FragColor = c;"), ".").status == 0);
    checkApproximates(irisPack(tilted, "gl_FragColor = c * sunPosition.y / 100.0;"), ".", "`sunPathRotation`");
    checkApproximates(
        irisPack("uniform float centerDepthSmooth;", "gl_FragColor = c * (1.0 - centerDepthSmooth) * 200.0;"), ".",
        "where Iris lets it fade");
    checkDrawsAs("pack", twin("c *= texture(DepthSampler, vec2(0.5)).r * 200.0;"));
}

TEST_CASE("import: code that never runs may name any of Iris's values") {
    const Scratch scratch;
    std::string unused = "uniform float focus;\nfloat getFocus() { return focus; }\n";
    for (const HostName& known : hostNames())
        if (known.host == Host::Iris && (known.kind == HostName::Value || known.kind == HostName::Missing))
            unused += fmt::format("uniform {0} {1};\n{0} get_{1}() {{ return {1}; }}\n#define GET_{1} {1}\n",
                                  known.hostType.empty() ? known.type : known.hostType, known.name);
    checkImportsAs(irisPack(unused, "gl_FragColor = c.bgra;")
                       .put("shaders/shaders.properties", "uniform.float.focus = centerDepthSmooth * 2.0\n"),
                   ".", twin("c = c.bgr;"));
    CHECK(!contains(contentsOf("pack/post_effect/main.json"), "depth"));
}

TEST_CASE("import: a call of `texture` is no read of a sampler with that name") {
    const Scratch scratch;
    checkImportsAs(
        irisPack("#ifdef OLD\nuniform sampler2D texture;\n#endif", "gl_FragColor = texture(colortex0, texcoord).bgra;"),
        ".", twin("c = c.bgr;"));
    CHECK(runCli({"./pack", "--fail-on", "warning"}).status == 0);
}

TEST_CASE("import: an Iris pack may keep both stages in one file, have a folder for each world, and be zipped") {
    const Scratch scratch;
    const Files pack =
        Files()
            .put("Warm/shaders/world0/composite.vsh", "#version 130\n#define VSH\n#include \"../program/warm.glsl\"\n")
            .put("Warm/shaders/world0/composite.fsh", "#version 130\n#define FSH\n#include \"/program/warm.glsl\"\n")
            .put("Warm/shaders/composite.fsh", "not used")
            .put("Warm/LICENSE", "Permission is hereby granted, free of charge, to whom it may concern.")
            .put("Warm/shaders/program/warm.glsl",
                 "varying vec2 at;\nvarying mat2 turn;\nvarying float unread;\n#ifdef VSH\nvoid main() { unread = 1.0; "
                 "turn = mat2(0, 1, 1, 0); gl_Position = ftransform(); at = gl_MultiTexCoord0.st; }\n#endif\n"
                 "#ifdef FSH\nuniform sampler2D gcolor;\nconst int colortex0Format = RGB8;\nvoid main() { gl_FragColor "
                 "= texture2D(gcolor, turn * at); }\n#endif\n");
    checkImportsAs(Files().put("warm.zip", writeZip(Files(pack).withLineEnds("\r\n").archive())), "warm.zip",
                   twin("c = scene(uv.yx);"));
    CHECK(Json(contentsOf("pack/pack.json"))["metadata/license"].text == "MIT");
    CHECK(contains(contentsOf("pack/LICENSE.txt"), "to whom it may concern"));
    CHECK(runCli({"pack", "--no-deep", "--fail-on", "note", "pack"}).status == 0);
}

TEST_CASE("import: a buffer that Iris does not clear holds the last frame") {
    const Scratch scratch;
    const Files pack =
        withProgram(irisPack("uniform sampler2D colortex3;", "gl_FragColor = texture2D(colortex3, texcoord);"),
                    "composite", "uniform sampler2D colortex3;\nconst bool colortex3Clear = false;",
                    "/* DRAWBUFFERS:3 */\ngl_FragData[0] = mix(c, texture2D(colortex3, texcoord), 0.5);");
    REQUIRE(importFrom(pack, ".").status == 0);
    checkFrameDrawsAs("pack", 2, twin("c *= 0.75;"));
}

TEST_CASE("import: what Iris has and VPFX lacks is listed and marked") {
    const Scratch scratch;
    const Files reader = irisPack("uniform sampler2D colortex3;", "gl_FragColor = c + texture2D(colortex3, texcoord);");
    const auto written = [&](std::string_view top) {
        return withProgram(reader, "composite", top,
                           "/* DRAWBUFFERS:3 */\ngl_FragData[0] = c + texture2D(colortex3, texcoord);");
    };
    checkApproximates(written("uniform sampler2D colortex3;\nconst bool colortex3Clear = false;\nconst vec4 "
                              "colortex3ClearColor = vec4(0.5, 0.0, 0.0, 1.0);"),
                      ".", "`colortex3` starts as");
    checkApproximates(written("uniform sampler2D colortex3;\n/*\nconst int colortex3Format = RGBA16F;\n*/"), ".",
                      "more than 8 bits");
    checkApproximates(Files(reader).put("shaders/gbuffers_terrain.fsh", "/* DRAWBUFFERS:03 */"), ".",
                      "`colortex3` is drawn by the pack's geometry");
    checkApproximates(
        irisPack("const bool colortex0MipmapEnabled = true;", "gl_FragColor = texture2DLod(colortex0, texcoord, 3.0);"),
        ".", "mipmaps");
    checkApproximates(irisPack("uniform int worldTime;", "gl_FragColor = c * float(worldTime) / 24000.0;"), ".",
                      "`worldTime`");
    checkApproximates(irisPack("uniform vec3 previousCameraPosition;", "gl_FragColor = c * previousCameraPosition.y;"),
                      ".", "`previousCameraPosition`");
    checkApproximates(irisPack("uniform float wet;", "gl_FragColor = c * wet;")
                          .put("shaders/shaders.properties", "uniform.float.wet = smooth(1, rainStrength, 5)"),
                      ".", "`wet` changes at once");
    checkApproximates(irisPack("uniform sampler2D noisetex;", "gl_FragColor = c * texture2D(noisetex, texcoord);"), ".",
                      "other random numbers");
    // Without mipmaps, every level is the first.
    checkImportsAs(
        irisPack("uniform int worldTime, isEyeInWater;", "gl_FragColor = texture2DLod(colortex0, texcoord, 3.0).bgra;"),
        ".", twin("c = c.bgr;"));
}

TEST_CASE("import: an Iris pack that cannot be had is refused with the cause") {
    const Scratch scratch;
    checkRefuses(Files().put("shaders/gbuffers_water.fsh", "void main() {}"), ".",
                 "no `deferred`, `composite` or `final`");
    checkRefuses(irisPack("varying vec3 light;", "gl_FragColor = c * light.x;"), ".",
                 "`light` from its own vertex shader");
    checkRefuses(irisPack("uniform usampler2D colortex2;", "gl_FragColor = vec4(texture(colortex2, texcoord));"), ".",
                 "`usampler2D`");
    checkRefuses(irisPack("#include \"a.glsl\"", "").put("shaders/a.glsl", "#include \"/a.glsl\"\n"), ".",
                 "includes itself");
    checkRefuses(irisPack("#include \"gone.glsl\"", ""), ".", "`gone.glsl`, which is not there");
    checkRefuses(irisPack("", "").put("shaders/shaders.properties", "variable.float.a = b\nvariable.float.b = a"), ".",
                 "made of itself");
    writeFile("secret.glsl", "const float secret = 1.0;\n");
    checkRefuses(irisPack("#include \"../../secret.glsl\"", ""), ".", "lies outside");
}

} // namespace vpfx::test
