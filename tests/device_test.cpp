#include "tests/support/program.hpp"
#include "tests/support/random_glsl.hpp"

namespace vpfx::test {

namespace {

constexpr std::size_t sampleCount = 32;

/// A shader that draws each expression of `p` and `n` as a row of numbers from -16 to 16, in 24 bits each.
Files rowsOf(const Words& expressions, const std::string& declarations = "") {
    std::string cases;
    for (std::size_t row = 0; row < expressions.size(); ++row)
        cases += fmt::format("case {}: y = float({}); break;\n", row, expressions[row]);
    return Files::onePass().put(tintFile, fmt::format(R"(#version 330
{}
uniform sampler2D InSampler;
out vec4 result;
void main() {{
    int n = int(gl_FragCoord.x);
    vec2 p = vec2(n * 5 % 32, n * 11 % 32) / 16.0 - 0.96875;
    float x = p.x, t = p.y, y = 0.0, slope = dFdx(gl_FragCoord.x * gl_FragCoord.y) + fwidth(x) - dFdy(gl_FragCoord.y);
    vec3 u = vec3(p, 0.5), w = vec3(t, 0.25, x);
    mat4 m = mat4(2.0) + outerProduct(vec4(u, 0.5), vec4(w, t)) * 0.5;
    switch (int(vpfx_ViewSize.y - gl_FragCoord.y)) {{
{}    }}
    uint bits = uint(clamp(y / 32.0 + 0.5, 0.0, 0.999) * 16777216.0);
    result = vec4(uvec4(bits >> 16, bits >> 8, bits, 255u) & 255u) / 255.0;
}}
)",
                                                      declarations, cases));
}

Image drawnOn(const std::string& device, const std::string& pack, const std::string& size) {
    const Outcome outcome =
        runCli({"render", pack, "--device", device, "--size", size, "--output", "out.png", "--timeout", "120"});
    INFO(outcome.out << outcome.err);
    REQUIRE(outcome.status == 0);
    return pictureIn("out.png");
}

double numberAt(const std::uint8_t* pixel) {
    return (pixel[0] * 65536 + pixel[1] * 256 + pixel[2]) / 524288.0 - 16;
}

[[maybe_unused]] void checkAgreement(const Words& expressions, const std::string& declarations, double tolerance) {
    const Scratch scratch;
    rowsOf(expressions, declarations).saveAs("demo");
    const std::string size = fmt::format("{}x{}", sampleCount, expressions.size());
    const Image ours = drawnOn("builtin", "demo", size);
    const Image theirs = drawnOn("lavapipe", "demo", size);

    for (std::size_t row = 0; row < expressions.size(); ++row) {
        double worst = 0;
        for (std::size_t column = 0; column < sampleCount; ++column)
            worst = std::max(worst, std::abs(numberAt(ours.at(column, row)) - numberAt(theirs.at(column, row))));
        INFO(expressions[row]);
        CHECK(worst <= tolerance);
    }
}

Words wordsOf(std::string_view list) {
    const std::vector<std::string_view> parts = split(list, ';');
    return {parts.begin(), parts.end()};
}

} // namespace

#if VPFX_RENDER
TEST_CASE("device: each of GLSL's functions agrees with lavapipe") {
    // Vulkan allows a sine 2^-11, and the inverse functions 4096 units in the last place.
    checkAgreement(wordsOf("sin(x * 3.0);cos(x * 3.0);tan(x);asin(x);acos(x);atan(x * 4.0);atan(x, t)"), "",
                   1.0 / 2048);
    checkAgreement(
        wordsOf("radians(x * 90.0);degrees(x / 9.0);sinh(x);cosh(x);tanh(x * 3.0);asinh(x * 5.0);acosh(x + "
                "2.0);atanh(x);pow(x + 1.0, t * 0.7);exp(x * 2.0);log(x + 1.0);"
                "exp2(x * 3.0);log2(x + 1.0);sqrt(x + 1.0);inversesqrt(x + 1.0);abs(x);abs(n - 20) - 8;sign(x);sign(n "
                "- 9);floor(x * 5.0);trunc(x * 5.0);round(x * 5.0);"
                "roundEven(x * 16.0 * 0.5);ceil(x * 5.0);fract(x * 5.0);mod(x * 5.0, t);modf(x * 5.0, t) + t * "
                "0.5;min(x, t);max(x, t);min(n - 16, 3);max(uint(n) / 3u, 4u);"
                "clamp(x, -0.3, 0.4);clamp(n - 16, -3, 5);clamp(uint(n), 2u, 9u);mix(x, t, 0.3);mix(u, w, lessThan(u, "
                "w)).x;step(x, t);smoothstep(-0.5, 0.7, x);isnan(x);isinf(x);"
                "floatBitsToInt(x) >> 28;uintBitsToFloat(floatBitsToUint(x) ^ 0x80000000u);intBitsToFloat(0x3F800000 + "
                "(n << 18));length(u);distance(u, w);dot(u, w);cross(u, w).y;"
                "normalize(u).x;faceforward(u, w, u).z;reflect(u, normalize(w)).x;refract(normalize(u), normalize(w), "
                "1.2).y;matrixCompMult(m, m)[1][2];outerProduct(u, p)[1][2];"
                "transpose(mat3x2(m))[1][2];determinant(mat2(m));determinant(mat3(m));determinant(m) / "
                "4.0;inverse(mat2(m))[0][1];inverse(mat3(m))[2][1];inverse(m)[3][0];"
                "(mat2x3(m) * mat4x2(m))[3][1];(p * mat3x2(m)).z;any(greaterThan(u, w));all(lessThanEqual(u, w + "
                "0.5));any(not(equal(ivec2(n), ivec2(3))));"
                "all(notEqual(u, w));any(greaterThanEqual(uvec2(n), uvec2(7, 40)));u == w;(n - 16) / 3;n % 5;uint(n) % "
                "5u;~n >> 2;int(x * 9.0);uint(x * 4.0 + 4.0);"
                "slope - gl_FragCoord.y;gl_FragCoord.z + gl_FragCoord.w;gl_FrontFacing;textureSize(InSampler, 0).x / "
                "4;texelFetch(InSampler, ivec2(n, 3), 0).g;"
                "texelFetchOffset(InSampler, ivec2(n / 2, 3), 0, ivec2(2, 1)).b"),
        "", 1e-4);
    // Filtering has 8 bits.
    checkAgreement(
        wordsOf("texture(InSampler, p).r;texture(InSampler, p, 1.0).g;textureLod(InSampler, p * 0.7, "
                "0.0).b;textureProj(InSampler, vec3(p, 2.0)).r;"
                "textureProj(InSampler, vec4(p, 9.0, 2.0)).g;textureOffset(InSampler, abs(p), ivec2(2, "
                "-1)).b;textureGrad(InSampler, abs(p), p, p).r;"
                "textureLodOffset(InSampler, abs(p), 0.0, ivec2(-3, 1)).g;textureProjLod(InSampler, vec3(abs(p), 1.5), "
                "0.0).b;textureProjGradOffset(InSampler, vec3(abs(p), 1.5), p, p, ivec2(1)).r"),
        "", 2.0 / 255);
}

