// Values that are defined, and still give a wrong picture: U111, U113 to U117, S120, S125 and S126.
#include "tests/support/effects.hpp"

namespace vpfx::test {

namespace {

struct PictureCase {
    std::string text;
    std::string_view grades;
};

void checkCases(const std::function<Files(std::string_view)>& packWith, const std::vector<PictureCase>& cases,
                const Config& config = deeply()) {
    for (const PictureCase& one : cases) {
        INFO(one.text);
        CHECK(gradesOf(lintOf(packWith(one.text), config)) == one.grades);
    }
}

Diagnostic onlyDeepFinding(const Files& files) {
    const PackReport report = lintOf(files, deeply());
    INFO(codesOf(report));
    REQUIRE(report.diagnostics.size() == 1);
    return report.diagnostics.front();
}

Files stating(std::string_view statements) {
    return effectOf(statements);
}

/// Its first pass draws into a target of half the size.
Files halvedWith(std::string_view read) {
    return Files::twoPass().edit(tintFile, "texture(InSampler, uv)", read);
}

Files wholeWith(std::string_view read) {
    return Files::onePass().edit(tintFile, "texture(InSampler, uv)", read);
}

Files withVertexEnding(std::string_view statement) {
    return Files::onePass().edit(vertexFile, "0.0, 1.0);\n", fmt::format("0.0, 1.0);\n{}\n", statement));
}

/// Stores something made of the colour `c`, and makes a colour of what was stored, `s`.
Files storing(std::string_view stored, std::string_view shown) {
    return Files::twoPass()
        .edit(tintFile, "result = texture(InSampler, uv) * vec4(1.0, 1.0, warmth, 1.0);",
              fmt::format("vec3 c = warmth * texture(InSampler, uv).rgb;\nresult = vec4({}, 1.0);", stored))
        .edit(finishFile, "result = vec4(tone(texture(HalfSampler, uv).rgb)",
              fmt::format("vec3 s = texture(HalfSampler, uv).rgb;\nresult = vec4({}", shown));
}

/// `p` is the light in clip space.
Files projecting(std::string_view light, std::string_view statements) {
    return effectOf(fmt::format("vec4 p = gbufferProjection * vec4({}, 1.0);\n{}", light, statements),
                    "float glow(vec2 at) { return exp(-4.0 * distance(uv, at * 0.5 + 0.5)); }");
}

/// `p` is the pixel on the shadow map, before it is rescaled.
Files shadowed(std::string_view statements) {
    return effectOf(fmt::format("vec3 r = vpfx_WorldPositionFromRaw(DepthSampler, uv) - vpfx_CameraPos;\n"
                                "vec3 p = (shadowViewProjection * vec4(r, 1.0)).xyz;\n{}",
                                statements),
                    "uniform sampler2D ShadowSampler;")
        .edit(manifestFile, R"("shadow_depth": false)", R"("shadow_depth": true)")
        .edit(manifestFile, R"("capabilities")",
              R"("targets": {"shadow_depth": "vulkanpostfx:shadow_depth"}, "capabilities")")
        .edit(graphFile, R"("inputs": [)",
              R"("inputs": [{"sampler_name": "Shadow", "target": "vulkanpostfx:shadow_depth", )"
              R"("use_depth_buffer": true},)");
}

/// `v` is the pixel in view space, and `w` in world space.
Files placed(std::string_view statements) {
    return effectOf(fmt::format("vec3 v = inView(), w = vpfx_WorldPositionFromRaw(DepthSampler, uv);\n{}", statements),
                    "vec3 inView() { return vpfx_ViewPositionFromRaw(DepthSampler, uv); }");
}

} // namespace

TEST_CASE("wrong pictures: U113 is a scaled pass that reads one corner, not one that reads by its pixel") {
    checkCases(halvedWith,
               {{"texture(InSampler, gl_FragCoord.xy * vpfx_InvViewSize)", "U113"},
                {"texture(InSampler, gl_FragCoord.xy / vec2(textureSize(InSampler, 0)))", "U113"},
                {"texelFetch(InSampler, ivec2(gl_FragCoord.xy), 0)", "U113"},
                {"texture(InSampler, gl_FragCoord.xy * 2.0 * vpfx_InvViewSize)", ""},
                {"texelFetch(InSampler, ivec2(gl_FragCoord.xy) * 2, 0)", ""},
                {"texture(InSampler, uv * 0.5)", ""},
                {"(texture(InSampler, uv) + 0.0 * texture(InSampler, gl_FragCoord.xy / vpfx_ViewSize))", ""}});
    checkCases(wholeWith, {{"texture(InSampler, gl_FragCoord.xy * vpfx_InvViewSize)", ""}});
}

TEST_CASE("wrong pictures: U114 is at the store that loses most, and its cures work") {
    const Files linear = storing("pow(c, vec3(2.2))", "pow(s, vec3(0.4545))");
    const Diagnostic found = onlyDeepFinding(linear);
    CHECK(found.code == "U114");
    CHECK(found.where.file == tintFile);
    CHECK(contains(found.message, "`demo:half`"));
    CHECK(gradesOf(lintOf(storing("sqrt(pow(c, vec3(2.2)))", "pow(s * s, vec3(0.4545))"), deeply())).empty());
    CHECK(gradesOf(lintOf(storing("c / 64.0", "s * 64.0"), deeply())) == "U114?");
    const Files twoChannels =
        storing("floor(c.g / 64.0 * 255.0) / 255.0, fract(c.g / 64.0 * 255.0), 0.0", "vec3(s.r + s.g / 255.0) * 64.0");
    CHECK(gradesOf(lintOf(twoChannels, deeply())).empty());
}

TEST_CASE("wrong pictures: U115 is a light's mirror image that shows") {
    checkCases([](std::string_view statements) { return projecting("sunPosition", statements); },
               {{"c += glow(p.xy / p.w);", "U115"},
                {"c += glow(sunPosition.xy / -sunPosition.z);", "U115"},
                {"if (p.w > 0.001) c += glow(p.xy / p.w);", ""},
                {"c += glow(p.xy / (p.w + 0.001)) * smoothstep(0.0, 30.0, -sunPosition.z);", ""},
                {"c += glow(p.xy / p.w) * 0.004;", ""},
                {"c *= 0.9 + 0.1 * sunPosition.y / length(sunPosition);", ""}});
    const Files files = projecting("shadowLightPosition", "if (p.w != 0.0) c += glow(p.xy / p.w);");
    const Diagnostic found = onlyDeepFinding(files);
    CHECK(contains(found.message, "the shadow light"));
    CHECK(textAt(files, found.where) == "p.xy / p.w");
}

TEST_CASE("wrong pictures: U116 is a clamp at some of the triangle's corners") {
    checkCases(withVertexEnding, {{"uv = clamp(uv + vpfx_InvViewSize, 0.0, 1.0);", "U116"},
                                  {"uv = min(uv, vec2(1.0));", "U116"},
                                  {"uv = clamp(uv, 0.0, 2.0);", ""},
                                  {"uv = max(uv, 0.0);", ""},
                                  {"uv *= clamp(vpfx_RainStrength + 2.0, 0.0, 1.0);", ""},
                                  {"uv += 0.0 * clamp(uv, 0.0, 1.0);", ""}});
}

TEST_CASE("wrong pictures: U117 is a lone read half a texel off on both axes") {
    checkCases(wholeWith, {{"texture(InSampler, uv + 0.5 * vpfx_InvViewSize)", "U117?"},
                           {"texture(InSampler, floor(gl_FragCoord.xy) / vpfx_ViewSize)", "U117?"},
                           {"texture(InSampler, (floor(gl_FragCoord.xy) + 0.5) / vpfx_ViewSize)", ""},
                           {"texture(InSampler, uv + vec2(0.5, 0.0) * vpfx_InvViewSize)", ""},
                           {"0.5 * (texture(InSampler, uv + 0.5 * vpfx_InvViewSize) + "
                            "texture(InSampler, uv - 0.5 * vpfx_InvViewSize))",
                            ""}});
    checkCases(halvedWith, {{"texture(InSampler, uv + 0.5 * vpfx_InvViewSize)", ""}});
}

TEST_CASE("wrong pictures: S126 is steady motion by frames, not noise or taking turns") {
    checkCases(stating, {{"c *= 0.8 + 0.2 * sin(uv.x * 9.0 + mod(vpfx_FrameIndex, 1024.0) * 0.05);", "S126?"},
                         {"c = texture(InSampler, fract(uv + fract(vpfx_FrameIndex * 0.002))).rgb;", "S126?"},
                         {"c *= 0.9 + 0.1 * mod(floor(gl_FragCoord.y) + mod(vpfx_FrameIndex, 2.0), 2.0);", ""},
                         {"c += 0.02 * fract(uv.x * 91.7 + fract(vpfx_FrameIndex * 0.618034));", ""},
                         {"c *= 0.8 + 0.2 * sin(uv.y * 5.0 + mod(vpfx_FrameIndex, 4.0) * 0.1);", ""},
                         {"c += 0.0 * sin(vpfx_FrameIndex * 0.05);", ""}});
}

TEST_CASE("wrong pictures: S125 needs both spaces to be certain") {
    checkCases(placed,
               {{"c *= fract(v + vpfx_CameraPos);", "S125"},
                {"c *= distance(v, vpfx_CameraPos);", "S125"},
                {"c *= dot(normalize(w - vpfx_CameraPos), sunPosition);", "S125"},
                {"c *= (shadowViewProjection * vec4(w, 1.0)).z;", "S125"},
                {"c *= (gbufferModelView * vec4(v, 1.0)).z;", "S125"},
                {"c *= fract(w + vpfx_CameraPos);", "S125"},
                {"c *= fract(mat3(gbufferModelViewInverse) * v + vpfx_CameraPos);", ""},
                {"c *= fract(v * mat3(gbufferModelView) + vpfx_CameraPos);", ""},
                {"c *= distance(w, vpfx_CameraPos) * dot(normalize(v), sunPosition);", ""},
                {"c *= (shadowViewProjection * vec4(w - vpfx_CameraPos, 1.0)).z;", ""},
                {"c *= fract((w + vpfx_CameraPos) * 0.5);", ""},
                {"c *= fract((vpfx_IsDay ? v : w) + vpfx_CameraPos);", ""}},
               {});
}

TEST_CASE("wrong pictures: S120 knows OpenGL's ways to straighten depth, and a rescaled shadow z") {
    const auto straightenedBy = [](std::string_view body) {
        return effectOf("c *= straight(d);",
                        fmt::format("float straight(float z) {{ float n = vpfx_ZNear, f = vpfx_ZFar; {} }}", body));
    };
    checkCases(straightenedBy,
               {{"return 2.0 * n / (f + n - z * (f - n));", "S120"},
                {"return n * f / (z * (n - f) + f);", "S120"},
                {"z = z * 2.0 - 1.0; return 2.0 * n * f / (f + n - z * (f - n));", "S120"},
                {"return n * f / (n + z * (f - n));", ""},
                {"z = 1.0 - z; return 2.0 * n / (f + n - z * (f - n));", ""},
                {"return n / (2.0 - z);", ""}},
               {});
    checkCases(shadowed,
               {{"p = p * 0.5 + 0.5; c *= step(texture(ShadowSampler, p.xy).r, p.z);", "S120"},
                {"p.xy = p.xy * 0.5 + 0.5; c *= step(texture(ShadowSampler, p.xy).r, p.z);", ""},
                {"vec3 q = p * 0.5 + 0.5; c *= step(texture(ShadowSampler, q.xy).r, p.z);", ""}},
               {});
}

TEST_CASE("wrong pictures: U111 names the large value that it saw, and only if that shows") {
    for (const std::string name : {"vpfx_GameTime", "vpfx_Time", "vpfx_CameraPos"}) {
        const Diagnostic found =
            onlyDeepFinding(effectOf(fmt::format("c *= 0.8 + 0.2 * sin(uv.x + vec3({}).x);", name)));
        CHECK(found.code == "U111");
        CHECK(found.message.starts_with('`' + name + "` reaches"));
        CHECK(contains(found.help, name));
    }
    checkCases(stating, {{"c += 0.0 * sin(uv.x + vpfx_GameTime);", ""},
                         {"c += 0.0 * fract(sin(uv.x * 12.9) * 43758.5);", ""},
                         {"c += 0.1 * cos(1.0 + sin(uv.x * 12.9) * 43758.5);", "U111?"},
                         {"c += 0.1 * fract(sin(uv.x * 12.9) * 43758.5);", "U111?"}});
}

TEST_CASE("wrong pictures: each fix mends its fault") {
    const std::vector<std::pair<Files, std::string_view>> cases{
        {halvedWith("texture(InSampler, gl_FragCoord.xy / vpfx_ViewSize)"), "(gl_FragCoord.xy * 2.0) / vpfx_ViewSize"},
        {withVertexEnding("uv = clamp(uv + vpfx_InvViewSize, 0.0, 1.0);"), "uv = uv + vpfx_InvViewSize;"},
        {wholeWith("texture(InSampler, (gl_FragCoord.xy + 0.5) / vpfx_ViewSize)"), ", gl_FragCoord.xy / vpfx_ViewSize"},
        {stating("c *= 0.8 + 0.2 * sin(vpfx_FrameIndex * 0.05);"), "sin((vpfx_Time * 60.0) * 0.05)"},
        {placed("c *= 1.0 / (1.0 + distance(v, vpfx_CameraPos));"), "1.0 + length(v)"},
        {stating("c *= 2.0 * vpfx_ZNear / (vpfx_ZFar + vpfx_ZNear - d * (vpfx_ZFar - vpfx_ZNear));"), "(1.0 - d) *"},
        {stating("c *= tanh(uv.x * 90.0);"), "tanh(clamp(uv.x * 90.0, -10.0, 10.0))"}};
    for (const auto& [files, mended] : cases) {
        const Files fixed = fixedFiles(files, deeply(), Safety::Unsafe);
        const std::string shaders = fixed.at(vertexFile) + fixed.at(tintFile);
        INFO(shaders);
        CHECK(contains(shaders, mended));
        CHECK(codesOf(lintOf(fixed, deeply())).empty());
    }
    CHECK(checkSafeFixes(stating("c *= tanh(uv.x * 90.0);"), deeply()));
}

} // namespace vpfx::test
