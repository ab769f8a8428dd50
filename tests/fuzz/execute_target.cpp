#include "tests/fuzz/execute_target.hpp"

#include "core/execute/builtin_device.hpp"
#include "tests/support/random_glsl.hpp"
#include "tests/support/scalar_evaluator.hpp"

#include <cmath>

namespace vpfx::test {

namespace {

constexpr Size fuzzedScreen{32, 2};

/// Each column of pixels holds one result, from -16 to 16 in 24 bits.
Archive packThatDraws(const std::string& functions) {
    Archive files;
    files.put("pack.json", R"({"format_version": 1, "pack_id": "demo", "name": "Demo", "version": "1",
        "entry_post_effect": "post_effect/main.json", "capabilities": {"scene_color": true, "scene_depth": false,
        "shadow_depth": false, "custom_targets": false, "compute": false}})");
    files.put("post_effect/main.json",
              R"({"targets": {}, "passes": [{"vertex_shader": "demo:a", "fragment_shader": "demo:a",
        "inputs": [{"sampler_name": "In", "target": "minecraft:scene_color"}], "output": "minecraft:main"}]})");
    files.put("shaders/a.vsh",
              "#version 150\nvoid main() { gl_Position = vec4(vec2(gl_VertexID << 1 & 2, gl_VertexID & 2) * "
              "2.0 - 1.0, 0.0, 1.0); }\n");
    files.put("shaders/a.fsh",
              "#version 330\nout vec4 result;\nstruct Parts { float f; int i; vec2 w[2]; };\n" + functions + R"(
float column(int n) { return program(vec2(n * 5 % 32, n * 11 % 32) / 16.0 - 0.96875, n); }
void main() {
    uint bits = uint((column(int(gl_FragCoord.x)) / 32.0 + 0.5) * 16777216.0);
    result = vec4(uvec4(bits >> 16, bits >> 8, bits, 255u) & 255u) / 255.0;
}
)");
    return files;
}

Frame drawHere(const std::shared_ptr<const RenderPlan>& plan) {
    const DrawRequest drawRequest{.shot = {.name = "noon", .size = fuzzedScreen}, .marks = true};
    const SceneValues conditions = sceneValuesOf(drawRequest.shot, *plan);
    static const SceneImages sceneImages{drawView(conditions), {}, {}};
    const RenderDevice::Progress unwatched = [](std::size_t /*pass*/) {};
    execute::BuiltinDevice device;
    device.prepare(plan, drawRequest, unwatched);
    KeptImages kept(*plan, fuzzedScreen, Start::Black);
    return device.draw(sceneImages, Uniforms(conditions), kept, drawRequest, unwatched);
}

} // namespace

void fuzzExecute(std::string_view input, Workspace& workspace) {
    const std::string functions = RandomGlsl(input).program("program");
    const auto require = [&](bool holds, const std::string& what) {
        if (!holds)
            throw std::logic_error(what + '\n' + functions);
    };
    const AnalysisPointer analysis = workspace.analyse(packThatDraws(functions), {});
    const std::optional<LinkedPack> linked = analysis->drawable();
    if (!linked)
        return require(false, "it has errors");
    for (const Diagnostic& found : analysis->report().diagnostics)
        require(!found.code.starts_with('U'), "a false finding: " + found.message);
    const auto plan = std::make_shared<const RenderPlan>(planRender(*linked, {}, workspace.compiler, {}));
    for (const PlannedStage& stage : plan->stages)
        require(!stage.sites.instructions.empty() && stage.sites.unpaired == 0, "an operation has no node");

    const Frame frame = drawHere(plan);
    require(frame.marked == 0, "a defined value is marked");
    const glsl::Symbol& column = *analysis->facts.links()[0].fragment->unit->global("column");
    for (std::uint32_t x = 0; x < fuzzedScreen.width; ++x) {
        const std::uint8_t* pixel = frame.after.at(x, 0);
        const double drawn = (pixel[0] * 65536 + pixel[1] * 256 + pixel[2]) / 524288.0 - 16;
        const std::vector<ScalarEvaluator::Value> arguments{{static_cast<double>(x)}};
        const double exact = ScalarEvaluator(ScalarEvaluator::Precision::Double).call(column, arguments)[0];
        const double rounded = ScalarEvaluator(ScalarEvaluator::Precision::Float).call(column, arguments)[0];
        // The two precisions show how much this program magnifies rounding.
        const double allowed = 1e-3 + 1000 * std::abs(exact - rounded);
        require(std::abs(drawn - exact) <= allowed, fmt::format("column {} is {}, and should be {}", x, drawn, exact));
    }
}

} // namespace vpfx::test
