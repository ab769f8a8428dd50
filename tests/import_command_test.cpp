#include "tests/support/twins.hpp"

namespace vpfx::test {

namespace {

Files toyFile(std::string_view body) {
    return Files().put(
        "toy.glsl",
        fmt::format(
            "void mainImage(out vec4 c, in vec2 p) {{\nvec4 seen = texture(iChannel0, p / iResolution.xy);\n{}\n}}\n",
            body));
}

} // namespace

TEST_CASE("import: it replaces no file, and writes nothing if the pack would have an error") {
    const Scratch scratch;
    REQUIRE(importFrom(toyFile("c = seen;"), "toy.glsl").status == 0);
    writeFile("pack/shaders/toy.fsh", "mine");
    fs::remove("pack/pack.json");
    const Outcome again = runCli({"import", "foreign/toy.glsl", "pack", "--no-deep"});
    CHECK(again.status == 2);
    CHECK(contains(again.err, "already exists"));
    CHECK(contentsOf("pack/shaders/toy.fsh") == "mine");
    CHECK(!fs::exists("pack/pack.json"));

    checkRefuses(toyFile("c = seen * gian;"), "toy.glsl", "`gian` is not declared");
    CHECK(importFrom(toyFile("c = seen * gian;"), "toy.glsl", {"--keep-errors"}).status == 1);
    CHECK(runCli({"./pack", "--no-deep"}).codes() == "S101");
}

TEST_CASE("import: an undefined value gets its safe fix, or a warning") {
    const Scratch scratch;
    const Outcome mended = importFrom(toyFile("vec4 sum;\nsum += seen;\nc = sum;"), "toy.glsl", {});
    CHECK(mended.status == 0);
    CHECK(contains(mended.err, "fixed U101"));
    checkDrawsAs("pack", twin(""));
    const Outcome listed = importFrom(toyFile("c = vec4(pow(seen.r - 0.5, 3.0));"), "toy.glsl", {});
    CHECK(listed.status == 0);
    CHECK(contains(listed.err, "(U103). That comes from the original, and has no safe fix"));
    CHECK(importFrom(toyFile("c = seen * smoothstep(0.9, 0.2, p.x / iResolution.x);"), "toy.glsl", {}).status == 0);
    CHECK(runCli({"./pack", "--fail-on", "warning"}).status == 0);
}

TEST_CASE("import: a list that it makes has no value that goes wrong, and the original's own list stays whole") {
    const Scratch scratch;
    const auto filter = [](std::string_view input) {
        return Files().put(
            "a.fs",
            fmt::format(
                R"(/*{{"INPUTS": [{{"NAME": "inputImage", "TYPE": "image"}}, {{"NAME": "steps", "DEFAULT": 4, {}}}]}}*/
            void main() {{ gl_FragColor = floor(IMG_THIS_PIXEL(inputImage) * float(steps)) / float(steps); }})",
                input));
    };
    const Outcome made = importFrom(filter(R"("TYPE": "float", "MIN": 0, "MAX": 16)"), "a.fs", {});
    CHECK(!contains(made.err, "warning"));
    CHECK(contains(made.err, "leave 0 off the list of `steps`"));
    CHECK(runCli({"./pack", "--fail-on", "warning"}).status == 0);
    CHECK(contains(contentsOf("pack/shaders/settings.glsl"), " 16.0]"));
    const Outcome own = importFrom(filter(R"("TYPE": "long", "VALUES": [0, 4, 8])"), "a.fs", {});
    CHECK(own.status == 0);
    CHECK(contains(own.err, "That comes from the original"));
    CHECK(contains(contentsOf("pack/shaders/settings.glsl"), "[0 4 8]"));
}

TEST_CASE("import: a setting whose other values all go wrong stays a setting, and the fault is said") {
    const Scratch scratch;
    const Outcome outcome = importFrom(
        Files().put(
            "a.fs",
            R"(/*{"INPUTS": [{"NAME": "inputImage", "TYPE": "image"}, {"NAME": "wave", "TYPE": "float", "DEFAULT": 0, "MIN": 0, "MAX": 1}]}*/
        void main() { gl_FragColor = IMG_THIS_PIXEL(inputImage) + pow(wave * (isf_FragNormCoord.x - 0.5), 3.0); })"),
        "a.fs", {});
    CHECK(outcome.status == 0);
    CHECK(contains(outcome.err, "(with wave="));
    CHECK(contains(outcome.err, "That comes from the original"));
    CHECK(!contains(outcome.err, "off the list"));
    CHECK(contains(contentsOf("pack/shaders/settings.glsl"), " 1.0]"));
}

