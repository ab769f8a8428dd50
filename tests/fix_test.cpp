#include "core/analysis/fixer.hpp"
#include "tests/support/program.hpp"
#include "tests/support/zips.hpp"

namespace vpfx::test {

namespace {

Files fixed(const Files& files, Safety allowed = Safety::Safe) {
    Files result;
    for (const auto& [name, entry] : fixPack(files.archive(), {}, allowed, sharedWorkspace()).change.after.entries)
        result.put(name, entry.text());
    return result;
}

/// With either kind of line end, the broken pack comes out clean and equal to `mended` byte for byte.
void mends(Files broken, Files mended, Safety safety = Safety::Safe) {
    for (const bool crlf : {false, true}) {
        if (crlf) {
            broken.withLineEnds("\r\n");
            mended.withLineEnds("\r\n");
        }
        const std::string codes = codesOf(lintOf(broken));
        INFO(codes);
        CHECK_FALSE(codes.empty());
        const Files result = fixed(broken, safety);
        for (const auto& [name, text] : mended.texts)
            CHECK((result.texts.contains(name) ? result.at(name) : "no " + name) == text);
        CHECK(result.texts.size() == mended.texts.size());
        CHECK(codesOf(lintOf(result)).empty());
        if (safety == Safety::Unsafe)
            CHECK(fixed(broken) == broken);
    }
}

/// The edit breaks the two-pass sample, and fixing undoes it.
void undoes(std::string_view file, std::string_view from, std::string_view to, Safety safety = Safety::Safe) {
    INFO(to);
    mends(Files::twoPass().edit(file, from, to), Files::twoPass(), safety);
}

Files shadowPack() {
    return Files::onePass()
        .edit(manifestFile, R"("shadow_depth": false)", R"("shadow_depth": true)")
        .edit(manifestFile, "false\n  }",
              "false\n  },\n  \"targets\": {\"shadow_depth\": \"vulkanpostfx:shadow_depth\"}")
        .edit(graphFile, R"("minecraft:scene_color")", R"("vulkanpostfx:shadow_depth", "use_depth_buffer": true)");
}

} // namespace

TEST_CASE("fix: JSON syntax") {
    undoes(manifestFile, R"("compute": false)", R"("compute": false,)");
    undoes(graphFile, "}\n  ]\n}", "},\n  ]\n}");
    undoes(graphFile, R"("Grain"})", R"("Grain"},)");
    undoes(manifestFile, R"("Demo",)", R"("Demo")");
    undoes(manifestFile, R"("name": "Demo",)", "name= 'Demo';");
    undoes(manifestFile, R"("name": "Demo")", "\u201Cname\u201D: \u201CDemo\u201D");
    undoes(manifestFile, "true", "True");
}

TEST_CASE("fix: quoted booleans and numbers") {
    undoes(manifestFile, R"("scene_depth": false)", R"("scene_depth": "false")");
    undoes(manifestFile, R"("format_version": 1)", R"("format_version": "1")");
    for (const char* scale : {"\"0.5\"", ".5", "0.5f"})
        undoes(graphFile, "0.5", scale);
    undoes(manifestFile, R"("compute": false)", R"("compute": 0)", Safety::Unsafe);
    mends(Files::onePass().edit(manifestFile, R"("1.0.0")", "1.5"),
          Files::onePass().edit(manifestFile, "1.0.0", "1.5"));
}

TEST_CASE("fix: absent fields") {
    mends(Files::onePass().edit(graphFile, "  \"targets\": {},\n", ""), Files::onePass());
    undoes(manifestFile, "    \"scene_depth\": false,\n", "");
    undoes(manifestFile, "    \"custom_targets\": true,\n", "");
    undoes(manifestFile, ",\n    \"compute\": false", "");
    undoes(manifestFile, "  \"format_version\": 1,\n", "");
}

TEST_CASE("fix: capabilities") {
    const Files unmapped =
        shadowPack().edit(manifestFile, ",\n  \"targets\": {\"shadow_depth\": \"vulkanpostfx:shadow_depth\"}", "");
    mends(unmapped, shadowPack());
    mends(shadowPack().edit(manifestFile, R"("shadow_depth": "vulkanpostfx:shadow_depth")", ""), shadowPack());
    mends(Files(unmapped).edit(manifestFile, R"("shadow_depth": true)", R"("shadow_depth": false)"), shadowPack());
    undoes(manifestFile, R"("custom_targets": true)", R"("custom_targets": false)");
    mends(shadowPack().edit(graphFile, R"("vulkanpostfx:shadow_depth", "use_depth_buffer": true)",
                            R"("minecraft:shadow_depth")"),
          shadowPack());
}

TEST_CASE("fix: the version line") {
    undoes(tintFile, "#version", "\xEF\xBB\xBF#version");
    undoes(toneFile, "vec3 tone", "\xEF\xBB\xBFvec3 tone");
    mends(Files::onePass().prefix(tintFile, "\xEF\xBB\xBF// Warm.\n\n"),
          Files::onePass().edit(tintFile, "150\n", "150\n// Warm.\n\n"));
    mends(Files::onePass().prefix(vertexFile, "/* a\n */\n"),
          Files::onePass().edit(vertexFile, "150\n", "150\n/* a\n */\n"));
    undoes(tintFile, "#version 150\n", "", Safety::Unsafe);
    undoes(tintFile, "#version 150", "#version 120", Safety::Unsafe);
}

TEST_CASE("fix: includes") {
    mends(Files::twoPass().edit(finishFile, "tone.glsl\"", "tone.glsl\" // tone()"),
          Files::twoPass().edit(finishFile, "#include", "// tone()\n#include"));
    undoes(finishFile, R"("lib/tone.glsl")", "<lib/tone.glsl>");
    undoes(finishFile, "#include", "# include");
    undoes(finishFile, "lib/tone", "./lib/tone", Safety::Unsafe);
    mends(Files::twoPass().edit(finishFile, "lib/tone", "../shaders/lib/tone"),
          Files::twoPass().edit(finishFile, "lib/tone", "shaders/lib/tone"));
}

TEST_CASE("fix: names in the graph") {
    undoes(graphFile, R"("id": "finish")", R"("id": "Finish")");
    mends(Files::onePass().edit(graphFile, R"("id": "tint")", R"("debug_label": "Warm Tint")"),
          Files::onePass().edit(graphFile, R"("id": "tint")",
                                "\"id\": \"warm_tint\",\n      \"debug_label\": \"Warm Tint\""));
    mends(Files::twoPass().editAll(graphFile, "demo:screen", "old:screen"), Files::twoPass());
    undoes(graphFile, R"("sampler_name": "Half")", R"("sampler_name": "HalfSampler")");
    mends(Files::twoPass().editAll(finishFile, "HalfSampler", "Half"), Files::twoPass());
    undoes(graphFile, "demo:tint", "demo:shaders/tint.fsh");
    undoes(graphFile, "demo:tint", "tint");
    undoes(graphFile, "scene_color", "scene_colour", Safety::Unsafe);
    undoes(graphFile, "scale", "scael", Safety::Unsafe);
    undoes(manifestFile, "post_effect/", "./post_effect/");
    undoes(manifestFile, R"("format_version": 1)", R"("format_version": 2)", Safety::Unsafe);
}

TEST_CASE("fix: a name that differs only in case") {
    undoes(graphFile, "demo:finish", "demo:Finish");
    undoes(graphFile, R"("target": "demo:half")", R"("target": "demo:Half")");
    undoes(graphFile, R"("texture": "Grain")", R"("texture": "grain")");
    undoes(graphFile, R"("sampler_name": "Half")", R"("sampler_name": "half")");
    undoes(graphFile, R"("output")", R"("Output")");
    undoes(manifestFile, "main.json", "Main.json");
    undoes(manifestFile, "grain.png", "Grain.png");
    undoes(manifestFile, R"("demo")", R"("Demo")");
    undoes(finishFile, "tone.glsl", "Tone.glsl");
    mends(Files::twoPass().editAll(graphFile, "demo:half", "demo:Half"), Files::twoPass());
    mends(Files::twoPass().editAll(tintFile, "uv", "UV"), Files::twoPass());
    mends(Files::twoPass().move(finishFile, "shaders/Finish.fsh"), Files::twoPass());
    mends(Files::twoPass().move(finishFile, "shaders/Finish.fsh").edit(graphFile, "demo:finish", "demo:Finish"),
          Files::twoPass());
    mends(Files::twoPass().move("textures/grain.png", "textures/grain.PNG").edit(manifestFile, ".png", ".PNG"),
          Files::twoPass());
    mends(Files::twoPass().move("textures/grain.png", "Textures/grain.png").move(manifestFile, "Pack.json"),
          Files::twoPass());
}

TEST_CASE("fix: old texture calls") {
    mends(Files::twoPass().editAll(finishFile, "texture(", "texture2D("), Files::twoPass());
}

TEST_CASE("fix: a variable that collides with the prelude is renamed within its scope") {
    const auto withFog = [](std::string_view name) {
        return Files::onePass()
            .declare(
                tintFile,
                fmt::format("float twice(float {0}) {{ return {0} * 2.0; }}\nfloat builtIn() {{ return fogStart; }}",
                            name))
            .state(tintFile,
                   fmt::format("{{ float {0} = fogStart + 1.0; {0} += 1.0; }} float after = fogStart;", name));
    };
    const Files result = fixed(withFog("fogStart"), Safety::Unsafe);
    CHECK(replaceAll(result.at(tintFile), "myFogStart2", "myFogStart") == withFog("myFogStart").at(tintFile));
    mends(Files::onePass().editAll(tintFile, "warmth", "sunAngle"),
          Files::onePass().editAll(tintFile, "warmth", "mySunAngle"), Safety::Unsafe);
}

TEST_CASE("fix: a rename reaches the branches that are switched off") {
    const Files files = Files::onePass()
                            .declare(tintFile, "//#define WARM // [on off]\nconst float vpfx_Time = 0.5;")
                            .edit(tintFile, "0.9;", "vpfx_Time;\n#ifdef WARM\n    warmth *= vpfx_Time;\n#endif");
    CHECK(!contains(fixed(files, Safety::Unsafe).at(tintFile), "vpfx_Time"));
}

TEST_CASE("fix: one that would bring a new error is dropped") {
    const Files compute = Files::onePass().edit(manifestFile, R"("compute": false)", R"("compute": "true")");
    CHECK(fixed(compute) == compute);
    const Files clash =
        Files::onePass().editAll(tintFile, "InSampler", "In").declare(tintFile, "const float InSampler = 1.0;");
    CHECK(onlyFinding(clash).code == "S104");
    CHECK(fixed(clash) == clash);
}

TEST_CASE("fix: a fault that was only hidden does not stop the fix") {
    const Files broken = Files::onePass().state(tintFile, "nope;");
    CHECK(fixed(Files(broken).prefix(tintFile, utf8Bom)) == broken);
}

TEST_CASE("fix: the command edits the folder and then has nothing more to do") {
    const Scratch scratch;
    const Files broken = Files::twoPass()
                             .edit(graphFile, "0.5", "\"0.5\"")
                             .prefix(tintFile, utf8Bom)
                             .move(finishFile, "shaders/Finish.fsh");
    broken.saveAs("my pack");
    const Outcome diff = runCli({"--diff", "my pack"});
    CHECK(diff.status == 1);
    CHECK(contains(diff.out, "-    \"demo:half\": {\"scale\": \"0.5\"}\n+    \"demo:half\": {\"scale\": 0.5}\n"));
    CHECK(Files::from("my pack") == broken);

    const Outcome first = runCli({"--fix", "my pack"});
    CHECK(first.status == 0);
    CHECK(contains(first.err, "my pack: fixed S103: remove the BOM"));
    CHECK(Files::from("my pack") == Files::twoPass());
    CHECK(runCli({"--fix", "my pack"}).err.empty());

    broken.saveAs("patched/my pack");
    writeFile("patched/fix.patch", diff.out);
    CHECK(runShell("cd patched && git init -q && git apply fix.patch").status == 0);
    CHECK(Files::from("patched/my pack") == Files::twoPass());
}

TEST_CASE("fix: a zip is never changed") {
    const Scratch scratch;
    const std::string zip = zipOf(Files::onePass().prefix(tintFile, utf8Bom));
    writeFile("pack.zip", zip);
    const Outcome outcome = runCli({"--fix", "pack.zip"});
    CHECK(outcome.status == 2);
    CHECK(contains(outcome.err, "Unzip it, run `vpfx-lint --fix FOLDER`"));
    CHECK(contentsOf("pack.zip") == zip);
}

} // namespace vpfx::test