TEST_CASE("device: the packing functions and textureGather agree with lavapipe") {
    checkAgreement(
        wordsOf("unpackHalf2x16(packHalf2x16(p * 8.0)).y;packHalf2x16(p) >> 28;unpackUnorm2x16(packUnorm2x16(p)).x;"
                "unpackSnorm2x16(packSnorm2x16(p * 1.5)).y;unpackUnorm4x8(packUnorm4x8(vec4(u, t))).w;"
                "unpackSnorm4x8(packSnorm4x8(vec4(w, x) * 1.5)).z;packSnorm4x8(vec4(u, t)) >> 8 & 15u;"
                "dot(textureGather(InSampler, p * 0.41 + 0.5), vec4(1.0, 2.0, 3.0, 4.0))"),
        "#extension GL_ARB_shading_language_packing : enable\n#extension GL_ARB_texture_gather : enable", 1e-4);
}

TEST_CASE("device: random programs agree with lavapipe") {
    for (unsigned seed = 0; seed < 25; ++seed) {
        RandomGlsl writer(seed);
        std::string functions = "struct Parts { float f; int i; vec2 w[2]; };\n";
        Words calls;
        for (int program = 0; program < 10; ++program) {
            functions += writer.program(fmt::format("f{}", program));
            calls.push_back(fmt::format("f{}(p, n)", program));
        }
        INFO("seed " << seed);
        checkAgreement(calls, functions, 0.002);
    }
}

TEST_CASE("device: the sample packs differ from lavapipe by at most a level on average") {
    const Scratch scratch;
    for (const fs::directory_entry& pack : fs::directory_iterator(fixture("valid"))) {
        const Image ours = drawnOn("builtin", toText(pack.path()), "256x144");
        const Image theirs = drawnOn("lavapipe", toText(pack.path()), "256x144");
        double sum = 0;
        for (std::size_t at = 0; at < ours.pixels.size(); ++at)
            sum += std::abs(ours.pixels[at] - theirs.pixels[at]);
        INFO(pack.path());
        CHECK(sum / static_cast<double>(3 * ours.area()) <= 1);
    }
}
#endif

TEST_CASE("device: each pixel keeps what it had when it left a do loop") {
    const Scratch scratch;
    rowsOf({"f(n)"}, "float f(int n) { float y = 1.0; do { y = y * 0.5 + float(n); } while (--n > 0 && n % 5 != 0); "
                     "return y / 8.0; }")
        .saveAs("demo");
    const Image picture = drawnOn("builtin", "demo", "32x1");
    for (std::size_t column = 0; column < sampleCount; ++column) {
        double y = 1;
        auto n = static_cast<int>(column);
        do
            y = y * 0.5 + n;
        while (--n > 0 && n % 5 != 0);
        CHECK(numberAt(picture.at(column, 0)) == Approx(y / 8).margin(1e-4));
    }
}

TEST_CASE("device: every width of vector gives the same bits") {
    const Scratch scratch;
    rowsOf(wordsOf("sin(x * 300.0);pow(x + 1.0, t);atan(x, t);inverse(m)[1][2];texture(InSampler, p).r;n * n % "
                   "13;round(x * 9.0)"))
        .saveAs("demo");
    const Image widest = drawnOn("builtin", "demo", "32x7");
    for (const char* narrower : {"sse2", "avx2"}) {
        const Environment choice("VPFX_SIMD", narrower);
        CHECK(drawnOn("builtin", "demo", "32x7").pixels == widest.pixels);
    }
}

TEST_CASE("device: a flag stripes just the undefined pixels") {
    const Scratch scratch;
    Files::onePass().edit(tintFile, "0.9", "max(sqrt(uv.x - 0.25), 0.5)").saveAs("demo");
    CHECK(contains(runCli({"render", "demo", "--size", "32x16", "--mark-undefined"}).err, "128 pixels are undefined"));
    const Image marked = pictureIn("preview.png");
    const Image plain = drawnOn("builtin", "demo", "32x16");
    CHECK(colourDistance(marked.at(7, 9), plain.at(7, 9)) > 30);
    CHECK(colourDistance(marked.at(8, 9), plain.at(8, 9)) == 0);
}

} // namespace vpfx::test
