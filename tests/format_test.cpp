#include "core/config/config_file.hpp"
#include "core/edit/pack_editor.hpp"
#include "core/render/deep_result.hpp"
#include "core/shader/shader_format.hpp"
#include "tests/support/effects.hpp"
#include "tests/support/examples.hpp"
#include "tests/support/packs.hpp"

namespace vpfx::test {

namespace {

/// A pack that is nothing but a graph. Code that takes it for a VpfxPack throws.
class BarePack : public Pack {
public:
    BarePack(std::unique_ptr<const Pack> read, const Profile& game)
        : Pack(read->sharedArchive(), {&game}), source(std::move(read)) {
        limit = source->limit;
        graph = source->graph;
    }

    [[nodiscard]] bool uses(std::string_view file) const override { return source->uses(file); }
    [[nodiscard]] std::optional<std::string> pointerTo(const Place& /*place*/) const override { return std::nullopt; }
    [[nodiscard]] bool loadsEvenIfUnused(std::string_view file) const override {
        return source->loadsEvenIfUnused(file);
    }
    [[nodiscard]] std::string zipName(std::string_view /*variant*/) const override { return "bare.zip"; }
    [[nodiscard]] std::string howToPlay() const override { return ""; }

    const std::unique_ptr<const Pack> source;
};

const Format& firstFormat() {
    return *allFormats().front();
}

class BareShaders : public ShaderFormat {
public:
    [[nodiscard]] bool isInShaderFolder(std::string_view file) const override { return real_.isInShaderFolder(file); }
    [[nodiscard]] bool isShaderSource(std::string_view file) const override { return real_.isShaderSource(file); }
    [[nodiscard]] std::string fileNamedBy(const Pack& pack, std::string_view name, Stage stage) const override {
        return real_.fileNamedBy(pack, name, stage);
    }
    [[nodiscard]] std::vector<IncludeDirective> includesIn(std::string_view text) const override {
        return real_.includesIn(text);
    }
    [[nodiscard]] std::string fileIncludedBy(const Pack& pack, std::string_view includer,
                                             const IncludeDirective& include, std::string_view path) const override {
        return real_.fileIncludedBy(pack, includer, include, path);
    }
    [[nodiscard]] std::unique_ptr<ShaderPreparer> preparer(const Pack& pack, const Limits& limits,
                                                           Substitutions values) const override {
        return real_.preparer(*dynamic_cast<const BarePack&>(pack).source, limits, std::move(values));
    }

private:
    const ShaderFormat& real_ = firstFormat().shaders();
};

/// A second format, which has the first one's files and hands on only their graph.
class BareFormat : public Format {
public:
    BareFormat() : Format("bare", "Bare", "bare.txt") {}