TEST_CASE("import: a stand-in in code that is switched off is said, and leaves the status at 0") {
    const Scratch scratch;
    const Outcome outcome =
        importFrom(toyFile("//#define MOUSE // [on off]\nc = seen;\n#ifdef MOUSE\nc += iMouse;\n#endif"), "toy.glsl");
    CHECK(outcome.status == 0);
    CHECK(contains(outcome.out, "only with code that is now switched off"));
    checkDrawsAs("pack", twin(""), {"--set", "MOUSE=on"});
}

TEST_CASE("import: what is no effect, or too large, is refused with the cause") {
    const Scratch scratch;
    checkRefuses(Files().put("notes.txt", "Buy milk."), "notes.txt", "no effect that is known");
    checkRefuses(Files().put("crt.slangp", "shaders = 1"), "crt.slangp", "`.glslp`");
    checkRefuses(Files().put("toy.glsl", std::string("\xFF\xFEv\0o\0i\0d\0", 10)), "toy.glsl", "UTF-16");
    checkRefuses(Files().put("a.cube", "").put("b.cube", ""), ".", "holds 2 effects");
    checkRefuses(Files::onePass(), ".", "a VPFX pack already");
    checkRefuses(toyFile(std::string(5 * megabyte, ' ')), "toy.glsl", "`shader-megabytes`");
    Files doubling = toyFile("#include \"0.glsl\"").put("24.glsl", std::string(1000, ' '));
    for (int level = 0; level < 24; ++level)
        doubling.put(fmt::format("{}.glsl", level),
                     fmt::format("#include \"{0}.glsl\"\n#include \"{0}.glsl\"\n", level + 1));
    checkRefuses(doubling, "toy.glsl", "`shader-megabytes`");
    CHECK(contains(importFrom(toyFile("c = seen;"), "toy.glsl", {"--pixel-size", "2"}).err, "is for libretro"));
}

TEST_CASE("import: an effect's own text stays text, in its comments and in the terminal") {
    const Scratch scratch;
    const Files filter = Files().put(
        "a.fs",
        R"(/*{"CREDIT": "x\n#error \u001b[31m VPFX_BUILTIN_UNIFORMS \\", "INPUTS": [{"NAME": "inputImage", "TYPE": "image"},
        {"NAME": "gain", "TYPE": "float", "DEFAULT": 0.5, "LABEL": "a\nb\\"}, {"NAME": "sound", "TYPE": "\u001b[2J"}]}*/
        void main() { gl_FragColor = IMG_THIS_PIXEL(inputImage) * gain + IMG_THIS_PIXEL(sound); })");
    const Outcome outcome = importFrom(filter, "a.fs");
    CHECK(outcome.status == 1);
    CHECK(!contains(outcome.out + outcome.err, "\x1b"));
    checkDrawsAs("pack", twin("c *= 0.5;"));
}

TEST_CASE("import: a foreign effect that is only linted is named, and pointed to import") {
    const Scratch scratch;
    const Files foreign = toyFile("c = seen;")
                              .put("My Filter.fs", "/*{}*/ void main() {}")
                              .put("a.glslp", "shaders = 1")
                              .put("a.cube", "");
    foreign.saveAs("foreign");
    for (const auto& [file, kind] : std::map<std::string, std::string>{{"toy.glsl", "a Shadertoy shader"},
                                                                       {"My Filter.fs", "an ISF filter"},
                                                                       {"a.glslp", "a libretro preset"},
                                                                       {"a.cube", "a colour table"}}) {
        const Outcome outcome = runCli({"foreign/" + file});
        CHECK(outcome.status == 2);
        CHECK(contains(outcome.err, "is " + kind + ", not a VPFX pack. Make one of it with `vpfx-lint import"));
    }
    CHECK(contains(onlyFinding(Files().put("shaders/final.fsh", "void main() {}")).help, "`vpfx-lint import"));
    const Diagnostic inPack = onlyFinding(
        Files::onePass().put(tintFile, "/*{}*/\nvoid main() { gl_FragColor = IMG_THIS_PIXEL(inputImage); }"));
    CHECK(inPack.message == "this shader is written for ISF, not for VPFX");
    CHECK(contains(inPack.help, "`vpfx-lint import"));
}

} // namespace vpfx::test
