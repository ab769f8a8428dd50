#include "core/assist/readings.hpp"
#include "core/formats/vpfx/moved_files.hpp"
#include "core/formats/vpfx/new_pass.hpp"
#include "tests/support/effects.hpp"
#include "tests/support/typed.hpp"

namespace vpfx::test {

namespace {

constexpr std::string_view newFile = "shaders/extra.fsh";

std::optional<Fix> passFor(const PackText& text) {
    return addPassFor(text, assist::readAlone(text, *text.pack.archive.file(newFile)));
}

Files withPassFor(const Files& files) {
    const std::unique_ptr<PackText> text = sharedWorkspace().outline(files.archive(), {});
    return withFix(files, locateFix(passFor(*text).value_or(Fix())));
}

Files afterMoving(const Files& files, const Rename& move) {
    const std::unique_ptr<PackText> text = sharedWorkspace().outline(files.archive(), {});
    return withFix(files,
                   locateFix({.title = "", .edits = followMoves(asVpfx(text->pack), {}, {move}), .rename = move}));
}

/// After the fix of its one finding, which must leave none.
Files mendedOnce(const Files& files) {
    Files mended = withFix(files, onlyFinding(files).fix.value_or(LocatedFix()));
    CHECK(codesOf(lintOf(mended)).empty());
    return mended;
}

bool hasSafeFix(const Files& files) {
    return onlyFinding(files).fix.value_or(LocatedFix{.title = "", .safe = false}).safe;
}

} // namespace

TEST_CASE("edit: a new pass that changes nothing leaves the picture as it was") {
    for (const Files& start :
         {Files::onePass(), Files::twoPass().withLineEnds("\r\n"), Files::from(fixture("valid/film_grade"))}) {
        const std::unique_ptr<PackText> text = sharedWorkspace().outline(start.archive(), {});
        for (const Files& added : {withFix(start, locateFix(addNewPass(*text).value_or(Fix()))),
                                   withPassFor(Files(start).put(newFile, ""))}) {
            CHECK(sharedWorkspace().outline(added.archive(), {})->pack.graph.passes.size() ==
                  text->pack.graph.passes.size() + 1);
            CHECK(codesOf(lintOf(added)) == codesOf(lintOf(start)));
            CHECK(frameOf(added, "noon").after.pixels == frameOf(start, "noon").after.pixels);
        }
    }
}

TEST_CASE("edit: a new pass reads what its samplers are named after, and gets a vertex shader that fits") {
    const Files added = withPassFor(Files::twoPass().put(newFile, R"(#version 150
uniform sampler2D SceneSampler, InSampler, DepthSampler, ShadowSampler, HalfSampler, GrainSampler;
in vec2 place;
out vec4 colour;
void main() {
    colour = texture(SceneSampler, place) * texture(InSampler, place) + texture(DepthSampler, place) +
             texture(ShadowSampler, place) + texture(HalfSampler, place) + texture(GrainSampler, place);
})"));
    CHECK(codesOf(lintOf(added)).empty());
    for (const char* input : {R"("Scene", "target": "minecraft:scene_color")", R"("In", "target": "demo:before_extra")",
                              R"("Depth", "target": "vulkanpostfx:scene_depth")", R"("vertex_shader": "demo:extra")"})
        CHECK(contains(added.at(graphFile), input));
}

TEST_CASE("edit: a first pass goes into an empty graph, and none after a pass that lets the scene show") {
    const Files empty =
        Files::onePass().put(graphFile, R"({"targets": {}, "passes": []})").move(tintFile, newFile).remove(vertexFile);
    CHECK(codesOf(lintOf(withPassFor(empty))).empty());
    const Files overlay = Files::onePass().state(tintFile, "if (uv.x < 0.5) discard;").put(newFile, "");
    CHECK(!passFor(*sharedWorkspace().outline(overlay.archive(), {})));
    const Files shadowy = Files::onePass()
                              .edit(manifestFile, R"("demo")", R"("soft_shadow")")
                              .editAll(graphFile, "demo:", "soft_shadow:");
    CHECK(codesOf(lintOf(withPassFor(Files(shadowy).put(newFile, "")))).empty());
}

TEST_CASE("edit: fixes and one new pass make a whole pack of a bare manifest") {
    const Files bare =
        Files().put(manifestFile, R"({"format_version": 1, "pack_id": "glow", "name": "Glow", "version": "1",
                                                     "entry_post_effect": "post_effect/main.json"})");
    const Files declared = fixedFiles(bare, {});
    for (const char* outside : {"../main.json", "/main.json", "a/../../main.json", ".git/main.json"})
        CHECK(!onlyFinding(Files(declared).edit(manifestFile, "post_effect/main.json", outside)).fix);
    const Files withGraph = withFix(declared, onlyFinding(declared).fix.value_or(LocatedFix()));
    const std::unique_ptr<PackText> text = sharedWorkspace().outline(withGraph.archive(), {});
    CHECK(codesOf(lintOf(withFix(withGraph, locateFix(addNewPass(*text).value_or(Fix()))))).empty());
}

TEST_CASE("edit: what names a file follows it") {
    const Files files = Files::twoPass()
                            .put("shaders/lib/base.glsl", "const float base = 1.0;\n")
                            .prefix(toneFile, "#include \"base.glsl\"\n");
    for (const Rename& move : std::initializer_list<Rename>{{std::string(finishFile), "shaders/post/last.fsh"},
                                                            {std::string(toneFile), "shaders/tone.glsl"},
                                                            {"shaders/lib", "shaders/common"},
                                                            {std::string(vertexFile), "shaders/all.vsh"},
                                                            {"textures/grain.png", "textures/noise.png"},
                                                            {"post_effect", "graph"}}) {
        const Files moved = afterMoving(files, move);
        INFO(move.from);
        CHECK(moved != files);
        CHECK(codesOf(lintOf(moved)).empty());
    }
    CHECK(contains(afterMoving(files, {"shaders/lib", "shaders/common"}).at("shaders/common/tone.glsl"),
                   "#include \"base.glsl\""));
    CHECK(afterMoving(files, {std::string(tintFile), "shaders/tint.bak"}).at(graphFile) == files.at(graphFile));
}

TEST_CASE("edit: the meant name is a fix, though never a safe one") {
    for (const auto& [file, good, bad] :
         std::initializer_list<std::array<std::string_view, 3>>{{tintFile, "1.0, warmth", "1.0, warmht"},
                                                                {finishFile, "tone(", "tnoe("},
                                                                {tintFile, "texture(", "textrue("},
                                                                {finishFile, "(HalfSampler", "(HaflSampler"},
                                                                {finishFile, "tone.glsl", "tnoe.glsl"},
                                                                {graphFile, "demo:finish", "demo:finsh"},
                                                                {manifestFile, "grain.png", "grian.png"}}) {
        INFO(bad);
        const Files broken = Files::twoPass().edit(file, good, bad);
        CHECK(!hasSafeFix(broken));
        CHECK(fixedFiles(broken, {}, Safety::Unsafe) == Files::twoPass());
    }
    const Files imports = Files::onePass().declare(tintFile, "#moj_import <minecraft:globals.glsl>");
    CHECK(mendedOnce(Files(imports).edit(tintFile, "globals", "global")) == imports);
}

TEST_CASE("edit: a missing semicolon is a safe fix, unless an operator may be missing") {
    const Files good = Files::onePass().edit(tintFile, "0.9;", "0.9; // warm").withLineEnds("\r\n");
    CHECK(fixedFiles(Files(good).edit(tintFile, "0.9;", "0.9").edit(tintFile, "uv;", "uv"), {}) == good);
    const Files viaMacro =
        Files::onePass().declare(tintFile, "#define WARM(x) (x)").edit(tintFile, "0.9;", "WARM(0.9);");
    CHECK(fixedFiles(Files(viaMacro).edit(tintFile, "0.9);", "0.9)"), {}) == viaMacro);
    CHECK(!hasSafeFix(Files::onePass().edit(tintFile, "0.9;", "0.9\n    sin(uv.x);")));
}

TEST_CASE("edit: a sampler that the shader or the graph lacks is added to both") {
    const Files reading = Files::onePass().edit(tintFile, "0.9", "texture(DepthSampler, uv).r");
    const Files declared =
        Files(reading).edit(tintFile, "InSampler;\n", "InSampler;\nuniform sampler2D DepthSampler;\n");
    CHECK(mendedOnce(reading) == mendedOnce(declared));
    CHECK(contains(mendedOnce(reading).at(graphFile),
                   R"({"sampler_name": "Depth", "target": "vulkanpostfx:scene_depth", "use_depth_buffer": true})"));
    CHECK(contains(mendedOnce(Files(declared).editAll(tintFile, "DepthSampler", "depth")).at(tintFile),
                   "(depthSampler, uv)"));
    const Files undeclared = Files::twoPass().edit(finishFile, "uniform sampler2D GrainSampler;\n", "");
    CHECK(mendedOnce(undeclared) == Files::twoPass());
    const Diagnostic unread = onlyFinding(Files::onePass().declare(tintFile, "uniform sampler2D DepthSampler;"));
    CHECK(!unread.fix);
    CHECK(unread.otherFixes.size() == 1);
}

TEST_CASE("edit: a target, a texture or a shader that the pack lacks is added") {
    CHECK(contains(mendedOnce(Files::twoPass().edit(graphFile, R"("demo:half": {"scale": 0.5})", "")).at(graphFile),
                   R"("demo:half": {})"));
    const Files noisy = Files::twoPass()
                            .put("textures/noise.png", Files::twoPass().at("textures/grain.png"))
                            .edit(graphFile, R"("target": "minecraft:scene_color")", R"("texture": "Noise")");
    CHECK(contains(mendedOnce(noisy).at(manifestFile), R"("Noise": {"path": "textures/noise.png"})"));
    CHECK(contains(mendedOnce(Files(noisy).edit(graphFile, "Noise", "textures/noise.png")).at(graphFile),
                   R"("texture": "noise")"));
    CHECK(!onlyFinding(Files(noisy).remove("textures/noise.png")).fix);
    CHECK(mendedOnce(Files::twoPass().remove(tintFile)).texts.contains(tintFile));
    CHECK(frameOf(mendedOnce(Files::twoPass().remove(vertexFile)), "noon").after.pixels ==
          frameOf(Files::twoPass(), "noon").after.pixels);
    const Diagnostic nearMiss = onlyFinding(Files::twoPass().edit(graphFile, "demo:tint", "demo:tint2"));
    CHECK(nearMiss.otherFixes.at(0).newFiles.at(0).name == "shaders/tint2.fsh");
}

TEST_CASE("edit: a new pass does not borrow a vertex shader that flips or moves the picture") {
    for (const char* change : {"uv.y = 1.0 - uv.y;", "uv = uv * 0.9 + 0.05;", "uv += 0.01 * sin(vpfx_Time);",
                               "gl_Position.x = -gl_Position.x;"}) {
        INFO(change);
        const Files start = Files::onePass().edit(vertexFile, "1.0);\n}", fmt::format("1.0);\n{}\n}}", change));
        const std::unique_ptr<PackText> text = sharedWorkspace().outline(start.archive(), {});
        const Files added = withFix(start, locateFix(addNewPass(*text).value_or(Fix())));
        CHECK(added != start);
        CHECK(frameOf(added, "noon").after.pixels == frameOf(start, "noon").after.pixels);
    }
}

TEST_CASE("edit: a #moj_import follows the file that it names, and the file that it is in") {
    const Files files = Files::twoPass().edit(finishFile, "#include", "#moj_import");
    for (const Rename& move : std::initializer_list<Rename>{{std::string(toneFile), "shaders/curve.glsl"},
                                                            {"shaders/lib", "shaders/common"},
                                                            {std::string(finishFile), "shaders/post/last.fsh"}}) {
        const Files moved = afterMoving(files, move);
        INFO(move.to);
        CHECK(codesOf(lintOf(moved)) == codesOf(lintOf(files)));
    }
}

TEST_CASE("edit: a guess is of the right kind, and leaves no new error") {
    for (const char* statements : {"c *= SIN;", "c *= PI;", "c *= fade;", "c *= gain(uv.x);", "c *= shades;"}) {
        INFO(statements);
        const Files files = effectOf(statements, "float fades(float x) { return x; }\nconst float gains = 0.5;\n"
                                                 "const mat2 shade = mat2(1.0);");
        const Files fixed = fixedFiles(files, {}, Safety::Unsafe);
        CHECK((fixed == files || codesOf(lintOf(fixed)).empty()));
    }
}

TEST_CASE("edit: an invalid target id is mended wherever it is used") {
    for (const char* id : {"half", "Demo:Half Size"}) {
        INFO(id);
        CHECK(codesOf(lintOf(fixedFiles(Files::twoPass().editAll(graphFile, "demo:half", id), {}, Safety::Unsafe)))
                  .empty());
    }
}

} // namespace vpfx::test
