// Every rule's fix or help ends its finding, on harder inputs than the rule's example.
#include "tests/support/examples.hpp"
#include "tests/support/resource_packs.hpp"

#include <deque>
#include <regex>

namespace vpfx::test {

namespace {

/// The same pack as others save it: with CRLF, tabs, comments in other scripts, and its JSON on one line.
Files untidy(Files files) {
    for (auto& [name, text] : files.texts) {
        if (name.ends_with(".json") && !contains(text, "//"))
            text = std::regex_replace(text, std::regex("\n *"), "");
        else if (name.starts_with("shaders/"))
            text = replaceAll(replaceAll(replaceAll(text, "void main", "/* \u5149 \u00e9 */ void main"), "    ", "\t"),
                              "\n", "\r\n");
    }
    return files;
}

/// A pack with a mistake, and that pack once an author has done what the help says.
struct Advice {
    std::string_view code;
    std::string_view says; ///< A part of the help.
    Files mistaken;
    Files followed;
};

class AdviceList {
public:
    /// The caller follows the help in the files that this gives.
    Files& add(std::string_view code, std::string_view says, const Files& mistaken) {
        return all.emplace_back(code, says, mistaken, mistaken).followed;
    }

    std::deque<Advice> all;
};

Files inGraph(std::string_view from, std::string_view to) {
    return Files::twoPass().edit(graphFile, from, to);
}

Files inManifest(std::string_view from, std::string_view to) {
    return Files::twoPass().edit(manifestFile, from, to);
}

constexpr std::string_view sceneInput = R"({"sampler_name": "In", "target": "minecraft:scene_color"})";
constexpr std::string_view grainInput = R"({"sampler_name": "Grain", "texture": "Grain"})";

void addManifestAdvice(AdviceList& list) {
    list.add("F008", "`linear`", inManifest("nearest", "anisotropic")).edit(manifestFile, "anisotropic", "linear");
    list.add("F101", "move the file to `textures/grain.png`",
             inManifest("textures/grain", "art/grain").move("textures/grain.png", "art/grain.png"))
        .move("art/grain.png", "textures/grain.png")
        .edit(manifestFile, "art/", "textures/");
    const Files twice =
        inManifest(R"("Grain": {)", R"("Dust": {"path": "textures/grain.png"}, "Grain": {)")
            .edit(graphFile, sceneInput, std::string(sceneInput) + R"(, {"sampler_name": "Dust", "texture": "Dust"})")
            .declare(tintFile, "uniform sampler2D DustSampler;")
            .edit(tintFile, "0.9", "texture(DustSampler, uv).r");
    list.add("F102", "copy the file", twice)
        .put("textures/dust.png", twice.at("textures/grain.png"))
        .edit(manifestFile, "grain.png", "dust.png");
    list.add("F103", "as a PNG", Files::twoPass().put("textures/grain.png", contentsOf(fixture("cave.jpg"))))
        .put("textures/grain.png", contentsOf(fixture("version_1/cave.png")));
    list.add("F104", "in the graph's shader names too",
             inManifest(R"("demo")", R"("auto")").editAll(graphFile, "demo:", "auto:"))
        .edit(manifestFile, R"("auto")", R"("mine")")
        .editAll(graphFile, "auto:", "mine:");
    list.add("F106", "set it to false", inManifest(R"("shadow_depth": false)", R"("shadow_depth": true)"))
        .edit(manifestFile, R"("shadow_depth": true)", R"("shadow_depth": false)");
    constexpr std::string_view spare = R"("Dust": {"path": "textures/dust.png"}, )";
    list.add("F107", "remove the texture",
             inManifest(R"("Grain": {)", std::string(spare) + R"("Grain": {)")
                 .put("textures/dust.png", twice.at("textures/grain.png")))
        .edit(manifestFile, spare, "");
    list.add("F108", "reword", inManifest(R"("Demo")", R"("Mirror ERROR")")).edit(manifestFile, "ERROR", "glitch");
    list.add("J102", "remove", inGraph(R"("scale": 0.5)", R"("scale": 0.25, "scale": 0.5)"))
        .edit(graphFile, R"("scale": 0.25, )", "");
    list.add("J104", "UTF-8", inManifest("Demo", "D\xE9mo")).edit(manifestFile, "\xE9", "\u00e9");
}

void addInputAdvice(AdviceList& list) {
    const auto withDepthOf = [](std::string_view input) {
        return inGraph(input, std::string(input) + R"(, "use_depth_buffer": true)");
    };
    constexpr std::string_view depthFlag = R"(, "use_depth_buffer": true)";
    list.add("G003", sceneInput, inGraph(sceneInput, "")).edit(graphFile, "[]", fmt::format("[{}]", sceneInput));
    list.add("G006", "remove `use_depth_buffer`", withDepthOf(R"("target": "demo:half")"))
        .edit(graphFile, depthFlag, "");
    list.add("G033", "remove `use_depth_buffer`", withDepthOf(R"("texture": "Grain")")).edit(graphFile, depthFlag, "");
    list.add("G111", "remove `use_depth_buffer`",
             withDepthOf(R"("target": "demo:half")").edit(graphFile, "0.5", R"(0.5, "use_depth": true)"))
        .edit(graphFile, depthFlag, "");
    list.add("G014", "remove `use_depth_buffer`", withDepthOf(R"("texture": "Grain")")).edit(graphFile, depthFlag, "");
    list.add("G008", "start with a letter", inGraph(R"("Half")", R"("1/2 size")")).edit(graphFile, "1/2 size", "Half");
    list.add("G009", "a name of its own", inGraph(R"("sampler_name": "Grain")", R"("sampler_name": "Half")"))
        .edit(graphFile, R"("Half", "texture")", R"("Grain", "texture")");
    list.add("G017", "read `minecraft:scene_color`",
             inGraph(R"("In", "target": "minecraft:scene_color")", R"("In", "target": "demo:later")")
                 .edit(graphFile, R"("targets": {)", R"("targets": {"demo:later": {},)"))
        .edit(graphFile, R"("target": "demo:later")", R"("target": "minecraft:scene_color")")
        .edit(graphFile, R"("demo:later": {},)", "");
    list.add("G030", sceneInput, inGraph(sceneInput, R"(["In"])")).edit(graphFile, R"(["In"])", sceneInput);
    list.add("G032", R"("target": "minecraft:scene_color")", inGraph(sceneInput, R"({"sampler_name": "In"})"))
        .edit(graphFile, R"({"sampler_name": "In"})", sceneInput);
    list.add("G052", sceneInput, inGraph(fmt::format("[{}]", sceneInput), R"("scene")"))
        .edit(graphFile, R"("scene")", fmt::format("[{}]", sceneInput));
    list.add("S105", "remove the input and its sampler",
             Files::twoPass().edit(finishFile, "texture(GrainSampler, gl_FragCoord.xy / 4.0).r", "0.5"))
        .edit(finishFile, "uniform sampler2D GrainSampler;", "")
        .edit(graphFile, fmt::format(",\n        {}", grainInput), "")
        .edit(manifestFile, R"("Grain": {"path": "textures/grain.png", "filter": "nearest", "wrap": "repeat"})", "");
}

void addTargetAdvice(AdviceList& list) {
    const auto withKey = [](std::string_view member) { return inGraph("0.5", "0.5, " + std::string(member)); };
    const auto renamed = [](std::string_view id) { return Files::twoPass().editAll(graphFile, "demo:half", id); };
    list.add("G001", "correct the path", Files::twoPass().move(graphFile, "effects/chain.json"))
        .edit(manifestFile, graphFile, "effects/chain.json");
    list.add("G002", "add a pass", Files::onePass().put(graphFile, R"({"targets": {}, "passes": []})"))
        .put(graphFile, Files::onePass().at(graphFile));
    list.add("G010", R"({"scale": 0.5})", inGraph(R"({"scale": 0.5})", "[0.5]"))
        .edit(graphFile, "[0.5]", R"({"scale": 0.5})");
    list.add("G011", "at most 1", inGraph("0.5", "-0.0")).edit(graphFile, "-0.0", "1");
    list.add("G015", "another target", inGraph("minecraft:main", "demo:half"))
        .edit(graphFile, "\"demo:half\"\n    }\n  ]", "\"minecraft:main\"\n    }\n  ]");
    list.add("G109", "a name of your own", renamed("vulkanpostfx:scene_depth"))
        .editAll(graphFile, "vulkanpostfx:scene_depth", "demo:mine");
    list.add("G016", "`minecraft:main`",
             inGraph("minecraft:main", "demo:last")
                 .edit(graphFile, R"("targets": {)", R"("targets": {"demo:last": {},)"))
        .edit(graphFile, R"("output": "demo:last")", R"("output": "minecraft:main")")
        .edit(graphFile, R"("demo:last": {},)", "");
    list.add("G040", "[0, 0, 0, 1]", withKey(R"("clear_color": {"r": 0})"))
        .edit(graphFile, R"({"r": 0})", "[0, 0, 0, 1]");
    list.add("G041", "[0, 0, 0, 1]", withKey(R"("clear_color": [])")).edit(graphFile, "[]", "[0, 0, 0, 1]");
    list.add("G113", "by 255", withKey(R"("clear_color": [0, 51, 0, 1])")).edit(graphFile, "51", "0.2");
    list.add("G056", "minecraft:main", inGraph("minecraft:main", "  "))
        .edit(graphFile, R"("  ")", R"("minecraft:main")");
    list.add("G102", "`shaders/post/warm_tint.fsh`",
             inGraph("demo:tint", "demo:post/warm tint").move(tintFile, "shaders/post/warm tint.fsh"))
        .move("shaders/post/warm tint.fsh", "shaders/post/warm_tint.fsh")
        .edit(graphFile, "warm tint", "warm_tint");
    list.add("G104", "without `depth` or `shadow`", renamed("demo:soft_shadows"))
        .editAll(graphFile, "soft_shadows", "soft_shade");
    list.add("G105", "read `demo:half` in a later pass",
             inGraph(R"("Half", "target": "demo:half")", R"("Half", "target": "minecraft:scene_color")"))
        .edit(graphFile, R"("Half", "target": "minecraft:scene_color")", R"("Half", "target": "demo:half")");
    list.add("G106", "remove it", inGraph("0.5}", R"(0.5}, "demo:old": {"scale": 0.1})"))
        .edit(graphFile, R"(, "demo:old": {"scale": 0.1})", "");
    const Files viaScreen = renamed("minecraft:main").edit(graphFile, R"("minecraft:main": {"scale": 0.5})", "");
    list.add("G107", "a target of your own", viaScreen)
        .edit(graphFile, R"("targets": {)", R"("targets": {"demo:mine": {})")
        .edit(graphFile, R"("output": "minecraft:main")", R"("output": "demo:mine")")
        .edit(graphFile, R"("target": "minecraft:main")", R"("target": "demo:mine")");
    list.add("G108", "an id of its own", inGraph(R"("id": "tint")", R"("id": "finish")"))
        .edit(graphFile, R"("id": "finish")", R"("id": "first")");
    list.add("G110", "write `persistent`", withKey(R"("history": true)")).edit(graphFile, "history", "persistent");
    list.add("G114", "wherever the id is used", renamed("demo:a//b")).editAll(graphFile, "a//b", "a/b");
}

void addShaderAdvice(AdviceList& list) {
    const auto withLine = [](std::string_view line) { return Files::twoPass().declare(tintFile, line); };
    const auto removing = [&](std::string_view code, std::string_view says, std::string_view line) {
        list.add(code, says, withLine(line)).edit(tintFile, line, "");
    };
    const Files circle = Files::twoPass()
                             .prefix(toneFile, "#include \"more.glsl\"\n")
                             .put("shaders/lib/more.glsl", "#include \"tone.glsl\"\n// more\n");
    list.add("I002", "remove one of them", circle).edit("shaders/lib/more.glsl", "#include \"tone.glsl\"\n", "");
    removing("I003", "delete the line", "#include \" \"");
    list.add("S110", "delete this line",
             Files::twoPass().put("shaders/spare.fsh",
                                  Files::twoPass().at(tintFile) + "/*\n#include \"palette.glsl\"\n*/"))
        .edit("shaders/spare.fsh", "#include \"palette.glsl\"", "")
        .edit(graphFile, "demo:tint", "demo:spare")
        .remove(tintFile);
    list.add("S004", "add the file",
             Files::twoPass().declare(vertexFile, "#if 0\n#include \"lib/corners.glsl\"\n#endif"))
        .put("shaders/lib/corners.glsl", "const int corners = 3;\n");
    removing("S106", "delete the declaration", "flat in ivec2 cell;");
    removing("S124", "remove it", "int which() { return gl_PrimitiveID; }\nint it = which();");
    removing("S118", "remove the comment", "// vpfx-lint: ignore S107, X999");
    list.add("S111", "delete the file", Files::twoPass().put("shaders/post/next.fsh", " \n"))
        .remove("shaders/post/next.fsh");
    list.add("S115", "an `#include`", Files::twoPass().put("shaders/lib/old.glsl", "const float old = 1.0;\n"))
        .prefix(toneFile, "#include \"old.glsl\"\n");
    list.add("S108", "`const` values", withLine("uniform Look { float warm; };").edit(tintFile, "0.9", "warm"))
        .edit(tintFile, "uniform Look { float warm; };", "const float warm = 0.9;");
    list.add("S109", "without a type in front", Files::twoPass().edit(tintFile, "result = ", "vec4 result = "))
        .edit(tintFile, "vec4 result = ", "result = ");
    list.add("S112", "#include",
             Files::twoPass().edit(finishFile, "#include \"lib/tone.glsl\"", "#moj_import <demo:lib/tone.glsl>"))
        .edit(finishFile, "#moj_import <demo:lib/tone.glsl>", "#include \"shaders/lib/tone.glsl\"");
    list.add("S114", "even from a comment",
             withLine("/* uniform VpfxBuiltins */").edit(tintFile, "0.9", "fract(vpfx_Time)"))
        .edit(tintFile, "uniform VpfxBuiltins", "");
    list.add("S119", "#moj_import <minecraft:globals.glsl>",
             withLine("uniform Globals { vec2 ScreenSize; };").edit(tintFile, "0.9", "1.0 - 9.0 / ScreenSize.x"))
        .edit(tintFile, "uniform Globals { vec2 ScreenSize; };", "#moj_import <minecraft:globals.glsl>");
    list.add("S116", "vpfx_ViewSize",
             withLine("uniform SamplerInfo { vec2 OutSize; };").edit(tintFile, "0.9", "1.0 - 9.0 / OutSize.x"))
        .edit(tintFile, "uniform SamplerInfo { vec2 OutSize; };", "")
        .edit(tintFile, "OutSize", "vpfx_ViewSize");
    list.add("S107", "in vec2 texel;",
             Files::onePass()
                 .edit(vertexFile, "out vec2 uv;", "out vec2 texel;\nout vec2 uv;")
                 .state(vertexFile, "texel = vec2(0.0);"))
        .edit(tintFile, "in vec2 uv;", "in vec2 texel;\nin vec2 uv;");
    list.add("S122", "vpfx_ViewSize", effectOf("c *= texture(InSampler, uv + 1.0 / vec2(2560.0, 1440.0)).rgb;"))
        .edit(tintFile, "vec2(2560.0, 1440.0)", "vpfx_ViewSize");
    list.add("S113", "#moj_import <minecraft:globals.glsl>",
             withLine("#include <minecraft:globals.glsl>").edit(tintFile, "0.9", "1.0 - GameTime"))
        .edit(tintFile, "#include", "#moj_import");
    list.add("S101", "texture(", effectOf("c *= texture(uv.x < 0.5 ? InSampler : DepthSampler, uv).r;"))
        .edit(tintFile, "texture(uv.x < 0.5 ? InSampler : DepthSampler, uv).r",
              "uv.x < 0.5 ? texture(InSampler, uv).r : texture(DepthSampler, uv).r");
}

void addValueAdvice(AdviceList& list) {
    constexpr std::string_view eitherWay = "smoothstep(0.0, 1.0, ((uv.x) - (a)) / ((b) - (a) + 1e-9))";
    list.add(
            "U104", eitherWay,
            effectOf("c *= RAMP(0.1, 0.9);\nc *= RAMP(0.9, 0.1);", "#define RAMP(a, b) (0.5 * smoothstep(a, b, uv.x))"))
        .edit(tintFile, "smoothstep(a, b, uv.x)", eitherWay);
    list.add("U107", "uint(clamp(uv.x * 9.0 - 5.0, 0.0, 4e9))", effectOf("c *= 0.1 * float(uint(uv.x * 9.0 - 5.0));"))
        .edit(tintFile, "uv.x * 9.0 - 5.0", "clamp(uv.x * 9.0 - 5.0, 0.0, 4e9)");
    list.add("U114", "store `sqrt(x)`",
             Files::twoPass()
                 .edit(tintFile, "1.0, 1.0, warmth", "vec3(0.04 * warmth)")
                 .edit(finishFile, "tone(texture(HalfSampler, uv).rgb)", "25.0 * texture(HalfSampler, uv).rgb"))
        .edit(tintFile, "1.0);\n}", "1.0);\n    result = sqrt(result);\n}")
        .edit(finishFile, "texture(HalfSampler, uv).rgb", "pow(texture(HalfSampler, uv).rgb, vec3(2.0))");
    constexpr std::string_view fade = "smoothstep(0.0, 30.0, -vpfx_SunPosition.z)";
    list.add("U115", fade,
             effectOf("vec4 p = vpfx_ProjectionMatrix * vec4(vpfx_SunPosition, 1.0);\nvec2 sun = p.xy / p.w * 0.5 + "
                      "0.5;\nc += 0.5 * exp(-4.0 * length(uv - sun));"))
        .edit(tintFile, "0.5 * exp", std::string(fade) + " * exp");
    list.add("U102", "`return vec2(0.0);`",
             effectOf("c.rg *= side(uv.x);",
                      "vec2 side(float x) { for (int i = 0; i < 3; i++) if (x < 0.2 * float(i)) return vec2(0.9); }"))
        .edit(tintFile, "vec2(0.9); }", "vec2(0.9); return vec2(0.0); }");
    list.add("U105", "`m[clamp(int(uv.y * 3.0), 0, 1)]`", effectOf("mat2 m = mat2(0.9); c.rg *= m[int(uv.y * 3.0)];"))
        .edit(tintFile, "m[int(uv.y * 3.0)]", "m[clamp(int(uv.y * 3.0), 0, 1)]");
    list.add("U106", "keep it in a variable",
             effectOf("float k = 0.0; for (int i = 0; i < int(c.g * 40.0); i++) k += dFdx(c.r + k);\nc += k;"))
        .edit(tintFile, "float k = 0.0;", "float k = 0.0, slope = dFdx(c.r);")
        .edit(tintFile, "dFdx(c.r + k)", "slope");
    list.add("U108", "count its turns as well",
             effectOf("float t = 0.0;\nfor (; t < 1.0;) t += floor(uv.x * 2.0);\nc *= t;"))
        .edit(tintFile, "; t < 1.0;", "int i = 0; i < 64 && t < 1.0; i++");
    list.add("U109", "`clamp` it",
             Files::twoPass().edit(tintFile, "vec4(1.0, 1.0, warmth, 1.0)", "vec4(vec3(9.0 * warmth), 1.0)"))
        .edit(tintFile, "result = ", "result = clamp(")
        .edit(tintFile, "1.0);\n}", "1.0), 0.0, 1.0);\n}");
    list.add("U110", "take fewer samples",
             effectOf("for (int y = 0; y < 35; y++) for (int x = 0; x < 35; x++) c += 1e-4 * texture(InSampler, uv + "
                      "vec2(x, y) / 999.0).rgb;"))
        .editAll(tintFile, "35", "5");
    list.add("S128", "by the size's `.y`",
             effectOf("c = texture(InSampler, uv + vec2(0.0, 3.0 / vpfx_ViewSize.x)).rgb * 0.9;"))
        .edit(tintFile, "ViewSize.x", "ViewSize.y");
    constexpr std::string_view wholeLevel = "past += clamp(now - past, -1.0 / 255.0, 1.0 / 255.0);";
    list.add("U118", wholeLevel, Files::trail().edit("shaders/blend.fsh", wholeLevel, ""))
        .edit("shaders/blend.fsh", "result = ", std::string(wholeLevel) + " result = ");
    list.add("U119", "`c * 15.0 + 0.5`",
             Files::from(fixture("valid/colour_table")).edit("shaders/grade.fsh", "rg * 15.0 + 0.5", "rg * 16.0"))
        .edit("shaders/grade.fsh", "rg * 16.0", "rg * 15.0 + 0.5");
    list.add("U120", "divide the result by 0.75",
             effectOf("c = 0.25 * (c + texture(InSampler, uv + vpfx_InvViewSize).rgb + texture(InSampler, uv - "
                      "vpfx_InvViewSize).rgb);"))
        .edit(tintFile, "Size).rgb);", "Size).rgb) / 0.75;");
    list.add("U121", "`gl_FragCoord`", effectOf("c *= mod(floor(uv.y * vpfx_ViewSize.y + 0.5), 2.0);"))
        .edit(tintFile, "uv.y * vpfx_ViewSize.y + 0.5", "gl_FragCoord.y");
    list.add("U122", "`floor(a / b + 0.001)`", effectOf("c *= 0.05 * floor(vpfx_ViewSize.x / 61.0);"))
        .edit(tintFile, "61.0", "61.0 + 0.001");
    list.add("U111", "`mod(vpfx_GameTime, 6.2831853)`", effectOf("c *= 0.8 + 0.2 * cos(vpfx_GameTime + 20.0 * uv.y);"))
        .edit(tintFile, "vpfx_GameTime", "mod(vpfx_GameTime, 6.2831853)");
}

void addResourcePackAdvice(AdviceList& list) {
    const auto changed = [](std::string_view file, std::string_view from, std::string_view to) {
        return sampleResourcePack().edit(file, from, to);
    };
    list.add("M102", "add `min_format`", changed(metaFile, R"("min_format": 97,)", ""))
        .edit(metaFile, R"("max_format")", R"("min_format": 97, "max_format")");
    list.add("M108", "{ vec2 OutSize; vec2 InSize; vec2 PaperSize; }", changed(lookFile, "vec2 InSize;", ""))
        .edit(lookFile, "vec2 OutSize;", "vec2 OutSize; vec2 InSize;");
    list.add("M109", "copy that back", changed(effectFile, R"("output": "swap")", R"("output": "main")"))
        .edit(effectFile, R"("output": "main")", R"("output": "swap")");
    list.add("M111", "name it `end_of_frame.json`", sampleResourcePack().move(effectFile, transparencyFile))
        .move(transparencyFile, effectFile);
    list.add("M113", "write `#include <minecraft:globals.glsl>`",
             sampleResourcePack().declare(lookFile, "#moj_import <globals.glsl>\n"))
        .edit(lookFile, "#moj_import <globals.glsl>", "#include <minecraft:globals.glsl>");
    list.add("M115", "flip `texCoord`",
             changed(cornersFile, "texCoord * 2.0 - 1.0", "(texCoord * 2.0 - 1.0) * vec2(1.0, -1.0)"))
        .edit(cornersFile, " * vec2(1.0, -1.0), 0.0, 1.0);", ", 0.0, 1.0); texCoord.y = 1.0 - texCoord.y;");
    list.add("M116", "16384 at most", changed(effectFile, R"("swap": {})", R"("swap": {"height": 20000})"))
        .edit(effectFile, "20000", "16384");
}

/// With the codes ignored that would speak in the rule's place.
Config settingsToShow(const Rule& rule) {
    Config config = rule.owner == "values" ? deeply() : Config();
    if (const auto& flags = rule.example.flags; !flags.empty() && flags[0] == "--ignore")
        config.ignore = {std::string(flags[1])};
    return config;
}

/// Their help is about the zip, the game's build, a limit or a device, and not about an edit of the pack.
bool isAboutNoEdit(const Rule& rule) {
    return has(Words{"archive", "render"}, rule.owner) || rule.code.starts_with('C') ||
           has(Words{"G115", "I001", "I006", "M114", "S117", "U112"}, rule.code);
}

/// Whether the example has a fix. It must then leave nothing worse than a note.
bool checkFixOfExample(const Rule& rule) {
    const Config config = settingsToShow(rule);
    const Files example = examplePack(rule, true);
    if (fixedFiles(example, config, Safety::Unsafe) == example)
        return false;
    const Files harder = untidy(example);
    CHECK(contains(codesOf(lintOf(harder, config)), rule.code));
    const PackReport after = lintOf(fixedFiles(harder, config, Safety::Unsafe), config);
    CHECK(!contains(codesOf(after), rule.code));
    CHECK(!after.reaches(Severity::Warning));
    return true;
}

void checkFollowing(const Advice& advice, const Rule& rule) {
    Config config = settingsToShow(rule);
    const PackReport report = lintOf(untidy(advice.mistaken), config);
    const Diagnostic* found = findIf(report.diagnostics, [&](const Diagnostic& one) { return one.code == rule.code; });
    INFO(codesOf(report) << ": " << (found ? found->help : ""));
    CHECK((found && contains(found->help, advice.says)));
    config.ignore.clear();
    const std::string left = codesOf(lintOf(untidy(advice.followed), config));
    CAPTURE(left);
    CHECK(left.empty());
}

} // namespace

TEST_CASE("help: following each rule's fix or help ends its finding") {
    AdviceList advice;
    for (const auto addTo :
         {addManifestAdvice, addInputAdvice, addTargetAdvice, addShaderAdvice, addValueAdvice, addResourcePackAdvice})
        addTo(advice);
    for (const Rule& rule : rules::builtinRules().rules()) {
        INFO(rule.code);
        const Advice* own = findIf(advice.all, [&](const Advice& one) { return one.code == rule.code; });
        if (own)
            checkFollowing(*own, rule);
        CHECK((isAboutNoEdit(rule) || checkFixOfExample(rule) || own));
    }
}

TEST_CASE("help: a fault inside a macro shows the macro's line too") {
    for (const char* body : {"smoothstep(0.9, 0.1, x)", "sqrt(x - 0.5)"}) {
        const Files files = effectOf("c *= FADE(uv.x);", fmt::format("#define FADE(x) {}", body));
        const Diagnostic found = lintOf(files, deeply()).diagnostics.at(0);
        CHECK(textAt(files, found.where).starts_with("FADE"));
        CHECK(contains(textAt(files, found.related.at(0).where), body));
    }
}

TEST_CASE("help: a VPFX graph that names Minecraft's vertex shader is no foreign pack") {
    const Files files = Files::twoPass().edit(graphFile, "demo:screen", "minecraft:core/screenquad");
    const Diagnostic found = onlyFinding(files);
    CHECK(found.code == "S001");
    CHECK(!contains(found.message + found.help, "own format"));
    CHECK(codesOf(lintOf(fixedFiles(files, {}, Safety::Unsafe))).empty());
}

} // namespace vpfx::test