    [[nodiscard]] bool isPackFolder(const fs::path& /*folder*/) const override { return false; }
    [[nodiscard]] bool mayBePackFolder(const fs::path& /*folder*/) const override { return false; }
    [[nodiscard]] bool mayBePackZip(const fs::path& /*zip*/) const override { return false; }
    [[nodiscard]] bool isSignOfPack(std::string_view /*file*/) const override { return false; }
    [[nodiscard]] bool mayBeManifest(std::string_view /*text*/) const override { return false; }
    [[nodiscard]] bool isUsualPlace(std::string_view /*file*/) const override { return false; }
    [[nodiscard]] bool claims(std::span<const std::string_view> /*names*/) const override { return false; }
    [[nodiscard]] std::vector<const Profile*> profiles() const override { return {}; }
    [[nodiscard]] std::vector<Reading> readingsOf(const Archive& /*files*/, const ReadingChoice& /*choice*/,
                                                  const Limits& /*limits*/) const override {
        throw std::logic_error("its one reading is given");
    }
    [[nodiscard]] std::unique_ptr<Pack> read(std::shared_ptr<const Archive> files, const Reading& reading,
                                             const Limits& limits) const override {
        return std::make_unique<BarePack>(readPack(*files, limits), *reading.game);
    }
    [[nodiscard]] const ShaderFormat& shaders() const override { return shaders_; }
    [[nodiscard]] const PackEditor& editor() const override { throw std::logic_error("it cannot be edited"); }
    [[nodiscard]] const assist::FormatHelp& help() const override { throw std::logic_error("it has no help"); }

private:
    BareShaders shaders_;
};

Config inBareFormat(Config config) {
    static const BareFormat format;
    static const Profile profile = [] {
        Profile copy = defaultProfile();
        copy.format = &format;
        return copy;
    }();
    config.reading = Reading{&profile};
    return config;
}

std::unique_ptr<const Pack> packOf(const Files& files) {
    return readPack(files.archive(), {});
}

Files withFirstInput(std::string_view members) {
    return Files::twoPass().edit(graphFile, R"("target": "minecraft:scene_color")", members);
}

/// For the rules whose example has no fix: a mistake that has one.
std::map<std::string_view, Files> mistakesWithFixes() {
    const auto inGraph = [](std::string_view good, std::string_view bad) {
        return Files::twoPass().edit(graphFile, good, bad);
    };
    const auto inTarget = [&](std::string_view members) { return inGraph(R"("scale": 0.5)", members); };
    const auto inManifest = [](std::string_view good, std::string_view bad) {
        return Files::twoPass().edit(manifestFile, good, bad);
    };
    return {
        {"S109", Files::trail().edit(graphFile, R"("persistent": true)", "")},
        {"G006", inGraph(R"("target": "demo:half")", R"("target": "demo:half", "use_depth_buffer": true)")
                     .edit(graphFile, R"("scale": 0.5)", R"("usedepth": true)")},
        {"G008", inGraph(R"("sampler_name": "In")", R"("sampler_name": “In”)")},
        {"F101", inManifest("grain.png", "Grain.png").move("textures/grain.png", "textures/Grain.png")},
        {"G001", inManifest("post_effect/main.json", "./post_effect/main.json")},
        {"G003", inTarget(R"("scale": 0.5,)")},
        {"G010", inGraph(R"({"scale": 0.5})", "“half”")},
        {"G011", inTarget(R"("scale": "0.5")")},
        {"G030", inGraph(R"("inputs": [)", R"("inputs": [,)")},
        {"G032", inGraph(R"("target":)", R"("Target":)")},
        {"G040", inTarget(R"("clear_color": “black”)")},
        {"G052", inGraph(R"("inputs":)", R"("Inputs":)")},
        {"G102", inGraph("demo:tint", "demo:Tint").move(tintFile, "shaders/Tint.fsh")},
        {"S106", Files::onePass().editAll(tintFile, "uv", "place")},
        {"S110", Files::twoPass().put("shaders/spare.glsl", "#include \"lib/Tone.glsl\"\n")},
        {"S112", Files::onePass().declare(tintFile, "#moj_import <minecraft:global.glsl>\n")},
        {"G041", inTarget(R"("clear_color": [0, 0, 0, 1,])")},
        {"F008", inManifest("textures/grain.png", "textures/Grain.png")},
        {"S004", Files::twoPass().edit(vertexFile, "void main", "#include \"lib/Tone.glsl\"\nvoid main")},
        {"S108", Files::onePass().declare(tintFile, "uniform Global { float GameTime; };\n")},
    };
}

} // namespace

TEST_CASE("graph: each part has its place") {
    const auto pack = packOf(Files::twoPass());
    const Pass& tint = pack->graph.passes.at(0);
    CHECK(tint.namePlace().text() == R"("tint")");
    CHECK(tint.shader(Stage::Fragment).fileName == tintFile);
    CHECK(tint.output.place.text() == R"("demo:half")");
    CHECK(tint.inputs.at(0).place.text().starts_with(R"({"sampler_name")"));
    const Target* half = pack->graph.targetMeantBy(tint.output);
    REQUIRE(half);
    CHECK(half->place.text() == R"({"scale": 0.5})");
    CHECK(half->sizeOn({101, 1}) == Size{51, 1});
    CHECK(pack->graph.passes.at(1).writesScreen());
    CHECK(pack->pointerTo(tint.output.place) == "/passes/0/output");
}

TEST_CASE("graph: what an input shows, and how it is sampled, is decided by the reader") {
    const auto check = [](std::string_view members, ImageKind kind, bool isLinear) {
        INFO(members);
        const auto pack = packOf(withFirstInput(members));
        const Input& input = pack->graph.passes.at(0).inputs.at(0);
        CHECK(input.reads == ImageId{kind});
        CHECK(input.filtering.linear == isLinear);
    };
    check(R"("target": "minecraft:main")", ImageKind::SceneColor, true);
    check(R"("target": "minecraft:main", "use_depth_buffer": true)", ImageKind::SceneDepth, false);
    check(R"("target": "minecraft:shadow_depth")", ImageKind::ShadowDepth, false);
    check(R"("target": "demo:half", "use_depth_buffer": true)", ImageKind::TargetDepth, false);
    check(R"("target": "demo:hlaf")", ImageKind::Target, true);
    check(R"("texture": "colored_light_volume")", ImageKind::LightVolume, true);
    CHECK(!packOf(withFirstInput(R"("target": 3)"))->graph.passes.at(0).inputs.at(0).reads);
}

TEST_CASE("graph: a pass's values are numbers with a type") {
    const auto pack = packOf(Files::twoPass().edit(
        graphFile, R"("id": "tint",)",
        R"("uniforms": {"Look": [{"type": "ivec3", "value": [1, 2, 3]}, {"type": "vec2", "value": 0.5}]},)"));
    const ValueBlock* look = pack->graph.passes.at(0).block("Look");
    REQUIRE(look);
    CHECK(look->values.at(0).isWhole);
    CHECK(look->values.at(0).numbers == std::vector<double>{1, 2, 3});
    CHECK(look->values.at(1).numbers == std::vector<double>{0.5, 0.5});
    CHECK(!pack->graph.passes.at(1).blocks);
}

TEST_CASE("formats: a pack of another format is run from its graph alone, to the same pixels") {
    const Files files = Files::twoPass();
    const AnalysisPointer bare = sharedWorkspace().analyse(files.archive(), inBareFormat(deeply()));
    const AnalysisPointer usual = sharedWorkspace().analyse(files.archive(), deeply());
    CHECK(bare->results.failures.empty());
    REQUIRE((bare->facts.deepResult && usual->facts.deepResult));
    CHECK(!bare->facts.deepResult->pictures.empty());
    CHECK(bare->facts.deepResult->pictures == usual->facts.deepResult->pictures);
}

TEST_CASE("formats: a rule is run on just the formats that it declares") {
    for (const Rule& rule : rules::builtinRules().rules()) {
        INFO(rule.code);
        CHECK(anyOf(allFormats(), [&](const Format* format) { return rule.formats.has(*format); }));
        if (rule.owner == "render" || rule.owner == "archive" ||
            rule.owner == "minecraft") // they need a device, a zip or other files
            continue;
        const Files pack = examplePack(rule, true);
        Config config = inBareFormat(rule.owner == "values" ? deeply() : Config());
        if (pack.texts.contains(configFileName))
            config = parseConfig({"config", pack.at(configFileName)}, rules::builtinRules(), config);
        CHECK(contains(codesOf(lintOf(pack, config)), rule.code) == rule.formats.names[0].empty());
    }
}

TEST_CASE("rules: each that declares a fix has one") {
    const std::map<std::string_view, Files> mistakes = mistakesWithFixes();
    for (const Rule& rule : rules::builtinRules().rules()) {
        if (rule.hasFix == HasFix::Never) // `lintOf` holds every finding of every test to that, and to Always
            continue;
        INFO(rule.code);
        const Files pack = mistakes.contains(rule.code) ? mistakes.at(rule.code) : examplePack(rule, true);
        const AnalysisPointer analysis =
            sharedWorkspace().analyse(pack.archive(), rule.owner == "values" ? deeply() : Config());
        CHECK(anyOf(analysis->results.findings,
                    [&](const Finding& found) { return found.rule->code == rule.code && found.details.fix; }));
    }
}

} // namespace vpfx::test
